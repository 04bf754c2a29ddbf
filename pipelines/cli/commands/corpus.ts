import { Option } from "commander";
import { InputError, quote } from "../../../engine/errors.ts";
import { parsePlayer } from "../../../engine/search/players.ts";
import { TABLE_FORMATS, type TableFormat } from "../../system/files/table_file.ts";
import { plural } from "../../system/terminal/format.ts";
import { plain, print, printJson } from "../../system/terminal/output.ts";
import { type CommonFlags, defineCommand, integerOption, PLAYERS_HELP } from "../options.ts";
import { queueOption, type RunFlags, runOptions } from "../run_options.ts";
import { CORPUS_DEFAULTS as DEFAULTS, LONGEST_OPENING, makeCorpus } from "../../batch/corpus/corpus.ts";

interface Flags extends CommonFlags, RunFlags {
  games: number;
  players: string[];
  label: string;
  opening: number;
  slips: number;
  format?: TableFormat;
  shardGames: number;
  testShare: number;
}

function shareOption(flag: string, description: string): Option {
  return new Option(`${flag} <share>`, description).default(0).argParser((text) => {
    if (!/^(0?\.\d+|0|1(\.0*)?)$/.test(text)) throw new InputError(`${flag} must be from 0 to 1, not ${quote(text)}`);
    return Number(text);
  });
}

async function run(flags: Flags): Promise<void> {
  const settings = { ...flags, players: flags.players.map(parsePlayer), labeller: parsePlayer(flags.label) };
  const { manifest, folder } = await makeCorpus(settings, runOptions(flags));
  const { games, positions, files } = manifest;
  const contents = `${plural(games, "engine game")} and ${plural(positions, "position")}`;
  if (flags.json) printJson(manifest);
  else print(`${contents}, as ${plural(files.length, "file")} in ${plain(folder)}`);
}

export const corpus = defineCommand("corpus", {
  summary: "Play engine games, and write them as MPGN and as tables of games and positions",
  examples: [
    "--games 10000 --out corpus",
    "--games 2000 --players easy medium --slips 0.05 --test-share 0.1 --format csv",
  ],
  notes: PLAYERS_HELP,
}, [
  integerOption("--games <n>", "games to play", 1, 100_000_000).default(1000),
  new Option("--players <player...>", "each side is one of these; name one twice to weight it").default(
    DEFAULTS.players,
  ),
  new Option("--label <player>", "who gives each position its value; perfect proves them all").default(DEFAULTS.label),
  integerOption("--opening <sowings>", "moves made at random at the start", 0, LONGEST_OPENING).default(
    DEFAULTS.opening,
  ),
  shareOption("--slips", "the chance that a later move is made at random"),
  new Option("--format <format>", `of the tables (default: as --out has them, or else ${DEFAULTS.format})`).choices([
    ...TABLE_FORMATS,
  ]),
  integerOption("--shard-games <n>", "games in each file", 1, 100_000).default(DEFAULTS.shardGames),
  shareOption("--test-share", "split the positions into train and test files, with this share for test"),
  queueOption(),
  "out",
  "rules",
  "threads",
  "seed",
  "table",
  "json",
]).action(run);
