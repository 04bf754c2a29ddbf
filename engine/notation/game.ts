import { checkThat, refuse } from "../checks.ts";
import { quote } from "../errors.ts";
import { GameState, type Move, STATE } from "../rules/game_state.ts";
import { isTreasury, opponentOf, type Side, USUAL_STONES_PER_PIT } from "../rules/sowing.ts";

/** A recorded game, finished or not. */
export interface Game {
  /** As in MPGN: `Event`, `Player1`, `Result` and so on. The rules and first position are those of `start`. */
  tags: Record<string, string>;
  start: GameState;
  /** Slot indices: 0-5 for P1, 7-12 for P2. */
  moves: number[];
  /** Keyed by how many moves were played before the comment. */
  comments: Record<number, string>;
}

/** Moves from a position: a game without its tags, or an opening. */
export type Line = Pick<Game, "start" | "moves">;

const PLAYED = checkThat<Line>(
  "an object with a `start`, which is a GameState, and a list of `moves`",
  (game) => game?.start instanceof GameState && Array.isArray(game.moves),
);

/** A game that is fit to be written down. It need not have had tags or comments. */
export function checkGame(name: string, given: unknown): Game {
  const { start, moves, tags = {}, comments = {} } = PLAYED.read(name, given) as Game;
  for (const [part, texts] of Object.entries({ tags, comments })) {
    if (typeof texts !== "object" || texts === null) refuse(`the ${part} of ${name}`, "an object", texts);
    const wrong = Object.entries(texts).find(([key, text]) =>
      typeof (key === "Result" ? text ?? "*" : text) !== "string"
    );
    if (wrong) refuse(`${quote(wrong[0])} in the ${part} of ${name}`, "text", wrong[1]);
  }
  return { tags, start, moves, comments };
}

/** Plays a game's moves, and returns what each did. */
export function replay(game: Line): Move[] {
  const { start, moves } = PLAYED.read("a game", game);
  let state = start;
  return moves.map((pit) => {
    const move = state.play(pit);
    state = move.state;
    return move;
  });
}

/** The position before each move, and then the last one. */
export function statesOf(game: Line): GameState[] {
  return [game.start, ...replay(game).map(({ state }) => state)];
}

export function finalState(game: Line): GameState {
  const { start, moves } = PLAYED.read("a game", game);
  return moves.reduce((state, pit) => state.play(pit).state, start);
}

/** The stones a pit, if this is a start of any size. */
export function startSizeOf(state: GameState): number | undefined {
  const [size] = state.pits;
  const isLevel = state.pits.every((count, slot) => count === (isTreasury(slot) ? 0 : size));
  return isLevel && size > 0 && state.player === 1 ? size : undefined;
}

export const isUsualStart = (state: GameState): boolean => startSizeOf(state) === USUAL_STONES_PER_PIT;

/** The option `stones` as runs and files store it. The usual is left out, so that it matches where none was given. */
export const unusualStones = (stones?: number): number | undefined =>
  stones === USUAL_STONES_PER_PIT ? undefined : stones;

/** How many of the first moves were an opening that the players were given, and so are not their own. */
export const givenMoves = ({ tags }: Pick<Game, "tags">): number => Number(tags?.GivenMoves) || 0;

/** Results that name the winner, as a score sheet would, instead of the treasuries. */
export const VERDICTS = new Map<string, Side | "draw">([["1-0", 1], ["0-1", 2], ["1/2-1/2", "draw"]]);

/** How a game ended before its last stone. */
export interface EarlyEnd {
  loser: Side;
  cause: "time" | "resignation";
}

/** A record of a game that people played, as far as it has got. */
export function recordOf(
  start: GameState,
  moves: number[],
  names: string[],
  end?: EarlyEnd | null,
  more: Record<string, string> = {},
): Game {
  const now = new Date();
  const date = new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
  const [Player1, Player2] = names;
  const tags: Game["tags"] = { Event: "Casual game", Site: "mangala", Date: date, Player1, Player2, ...more };
  if (end) {
    tags.Result = start.after(...moves).score.join("-");
    tags.Termination = `P${end.loser} ${end.cause === "time" ? "lost on time" : "resigned"}`;
  }
  return { tags, start, moves, comments: {} };
}

/** Reads "P2 lost on time", "Player 1 resigned" or "P1 wins by forfeit". */
function winnerByTermination(termination = ""): Side | undefined {
  const found = /\bp(?:layer)? ?([12]) (?:(won|wins)|lost|loses|resign|forfeit)/i.exec(termination);
  if (!found) return undefined;
  const named = Number(found[1]) as Side;
  return found[2] ? named : opponentOf(named);
}

/**
 * Who won, or null if nobody can tell. A game that stopped with stones in play goes to whoever `Termination` or
 * a result such as 1-0 names, or else to whoever holds more than half the stones.
 */
export function winnerOf(game: Game, last: GameState = finalState(game)): Side | "draw" | null {
  if (STATE.read("the last position", last).gameOver) return last.winner;
  const { Result: result, Termination: termination } = game?.tags ?? {};
  const [first, second] = last.score;
  const half = (first + second + last.stonesInPlay) / 2;
  // With one stone banked, 1-0 may be the treasuries as they stood.
  const verdict = result === last.score.join("-") ? undefined : VERDICTS.get(result);
  return winnerByTermination(termination) ?? verdict ?? (first > half ? 1 : second > half ? 2 : null);
}

export function playerName({ tags }: Pick<Game, "tags">, side: Side): string {
  return tags[`Player${side}`] || `P${side}`;
}
