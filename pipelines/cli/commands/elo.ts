import { Option } from "commander";
import { estimateElo, type ResultCounts } from "../../../analysis/ratings/elo.ts";
import { sprt } from "../../../analysis/ratings/sprt.ts";
import { wholeNumber } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { total } from "../../../engine/numbers.ts";
import { rateGames, RATING_OPTIONS } from "../../batch/ratings.ts";
import { count, percent, table } from "../../system/terminal/format.ts";
import { print, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import {
  ARCHIVE_FLAGS,
  ARCHIVE_STONES,
  ARCHIVES_HELP,
  numberList,
  sprtBounds,
  type SprtFlags,
  sprtFlags,
} from "../shared_flags.ts";
import { noteOnInput } from "../text/input.ts";
import { ratingRows, ratingsText } from "../text/ratings.ts";

type EloFlags = Flags<typeof RATING_OPTIONS> & SprtFlags & { pairs?: number[]; wdl?: number[] };

function countsFlag(flag: string, names: string, description: string): Option {
  return new Option(`${flag} <${names.toLowerCase()}>`, description).argParser((text) => {
    const counts = numberList(flag, text, names).map((n) => wholeNumber(`each count in ${flag}`, n, 0, 1e12));
    if (total(counts) === 0) throw new InputError(`${flag} counts no games`);
    return counts;
  });
}

function printEstimate(counts: ResultCounts, flags: EloFlags): void {
  const bounds = sprtBounds(flags);
  const test = bounds && sprt(counts, bounds);
  const estimate = estimateElo(counts);
  const games = total(counts) * (flags.pairs ? 2 : 1);
  if (flags.json) return printJson({ games, ...estimate, llr: test?.llr ?? null, decision: test?.decision ?? null });
  print(table([["Games", count(games)], ["Score", percent(estimate.score!)], ...ratingRows(estimate, test)], "ll"));
}

async function run(paths: string[], flags: EloFlags): Promise<void> {
  const { json, pairs, wdl, sprt, model: _, ...options } = flags;
  const counts = pairs ?? wdl?.toReversed();
  if (Boolean(counts) === paths.length > 0) throw new InputError("give either archives, or one of --pairs and --wdl");
  if (counts) return printEstimate(counts, flags);
  if (sprt) throw new InputError("--sprt needs --pairs or --wdl");

  const ratings = await rateGames(paths, options);
  const { players, firstMoveError, games, input } = ratings;
  const firstMoveElo = firstMoveError === null ? null : ratings.firstMoveElo;
  if (json) players.forEach((player) => printJson({ ...player, firstMoveElo, firstMoveError }));
  else print(ratingsText(ratings, flags.lang));
  noteOnInput(input, games, flags.lang);
}

export const eloCommand = defineCommand("elo", {
  summary: "Rate all the players in archives, or one player from counts of results",
  examples: ["data/sample.mpgn --anchor easy", "--pairs 34,54,63,64,75 --sprt=0,5", "--wdl 136,111,96"],
  notes: ARCHIVES_HELP,
  checks: RATING_OPTIONS,
  flags: { ...ARCHIVE_STONES, ...ARCHIVE_FLAGS },
  options: [
    countsFlag("--pairs", "A,B,C,D,E", "pairs of games that gave 0, ½, 1, 1½ and 2 points").conflicts("wdl"),
    countsFlag("--wdl", "W,D,L", "wins, draws and losses of independent games"),
    ...sprtFlags(),
  ],
}).argument("[file...]").action(run);
