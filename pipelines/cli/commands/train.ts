import { Option } from "commander";
import { exportNet, NET_FORMAT } from "../../../engine/kernel/net_file.ts";
import { deriveSeed } from "../../../engine/random.ts";
import { measureNet } from "../../batch/training/net_error.ts";
import { bareKernel, loadNet, loadTable } from "../../host/open_engine.ts";
import { DEFAULT_TABLE } from "../../host/tablebase.ts";
import { writeAtomically } from "../../system/files/atomic.ts";
import { guardOutput, storedKind } from "../../system/files/output_guard.ts";
import { percent, table } from "../../system/terminal/format.ts";
import { note, print, printJson } from "../../system/terminal/output.ts";
import { type CommonFlags, defineCommand, integerOption } from "../options.ts";
import { DEFAULT_POSITIONS, train as trainNet } from "../../batch/training/train.ts";

interface Flags extends CommonFlags {
  positions: number;
  tests: number;
  out?: string;
  measure?: string | true;
}

async function run(flags: Flags): Promise<void> {
  const { rules, threads, seed, measure, out = `runs/${rules}.net` } = flags;
  const kernel = await bareKernel({ rules, table: flags.table ?? DEFAULT_TABLE, threads, hash: 32, sharedHash: true });
  if (measure) loadNet(kernel, measure === true ? undefined : measure);
  else guardOutput(out, storedKind(NET_FORMAT, "a net"));
  await loadTable(kernel);
  if (!measure) {
    trainNet(kernel, flags.positions, deriveSeed(seed));
    writeAtomically(out, exportNet(kernel));
    note(`Wrote ${out}`);
  }

  const errors = measureNet(kernel, flags.tests, seed);
  if (flags.json) return errors.forEach(printJson);
  print("Error against exact values, in stones, on positions kept out of training:\n");
  print(table([
    ["Stones in play", "Positions", "Mean error", "RMS error", "Rounds to exact"],
    ...errors.map((band) => [
      `${band.fromStones}-${band.toStones}`,
      band.positions,
      band.meanError.toFixed(2),
      band.rootMeanSquareError.toFixed(2),
      percent(band.nearest, 0),
    ]),
  ]));
}

export const train = defineCommand("train", {
  summary: "Train a net from a seed, and report its error against exact values",
  examples: ["--rules kalah --out kalah.net", "--measure"],
}, [
  integerOption("--positions <n>", "positions to learn from", 1, 1e11).default(DEFAULT_POSITIONS),
  integerOption("--tests <n>", "test positions for each band of stones", 1, 1000).default(200),
  new Option("--out <file>", "where to write the net (default: runs/RULES.net)"),
  new Option("--measure [file]", "only measure a net, by default the shipped one").conflicts("out"),
  "rules",
  "table",
  "threads",
  "seed",
  "json",
]).action(run);
