// The record of a game with a friend.
import { today } from "../../../../engine/notation/dates.ts";
import type { Game } from "../../../../engine/notation/game.ts";
import { recordOf } from "../../../../engine/notation/results.ts";
import { isKeptAs, keepRecent, recentGame } from "../../kept/recent.ts";
import type { RemoteGame } from "../../kept/seats.ts";
import { words } from "../../words/words.ts";

export const isSettled = ({ game, end }: RemoteGame): boolean => end !== null || game.stateAt().gameOver;

export function resigned(remote: RemoteGame): RemoteGame {
  return isSettled(remote) ? remote : { ...remote, end: { loser: remote.side, cause: "resignation" } };
}

/** A game is first kept at its first move, which gives it its date. */
export function recordOfRemote({ id, game, end, timeControl }: RemoteGame): Game {
  const date = recentGame(id)?.game.tags.Date ?? today();
  return recordOf(game.toGame(), { names: [1, 2].map(words().player), date, timeControl, end });
}

export function keepRemote(remote: RemoteGame): void {
  if (remote.game.moves.length === 0) return;
  const { id, side } = remote, record = recordOfRemote(remote);
  if (!isKeptAs(id, record)) keepRecent(id, "friends", record, { side });
}
