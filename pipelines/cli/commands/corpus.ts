import { plain } from "../../../engine/text.ts";
import { runCorpus } from "../../batch/corpus/corpus.ts";
import { CORPUS_OPTIONS, USUAL_LABEL, USUAL_OPENING } from "../../batch/corpus/corpus_options.ts";
import { readManifest } from "../../batch/datasets/manifest.ts";
import { plural } from "../../system/terminal/format.ts";
import { print, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { stopSignal } from "../interrupt.ts";
import { engineFlag, PLAYERS_HELP } from "../shared_flags.ts";

async function run({ json, ...options }: Flags<typeof CORPUS_OPTIONS>): Promise<void> {
  const folder = await runCorpus({ ...options, signal: stopSignal() });
  const manifest = readManifest(folder);
  const contents = `${plural(manifest.games, "engine game")} and ${plural(manifest.positions, "position")}`;
  if (json) printJson(manifest);
  else print(`${contents}, as ${plural(manifest.files.length, "file")} in ${plain(folder)}`);
}

export const corpusCommand = defineCommand("corpus", {
  summary: "Play engine games, and write them as MPGN and as tables of games and positions",
  examples: [
    "--games 10000 --out corpus",
    "--games 200 --moves --unique --out exact",
    "--games 2000 --players easy medium --slips 0.05 --test-share 0.1 --format csv",
  ],
  notes: PLAYERS_HELP,
  checks: CORPUS_OPTIONS,
  flags: {
    "--games <n>": "games to play",
    "--players <player...>": "each side is one of these; name one twice to weight it",
    "--label <player>":
      `who gives each position its value; perfect proves them all (default: ${USUAL_LABEL}, or with --moves perfect)`,
    "--moves": "add a best move and every move's proven value: best, and value1 to value6 by the mover's pits",
    "--unique": "keep a position only once, by the twelve pits as the mover sees them",
    "--opening <sowings>": `moves made at random at the start, or after the given opening (default: ${USUAL_OPENING})`,
    "--slips <share>": "the chance that a later move is made at random",
    "--format <format>": "of the tables (default: as --out has them, or else parquet)",
    "--shard-games <n>": "games in each file",
    "--test-share <share>": "split the positions into train and test files, with this share for test",
  },
  options: [engineFlag()],
}).action(run);
