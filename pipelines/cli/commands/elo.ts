import { Option } from "commander";
import { estimateElo, type ResultCounts } from "../../../analysis/ratings/elo.ts";
import { type Anchor, fitRatings } from "../../../analysis/ratings/fit.ts";
import { ResultTable } from "../../../analysis/ratings/result_table.ts";
import { sprt } from "../../../analysis/ratings/sprt.ts";
import { wholeNumber } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { total } from "../../../engine/numbers.ts";
import { Archive } from "../../archives/archive.ts";
import { count, percent, plural, table } from "../../system/terminal/format.ts";
import { note, print, printJson } from "../../system/terminal/output.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { type ArchiveFlags, ARCHIVES_HELP, closeArchive, pitNumbersOption } from "../archive_options.ts";
import { type CommonFlags, defineCommand, numberList } from "../options.ts";
import { anchorOption, ratingRows, ratingsText, sprtBounds, type SprtFlags, sprtOptions } from "../rating_text.ts";

interface Flags extends SprtFlags, CommonFlags, ArchiveFlags {
  anchor?: Anchor;
  pairs?: number[];
  wdl?: number[];
}

function countsOption(flag: string, names: string, description: string): Option {
  return new Option(`${flag} <${names.toLowerCase()}>`, description).argParser((text) => {
    const counts = numberList(flag, text, names).map((n) => wholeNumber(`each count in ${flag}`, n, 0, 1e12));
    if (total(counts) === 0) throw new InputError(`${flag} counts no games`);
    return counts;
  });
}

function rateCounts(counts: ResultCounts, flags: Flags): void {
  const bounds = sprtBounds(flags);
  const test = bounds && sprt(counts, bounds);
  const estimate = estimateElo(counts);
  const games = total(counts) * (flags.pairs ? 2 : 1);
  if (flags.json) return printJson({ games, ...estimate, llr: test?.llr ?? null, decision: test?.decision ?? null });
  print(table([["Games", count(games)], ["Score", percent(estimate.score!)], ...ratingRows(estimate, test)], "ll"));
}

async function rateArchives(paths: string[], flags: Flags): Promise<void> {
  const archive = new Archive(paths, flags);
  const results = new ResultTable();
  using progress = new Progress("Reading", Infinity, "games");
  let undecided = 0;
  for await (const { game, last } of archive) {
    if (!results.addGame(game, last)) undecided++;
    progress.advance(1);
  }
  const ratings = fitRatings(results, flags.anchor);
  const { players, ...firstMove } = ratings;
  if (flags.json) players.forEach((player) => printJson({ ...player, ...firstMove }));
  else print(ratingsText(ratings, flags.anchor));
  if (undecided > 0) note(`${plural(undecided, "unfinished game")} with no known winner left out`);
  closeArchive(archive, results.games);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const counts = flags.pairs ?? flags.wdl?.toReversed();
  if (Boolean(counts) === paths.length > 0) throw new InputError("give either archives, or one of --pairs and --wdl");
  if (flags.sprt && !counts) throw new InputError("--sprt needs --pairs or --wdl");
  await (counts ? rateCounts(counts, flags) : rateArchives(paths, flags));
}

export const elo = defineCommand("elo", {
  summary: "Rate all the players in archives, or one player from counts of results",
  examples: ["data/sample.mpgn --anchor easy", "--pairs 34,54,63,64,75 --sprt=0,5", "--wdl 136,111,96"],
  notes: ARCHIVES_HELP,
}, [
  anchorOption(),
  pitNumbersOption(),
  countsOption("--pairs", "A,B,C,D,E", "pairs of games that gave 0, ½, 1, 1½ and 2 points").conflicts("wdl"),
  countsOption("--wdl", "W,D,L", "wins, draws and losses of independent games"),
  ...sprtOptions(),
  "rules",
  "json",
]).argument("[file...]").action(run);
