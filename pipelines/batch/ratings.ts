import { type Anchor, fitRatings, type Ratings } from "../../analysis/ratings/fit.ts";
import { ResultTable } from "../../analysis/ratings/result_table.ts";
import type { Unrated } from "../../analysis/ratings/unrated.ts";
import { checkOptions, type OptionsFor, TEXT } from "../../engine/checks.ts";
import { Archive, ARCHIVE_OPTIONS, type GameSource, type InputCounts } from "../archives/archive.ts";
import { commandMessage, inLanguage } from "../archives/messages.ts";
import { Places } from "../archives/selection.ts";
import { note } from "../system/terminal/output.ts";

/** A player's name, and their rating after an @ unless it is 0. */
export function parseAnchor(text?: string): Anchor | undefined {
  if (text === undefined) return undefined;
  const [, name, elo = 0] = /^(.*?)(?:@(-?\d+(?:\.\d+)?))?$/s.exec(text)!;
  return { name, elo: Number(elo) };
}

export const RATING_OPTIONS = { ...ARCHIVE_OPTIONS, anchor: TEXT };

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
  const results = new ResultTable(), leftOut = new Map<Unrated, Places>();
  for await (const found of archive) {
    const reason = results.addGame(found.game, found.last);
    if (reason) leftOut.getOrInsertComputed(reason, () => new Places()).add(found);
  }
  for (const [reason, places] of leftOut) {
    note(inLanguage(commandMessage("unrated", places.size, reason, places.list), settings.lang));
  }
  const anchor = parseAnchor(settings.anchor);
  const ratings = fitRatings(results, anchor && { ...anchor, name: await archive.nameFor(anchor.name) });
  return { ...ratings, games: results.games, undecided: leftOut.get("no winner")?.size ?? 0, input: archive.counts };
}
