// Openings for pairs of games: seeded, distinct, and close enough to level that either side can win.
import type { Engine } from "../../../engine/engine.ts";
import type { Line } from "../../../engine/notation/game.ts";
import { positionKey } from "../../../engine/notation/position.ts";
import { Random } from "../../../engine/random.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { USUAL_LENGTH } from "../../archives/own_openings.ts";
import { OPENINGS_FORMAT } from "../../archives/position_list.ts";
import { openEngine } from "../../host/open_engine.ts";
import { openingsPath, readForRules } from "../../host/shipped.ts";
import { shortHash } from "../../system/hashes.ts";

/** Stones either way. */
export const MOST_IMBALANCE = 2;
const MARKED_WALKS = 20;
/** Openings grow by a sowing each time that this many walks in a row have found nothing new. */
const PATIENCE = 200;

/** Random walks from the start, kept if a short search finds them level. They never run out. */
function* walkOpenings(engine: Engine, random: Random, seen: Set<string>): Generator<number[], never> {
  for (let length = USUAL_LENGTH, misses = 0;; misses++) {
    if (misses === PATIENCE) [length, misses] = [length + 1, 0];
    const moves: number[] = [];
    let state = GameState.start(engine.rules);
    while (moves.length < length && !state.gameOver) {
      moves.push(random.pick(state.legal));
      state = state.after(moves.at(-1)!);
    }
    if (state.gameOver || seen.has(positionKey(state))) continue;
    if (Math.abs(engine.analyze(state, { player: "hard:depth=2" }).value) > MOST_IMBALANCE) continue;
    seen.add(positionKey(state));
    misses = 0;
    yield moves;
  }
}

// A loop of short matches would spend most of its time making these again.
const shipped = new Map<RulesName, number[][]>();
const judges = new Map<RulesName, Promise<Engine>>();

function shippedLines(rules: RulesName): number[][] {
  return shipped.getOrInsertComputed(rules, () => {
    const file = readForRules(rules, { shipped: openingsPath(rules) }, OPENINGS_FORMAT.parse);
    return (file?.openings ?? []).map(({ moves }) => moves.split(" ").map(Number));
  });
}

/** The shipped openings in a shuffled order, and then new ones. */
async function* ourOpenings(rules: RulesName, seed: number): AsyncGenerator<number[], never> {
  const random = new Random(seed);
  const lines = shippedLines(rules);
  yield* random.shuffled(lines);
  const open = (): Promise<Engine> => openEngine({ rules, table: 0, hash: 1, book: false, threads: 1 });
  const seen = new Set(lines.map((moves) => positionKey(GameState.start(rules).after(...moves))));
  return yield* walkOpenings(await judges.getOrInsertComputed(rules, open), random, seen);
}

/** An endless series, the same for the same seed. The user's own are shuffled, and come round again. */
export async function* openings(rules: RulesName, seed: number, own?: Line[]): AsyncGenerator<Line, void> {
  const start = GameState.start(rules);
  if (!own) {
    for await (const moves of ourOpenings(rules, seed)) yield { start, moves };
  } else for (const shuffled = new Random(seed).shuffled(own);;) yield* shuffled;
}

/** Changes with the shipped openings, or where there are none, with the walks that stand in for them. */
export async function openingsMark(rules: RulesName): Promise<string> {
  const lines = [...shippedLines(rules)];
  const walks = lines.length === 0 ? ourOpenings(rules, 0) : undefined;
  while (walks && lines.length < MARKED_WALKS) lines.push((await walks.next()).value);
  return shortHash(JSON.stringify(lines));
}
