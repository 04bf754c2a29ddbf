import { Builds } from "../../analysis/builds.ts";
import { isSameName } from "../../analysis/names.ts";
import { type Anchor, fitRatings, type Ratings } from "../../analysis/ratings/fit.ts";
import { ResultTable } from "../../analysis/ratings/result_table.ts";
import type { Unrated } from "../../analysis/ratings/unrated.ts";
import { checkOptions, type OptionsFor, TEXT } from "../../engine/checks.ts";
import { InputError } from "../../engine/errors.ts";
import { oneOf, quote } from "../../engine/text.ts";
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
  /** Where a name has several builds, each is a player, and its `name` says which. */
  players: (Ratings["players"][number] & { build: string | null })[];
  /** Those that count: between two players, with a known winner. */
  games: number;
  /** Unfinished games whose winner nobody can tell. */
  undecided: number;
  input: InputCounts;
}

/** The anchor is given by its label, or by its name if that has only one build. */
function anchorKey(name: string, builds: Builds): string {
  const namesakes = builds.named(name);
  const labelled = builds.all.find((build) => isSameName(builds.labelOf(build), name));
  if (labelled || namesakes.length === 0) return labelled?.key ?? name;
  const labels = namesakes.map((build) => JSON.stringify(builds.labelOf(build)));
  throw new InputError(`the anchor ${quote(name)} has ${labels.length} builds: choose ${oneOf(labels)}`);
}

/** Rates all the players of some games at once, as `elo` does. */
export async function rateGames(source: GameSource, options: RatingOptions = {}): Promise<RatedGames> {
  const settings = checkOptions("rateGames", RATING_OPTIONS, options);
  const archive = new Archive(source, settings);
  const results = new ResultTable(), leftOut = new Map<Unrated, Places>();
  const builds = new Builds();
  for await (const found of archive) {
    const reason = results.addGame(found.game, found.last, (game, side) => builds.meet(game, side).key);
    if (reason) leftOut.getOrInsertComputed(reason, () => new Places()).add(found);
  }
  for (const [reason, places] of leftOut) {
    note(inLanguage(commandMessage("unrated", places.size, reason, places.list), settings.lang));
  }
  const anchor = parseAnchor(settings.anchor);
  const ratings = fitRatings(
    results,
    anchor && { ...anchor, name: anchorKey(await archive.nameFor(anchor.name), builds) },
  );
  const byKey = new Map(builds.all.map((build) => [build.key, build]));
  const players = ratings.players.map((rating) => {
    const build = byKey.get(rating.name)!;
    return { ...rating, name: builds.labelOf(build), build: build.id ?? null };
  });
  return {
    ...ratings,
    players,
    games: results.games,
    undecided: leftOut.get("no winner")?.size ?? 0,
    input: archive.counts,
  };
}
