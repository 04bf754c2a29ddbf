import { checkOptions, type OptionsFor, whole } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { exportNet, NET_FORMAT } from "../../../engine/kernel/net_file.ts";
import { trainingRounds } from "../../../engine/kernel/training.ts";
import { deriveSeed, SEED } from "../../../engine/random.ts";
import { GameState, STONES } from "../../../engine/rules/game_state.ts";
import { fileStemOf, RULES } from "../../../engine/rules/rule_sets.ts";
import { tableSize } from "../../host/memory.ts";
import { bareKernel, loadNet, loadTable, TABLE, THREADS } from "../../host/open_engine.ts";
import { writeWithBackup } from "../../system/backups.ts";
import { PATH } from "../../system/files/errors.ts";
import { guardOutput, storedKind } from "../../system/files/output_guard.ts";
import { note } from "../../system/terminal/output.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { measureNet, type NetError } from "./net_error.ts";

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
  const kernel = await bareKernel({ rules, table: tableSize(settings), threads, hash: 32, sharedHash: true });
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
