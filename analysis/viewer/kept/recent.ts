// Games that were played or worked on in this browser, so that starting another loses none.
import type { Game } from "../../../engine/notation/game.ts";
import { type StoredGame, storedGame } from "./checked_game.ts";
import { Saved } from "./saved.ts";

export interface RecentGame {
  id: string;
  from: "play" | "friends" | "study";
  time: number;
  game: StoredGame;
  /** What Play needs to carry on. */
  sitting?: object;
}

/** For each screen, so that browsing an archive cannot push out the games that were played. */
const MOST_KEPT = { games: 30, characters: 400_000 };

export const recent = new Saved("recent", { games: [] as RecentGame[] }, {
  revive: ({ games }: { games: RecentGame[] }) => ({ games: games.filter(({ game }) => game.tags && game.moves) }),
});

/** It takes the place of its earlier self, at the head of the list. */
export function keepRecent(id: string, from: RecentGame["from"], game: Game, sitting?: object): void {
  const latest = { id, from, time: Date.now(), game: storedGame(game), sitting };
  let games = 1, characters = JSON.stringify(latest).length;
  const fits = (older: RecentGame): boolean =>
    ++games <= MOST_KEPT.games && (characters += JSON.stringify(older).length) <= MOST_KEPT.characters;
  const others = recent.value.games.filter((older) => older.id !== id && (older.from !== from || fits(older)));
  recent.save({ games: [latest, ...others] });
}

/** The game as it was last changed in Study, if it was. */
export const workedOn = (id: string): StoredGame | undefined =>
  recent.value.games.find((kept) => kept.id === id && kept.from === "study")?.game;
