// Openings for pairs of games: seeded, distinct, and close enough to level that either side can win.
import type { Engine } from "../../../engine/engine.ts";
import { isUsualStart, type Line } from "../../../engine/notation/game.ts";
import { positionKey } from "../../../engine/notation/position.ts";
import { Random } from "../../../engine/random.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { USUAL_LENGTH, warnOfFewOpenings } from "../../archives/own_openings.ts";
import { OPENINGS_FORMAT } from "../../archives/position_list.ts";
import { openEngine } from "../../host/open_engine.ts";
import { firstNetPath, openingsPath, readForRules } from "../../host/shipped.ts";
import { shortHash } from "../../system/hashes.ts";

/** Stones either way. */
export const MOST_IMBALANCE = 2;
const MARKED_WALKS = 20;
/** Openings grow by a sowing each time that this many walks in a row have found nothing new. */
const PATIENCE = 200;

/** Random walks from the start, kept if a short search finds them level. Only a very small game runs out of them. */
function* walkOpenings(engine: Engine, start: GameState, random: Random, seen: Set<string>): Generator<number[], void> {
  for (let length = USUAL_LENGTH, misses = 0; length <= start.stonesInPlay; misses++) {
    if (misses === PATIENCE) [length, misses] = [length + 1, 0];
    const moves: number[] = [];
    let state = start;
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
const judges = new Map<string, Promise<Engine>>();

function shippedLines(start: GameState): number[][] {
  if (!isUsualStart(start)) return [];
  return shipped.getOrInsertComputed(start.rules, (rules) => {
    const file = readForRules(rules, { shipped: openingsPath(rules) }, OPENINGS_FORMAT.parse);
    return (file?.openings ?? []).map(({ moves }) => moves.split(" ").map(Number));
  });
}

/** The shipped openings in a shuffled order, and then new ones. */
async function* ourOpenings(start: GameState, seed: number): AsyncGenerator<number[], void> {
  const { rules } = start;
  const random = new Random(seed);
  const lines = shippedLines(start);
  yield* random.shuffled(lines);
  // A new net would choose other openings, and no stored match could grow. The first knows only the usual start.
  const net = isUsualStart(start) ? firstNetPath(rules) : undefined;
  const open = (): Promise<Engine> => openEngine({ rules, net, table: 0, hash: 1, book: false, threads: 1 });
  const seen = new Set(lines.map((moves) => positionKey(start.after(...moves))));
  yield* walkOpenings(await judges.getOrInsertComputed(net ?? rules, open), start, random, seen);
}

interface OpeningSource {
  rules: RulesName;
  stones?: number;
  seed: number;
  /** The user's own openings. */
  lines?: Line[];
  /** How many are wanted, which may be Infinity. */
  pairs: number;
}

function* ownRounds(lines: Line[], seed: number, pairs: number): Generator<Line, never> {
  const round = new Random(seed).shuffled(lines);
  // A test with no set length is told only when it happens.
  if (pairs === Infinity) yield* round;
  if (round.length < pairs) warnOfFewOpenings(round, 2, 2 * pairs);
  for (;;) yield* round;
}

async function* ourRounds(start: GameState, seed: number, pairs: number): AsyncGenerator<Line, never> {
  const round: Line[] = [];
  for await (const moves of ourOpenings(start, seed)) {
    const line = { start, moves };
    round.push(line);
    yield line;
  }
  if (round.length === 0) round.push({ start, moves: [] });
  warnOfFewOpenings(round, 2, 2 * pairs);
  for (;;) yield* round;
}

/** An endless series, the same for the same seed. Where they run out, they come round again, with a warning. */
export function openings({ rules, stones, seed, lines, pairs }: OpeningSource): Iterable<Line> | AsyncIterable<Line> {
  return lines ? ownRounds(lines, seed, pairs) : ourRounds(GameState.start(rules, stones), seed, pairs);
}

/** Changes with the shipped openings, or where there are none, with the walks that stand in for them. */
export async function openingsMark(rules: RulesName, stones?: number): Promise<string> {
  const start = GameState.start(rules, stones);
  const lines = [...shippedLines(start)];
  for await (const moves of lines.length === 0 ? ourOpenings(start, 0) : []) {
    if (lines.push(moves) === MARKED_WALKS) break;
  }
  return shortHash(JSON.stringify(lines));
}
