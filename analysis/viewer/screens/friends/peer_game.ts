// A game between two browsers with no referee. Each sends its whole view, and takes from the other's only what the
// other had the right to do.
import { InputError } from "../../../../engine/errors.ts";
import { replay } from "../../../../engine/notation/game.ts";
import { GameState } from "../../../../engine/rules/game_state.ts";
import { opponentOf, type Side, SIDES } from "../../../../engine/rules/sowing.ts";

export interface PeerGame {
  round: number;
  /** The side of whoever holds this view. */
  side: Side;
  moves: number[];
  resigned: Side | null;
  rematch: Side[];
}

export const firstGame = (side: Side): PeerGame => ({ round: 0, side, moves: [], resigned: null, rematch: [] });

const nextGame = ({ round, side }: PeerGame): PeerGame => ({ ...firstGame(opponentOf(side)), round: round + 1 });

/** The other player's view of the same game. It throws if that is no game at all. */
export function turnedRound({ round, side, moves, resigned, rematch }: PeerGame): PeerGame {
  if (!Number.isInteger(round) || ![1, 2].includes(side) || ![null, 1, 2].includes(resigned)) {
    throw new InputError("no game");
  }
  GameState.start().after(...moves);
  return { round, side: opponentOf(side), moves, resigned, rematch: SIDES.filter((asker) => rematch.includes(asker)) };
}

export const isBlank = ({ round, moves }: PeerGame): boolean => round === 0 && moves.length === 0;

export function askRematch(game: PeerGame, side: Side): PeerGame {
  const rematch = [...new Set([...game.rematch, side])];
  return rematch.length === 2 ? nextGame(game) : { ...game, rematch };
}

/** Throws if the other view holds an illegal move, one made for us, or another history. */
export function mergePeer(own: PeerGame, theirs: PeerGame): PeerGame {
  if (theirs?.round === own.round + 1 && own.rematch.includes(own.side)) own = nextGame(own);
  if (theirs?.round < own.round) return own;
  if (theirs?.round !== own.round || theirs.side !== opponentOf(own.side) || !Array.isArray(theirs.moves)) {
    throw new InputError("another game");
  }
  if (own.moves.some((pit, ply) => ply < theirs.moves.length && theirs.moves[ply] !== pit)) {
    throw new InputError("other moves");
  }
  const added = replay({ start: GameState.start().after(...own.moves), moves: theirs.moves.slice(own.moves.length) });
  if (added.some(({ player }) => player === own.side)) throw new InputError("a move out of turn");
  const moves = [...own.moves, ...added.map(({ pit }) => pit)];
  const finished = GameState.start().after(...moves).gameOver;
  // Messages can cross, and both ends must come to one result: the last move's, or else the first side's resignation.
  const hasResigned = (side: Side): boolean =>
    own.resigned === side || (side === theirs.side && theirs.resigned === side);
  const resigned = finished ? null : SIDES.find(hasResigned) ?? null;
  const merged = { ...own, moves, resigned };
  const asks = (finished || resigned) && Array.isArray(theirs.rematch) && theirs.rematch.includes(theirs.side);
  return asks ? askRematch(merged, theirs.side) : merged;
}
