import type { Anchor, Ratings } from "../../analysis/ratings/fit.ts";
import { ResultTable } from "../../analysis/ratings/result_table.ts";
import { checkOptions, type OptionsFor, TEXT } from "../../engine/checks.ts";
import { RULES } from "../../engine/rules/rule_sets.ts";
import { Archive, ARCHIVE_OPTIONS, type GameSource, type InputCounts } from "../archives/archive.ts";

/** A player's name, and their rating after an @ unless it is 0. */
export function parseAnchor(text?: string): Anchor | undefined {
  if (text === undefined) return undefined;
  const [, name, elo = 0] = /^(.*?)(?:@(-?\d+(?:\.\d+)?))?$/s.exec(text)!;
  return { name, elo: Number(elo) };
}

export const RATING_OPTIONS = { ...ARCHIVE_OPTIONS, rules: RULES.or("mangala"), anchor: TEXT };

export type RatingOptions = OptionsFor<typeof RATING_OPTIONS>;

export interface RatedGames extends Ratings {
  /** Those that count: between two players, with a known winner. */
  games: number;
  /** Unfinished games whose winner nobody can tell. */
  undecided: number;
  input: InputCounts;
}

/** Rates all the players of some games at once, as `elo` does. */
export async function rateGames(source: GameSource, options: RatingOptions = {}): Promise<RatedGames> {
  const settings = checkOptions("rateGames", RATING_OPTIONS, options);
  const archive = new Archive(source, settings);
  const results = new ResultTable();
  let undecided = 0;
  for await (const { game, last } of archive.withProgress()) {
    if (results.addGame(game, last) === "no winner") undecided++;
  }
  // Its matrix library would slow the start of every command.
  const { fitRatings } = await import("../../analysis/ratings/fit.ts");
  const ratings = fitRatings(results, parseAnchor(settings.anchor));
  return { ...ratings, games: results.games, undecided, input: archive.counts };
}
