// Games that were played or worked on in this browser, so that starting another loses none.
import { finalState, type Game } from "../../../engine/notation/game.ts";
import type { Side } from "../../../engine/rules/sowing.ts";
import { restoredGame, type StoredGame, storedGame } from "./checked_game.ts";
import { newId, Saved } from "./saved.ts";

export interface RecentGame {
  id: string;
  from: "play" | "friends" | "study" | "pasted";
  time: number;
  game: StoredGame;
  /** The side that the person played. */
  side?: Side;
  /** What Play needs to carry on. */
  sitting?: object;
}

/** For each source, so that browsing an archive cannot push out the games that were played. */
const MOST_KEPT = { games: 100, characters: 400_000 };

function isWhole({ game }: RecentGame): boolean {
  try {
    return Boolean(finalState(restoredGame(game)));
  } catch {
    return false;
  }
}

export const recent = new Saved("recent", { games: [] as RecentGame[] }, {
  revive: ({ games }: { games: RecentGame[] }) => ({ games: games.filter(isWhole) }),
});

/** It takes the place of its earlier self, at the head of the list. */
export function keepRecent(
  id: string,
  from: RecentGame["from"],
  game: Game,
  more: Pick<RecentGame, "side" | "sitting"> = {},
): void {
  const latest = { id, from, time: Date.now(), game: storedGame(game), ...more };
  let games = 1, characters = JSON.stringify(latest).length;
  const fits = (older: RecentGame): boolean =>
    ++games <= MOST_KEPT.games && (characters += JSON.stringify(older).length) <= MOST_KEPT.characters;
  const others = recent.value.games.filter((older) => older.id !== id && (older.from !== from || fits(older)));
  recent.save({ games: [latest, ...others] });
}

const contentsOf = ({ tags, start, rules, moves, comments, glyphs, variations }: StoredGame): string =>
  JSON.stringify([tags, start, rules, moves, comments, glyphs, variations]);

/** Keeps a game that may have no other copy, unless the same record, names and comments too, is in the list. */
export function keepCopy(from: RecentGame["from"], game: Game): void {
  const contents = contentsOf(storedGame(game));
  if (!recent.value.games.some((kept) => contentsOf(kept.game) === contents)) keepRecent(newId(), from, game);
}

export const recentGame = (id: string): RecentGame | undefined => recent.value.games.find((kept) => kept.id === id);

export function isKeptAs(id: string, game: Game): boolean {
  const kept = recentGame(id);
  return kept !== undefined && contentsOf(kept.game) === contentsOf(storedGame(game));
}

/** The game as it was last changed in Study, if it was. */
export const workedOn = (id: string): StoredGame | undefined =>
  recent.value.games.find((kept) => kept.id === id && kept.from === "study")?.game;
