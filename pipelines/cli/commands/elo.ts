import { Option } from "commander";
import { estimateElo, type ResultCounts, total } from "../../../analysis/ratings/elo.ts";
import { sprt } from "../../../analysis/ratings/sprt.ts";
import { InputError, wholeNumber } from "../../../engine/errors.ts";
import { count, percent, table } from "../../terminal/format.ts";
import { print, printJson } from "../../terminal/output.ts";
import { defineCommand, numberList } from "../options.ts";
import { ratingRows, sprtBounds, type SprtFlags, sprtOptions } from "../rating_text.ts";

interface Flags extends SprtFlags {
  pairs?: number[];
  wdl?: number[];
  json?: boolean;
}

function countsOption(flag: string, names: string, description: string): Option {
  return new Option(`${flag} <${names.toLowerCase()}>`, description).argParser((text) => {
    const counts = numberList(flag, text, names).map((n) => wholeNumber(`each count in ${flag}`, n, 0, 1e12));
    if (total(counts) === 0) throw new InputError(`${flag} counts no games`);
    return counts;
  });
}

function rateCounts(counts: ResultCounts, flags: Flags): void {
  const bounds = sprtBounds(flags), test = bounds && sprt(counts, bounds), estimate = estimateElo(counts);
  const games = total(counts) * (flags.pairs ? 2 : 1);
  if (flags.json) return printJson({ games, ...estimate, llr: test?.llr ?? null, decision: test?.decision ?? null });
  print(table([["Games", count(games)], ["Score", percent(estimate.score!)], ...ratingRows(estimate, test)], "ll"));
}

function run(flags: Flags): void {
  const counts = flags.pairs ?? flags.wdl?.toReversed();
  if (!counts) throw new InputError("give --pairs or --wdl");
  rateCounts(counts, flags);
}

export const elo = defineCommand("elo", {
  summary: "Rate a player from counts of results",
  examples: ["--pairs 34,54,63,64,75 --sprt=0,5", "--wdl 136,111,96"],
}, [
  countsOption("--pairs", "A,B,C,D,E", "pairs of games that gave 0, ½, 1, 1½ and 2 points").conflicts("wdl"),
  countsOption("--wdl", "W,D,L", "wins, draws and losses of independent games"),
  ...sprtOptions(),
  "json",
]).action(run);
