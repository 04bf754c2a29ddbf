// Openings for pairs of games, seeded and distinct: the user's own, or ours, which are close to level.
import { openingKey } from "../../../analysis/ratings/openings.ts";
import type { Engine } from "../../../engine/engine.ts";
import { InputError } from "../../../engine/errors.ts";
import { finalState, isUsualStart, type Line } from "../../../engine/notation/game.ts";
import { positionKey } from "../../../engine/notation/position.ts";
import { Random } from "../../../engine/random.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { USUAL_LENGTH } from "../../archives/own_openings.ts";
import { OPENINGS_FORMAT } from "../../archives/position_list.ts";
import { openingsPath, readForRules } from "../../host/engine_files.ts";
import { openEngine } from "../../host/open_engine.ts";
import { sizeFor } from "../../host/sizes.ts";

/** A level opening is worth no more than so many stones to either side. */
export const MOST_IMBALANCE = 2;
/** Openings grow by a sowing each time that this many walks in a row have found nothing new. */
const MISSES_PER_LENGTH = 200;
/** The random openings of a fixed length have run out when this many in a row were not new. */
const MOST_MISSES = 5000;

/** So many random sowings after a line. It stops early if the game ends. */
function extended(line: Line, sowings: number, random: Random): Line {
  const moves = [...line.moves];
  for (let state = finalState(line); moves.length < line.moves.length + sowings && !state.gameOver;) {
    const pit = random.pick(state.legal);
    moves.push(pit);
    state = state.after(pit);
  }
  return { start: line.start, moves };
}

/** Random walks from the start, kept if a short search finds them level. Only a very small game runs out of them. */
function* walkOpenings(engine: Engine, start: GameState, random: Random, seen: Set<string>): Generator<number[], void> {
  for (let length = USUAL_LENGTH, misses = 0; length <= start.stonesInPlay; misses++) {
    if (misses === MISSES_PER_LENGTH) {
      length++;
      misses = 0;
    }
    const { moves } = extended({ start, moves: [] }, length, random);
    const state = start.after(...moves);
    if (state.gameOver || seen.has(positionKey(state))) continue;
    if (Math.abs(engine.analyze(state, { player: "hard:depth=2" }).value) > MOST_IMBALANCE) continue;
    seen.add(positionKey(state));
    misses = 0;
    yield moves;
  }
}

// The shipped openings and the judging engines are cached, or a loop of short matches would mostly be loading them.
const shipped = new Map<RulesName, number[][]>();
const judges = new Map<RulesName, Promise<Engine>>();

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
  const { table, hash } = sizeFor("plainPlay", { rules });
  const open = (): Promise<Engine> => openEngine({ rules, table, hash, book: false, threads: 1 });
  const seen = new Set(lines.map((moves) => positionKey(start.after(...moves))));
  yield* walkOpenings(await judges.getOrInsertComputed(rules, open), start, random, seen);
}

interface OpeningSource {
  rules: RulesName;
  stones?: number;
  seed: number;
  /** The user's own openings. */
  lines?: Line[];
  /** Random sowings after each of those. */
  opening?: number;
}

/** Whether a match's openings are walks from the first, which the shipped net judges. */
export const beginsWithWalks = ({ rules, stones, lines }: OpeningSource): boolean =>
  !lines && shippedLines(GameState.start(rules, stones)).length === 0;

/** Takes the lines in turn, and adds random sowings to each, for as long as that finds new positions. */
function* randomOpenings(lines: Line[], sowings: number, random: Random): Generator<Line, void> {
  const seen = new Set<string>();
  for (let turn = 0, misses = 0; misses < MOST_MISSES; turn++, misses++) {
    const line = extended(lines[turn % lines.length], sowings, random);
    if (finalState(line).gameOver || seen.has(openingKey(line))) continue;
    seen.add(openingKey(line));
    misses = 0;
    yield line;
  }
  if (seen.size === 0) throw new InputError(`the game is over within --opening ${sowings}: give fewer sowings`);
}

/** Each opening once, in the same order for the same seed. */
export async function* distinctOpenings(source: OpeningSource): AsyncGenerator<Line, void> {
  const { rules, stones, seed, lines, opening } = source;
  if (lines) {
    const random = new Random(seed), shuffled = random.shuffled(lines);
    return yield* opening ? randomOpenings(shuffled, opening, random) : shuffled;
  }
  const start = GameState.start(rules, stones);
  let isEmpty = true;
  for await (const moves of ourOpenings(start, seed)) {
    isEmpty = false;
    yield { start, moves };
  }
  // A very small game has no level position to begin from.
  if (isEmpty) yield { start, moves: [] };
}

/** Cycles through `distinctOpenings` without end. */
export async function* repeatingOpenings(source: OpeningSource): AsyncGenerator<Line, never> {
  const round: Line[] = [];
  for await (const line of distinctOpenings(source)) {
    round.push(line);
    yield line;
  }
  for (;;) yield* round;
}
