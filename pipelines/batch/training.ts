// Trains a net, and measures how far it is from exact values, on positions that training never learns from.
import { checkOptions, type OptionsFor, whole } from "../../engine/checks.ts";
import { Engine } from "../../engine/engine.ts";
import { InputError } from "../../engine/errors.ts";
import type { Kernel } from "../../engine/kernel/kernel.ts";
import { exportNet, NET_FORMAT } from "../../engine/kernel/net_file.ts";
import { isHeldOut, trainingRounds } from "../../engine/kernel/training.ts";
import { positionKey } from "../../engine/notation/position.ts";
import { clamp, total } from "../../engine/numbers.ts";
import { deriveSeed, Random, SEED } from "../../engine/random.ts";
import { GameState, STONES } from "../../engine/rules/game_state.ts";
import { fileStemOf, RULES } from "../../engine/rules/rule_sets.ts";
import { bareKernel, loadNet, loadTable, THREADS } from "../host/open_engine.ts";
import { sizeFor, TABLE } from "../host/sizes.ts";
import { writeWithBackup } from "../system/backups.ts";
import { PATH } from "../system/errors.ts";
import { guardOutput, storedKind } from "../system/files/output_guard.ts";
import { note } from "../system/terminal/output.ts";
import { Progress } from "../system/terminal/progress.ts";

export interface NetError {
  /** The range of stones in play. */
  fromStones: number;
  toStones: number;
  positions: number;
  /** In stones. */
  meanError: number;
  rootMeanSquareError: number;
  /** The share of positions in which the estimate is nearer the exact value than any other possible one. */
  nearest: number;
}

const FEWEST_STONES = 12;
const BAND = 4;
/** Beyond this, there are few positions, and exact values take long. */
const MOST_STONES = 43;
const SLIPS = 0.25;
/** The first bands of a small game may not have enough positions. */
const GAMES_PER_POSITION = 100;

function heldOutPositions(
  kernel: Kernel,
  engine: Engine,
  start: GameState,
  bands: number,
  each: number,
  seed: number,
): GameState[][] {
  const random = new Random(seed);
  const found = Array.from({ length: bands }, () => new Map<string, GameState>());
  const mostGames = GAMES_PER_POSITION * (each + 10);
  for (let games = 0; games < mostGames && found.some((band) => band.size < each); games++) {
    for (let state = start; state.stonesInPlay >= FEWEST_STONES;) {
      const band = found[Math.floor((state.stonesInPlay - FEWEST_STONES) / BAND)];
      if (band?.size < each && isHeldOut(kernel, state)) band.set(positionKey(state), state);
      const player = random.fraction() < SLIPS ? "random" : "easy";
      state = state.after(engine.analyze(state, { player, seed: random.below(2 ** 32) }).best!);
    }
  }
  return found.map((band) => [...band.values()]);
}

/** Measures on games of `easy` with one move in four made at random. A smaller table reaches fewer stones. */
function measureNet(kernel: Kernel, start: GameState, positionsPerBand: number, seed: number): NetError[] {
  const engine = new Engine({ kernel });
  const reach = clamp(2 * engine.tableStones - 3, FEWEST_STONES + BAND, MOST_STONES);
  const bands = Math.max(Math.floor((Math.min(reach, start.stonesInPlay - 1) + 1 - FEWEST_STONES) / BAND), 0);
  using progress = new Progress("Proving test positions", bands * positionsPerBand, "positions");
  return heldOutPositions(kernel, engine, start, bands, positionsPerBand, seed).map((states, band) => {
    const errors = states.map((state) => {
      progress.advance(1);
      return Math.abs(engine.estimate(state) - engine.solve(state).value);
    });
    const mean = (of: (error: number) => number): number => total(errors.map(of)) / errors.length;
    return {
      fromStones: FEWEST_STONES + band * BAND,
      toStones: FEWEST_STONES + band * BAND + BAND - 1,
      positions: errors.length,
      meanError: mean((error) => error),
      rootMeanSquareError: Math.sqrt(mean((error) => error ** 2)),
      nearest: mean((error) => error < 1 ? 1 : 0),
    };
  }).filter(({ positions }) => positions > 0);
}

export const TRAINING_OPTIONS = {
  rules: RULES.or("mangala"),
  /** Learns from games of this many stones a pit alone, and is measured on them. By default it learns from all. */
  stones: STONES,
  table: TABLE,
  threads: THREADS,
  seed: SEED,
  positions: whole(1, 1e11).or(100_000_000),
  tests: whole(1, 1000).or(200),
  out: PATH,
  /** Only measures a net: the one at this path, or with true the shipped one. */
  measure: PATH.orSwitch(true),
};

/** Trains and writes a net, and returns its error against exact values. */
export async function trainNet(options: OptionsFor<typeof TRAINING_OPTIONS>): Promise<NetError[]> {
  const settings = checkOptions("trainNet", TRAINING_OPTIONS, options);
  const { rules, stones, threads, seed, positions, tests, measure } = settings;
  const { out = `runs/${fileStemOf(rules)}.net` } = settings;
  if (measure && settings.out) throw new InputError("--measure cannot be used with --out");
  const { table, hash } = sizeFor("proofs", settings);
  const kernel = await bareKernel({ rules, table, threads, hash, sharedHash: true });
  if (measure) loadNet(kernel, measure === true ? undefined : measure);
  else guardOutput(out, storedKind(NET_FORMAT, "a net"));
  await loadTable(kernel);
  if (!measure) {
    using progress = new Progress("Training", positions, "positions");
    const course = { positions, stones, seed: deriveSeed(seed) };
    for (const learned of trainingRounds(kernel, course)) progress.advance(learned);
    writeWithBackup(out, exportNet(kernel));
    note(`Wrote ${out}`);
  }
  return measureNet(kernel, GameState.start(rules, stones), tests, seed);
}
