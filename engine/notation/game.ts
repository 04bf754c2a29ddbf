import { checkThat, refuse } from "../checks.ts";
import { GameState, type Move } from "../rules/game_state.ts";
import { isTreasury, type Side, USUAL_STONES_PER_PIT } from "../rules/sowing.ts";
import { quote } from "../text.ts";

/** Moves with what was written about them. All of that is keyed by how many of the moves had been played. */
export interface Variation {
  /** Slot indices: 0-5 for P1, 7-12 for P2. */
  moves: number[];
  comments: Record<number, string>;
  /** Such as `!?`, `∓` or `$14`, with spaces between. */
  glyphs?: Record<number, string>;
  /** Lines that could have been played in place of the last move. */
  variations?: Record<number, Variation[]>;
}

export type Tags = Record<string, string>;

/** Names the side whose moves a repertoire's game recommends. Without it, it recommends both sides'. */
export const SIDE_TAG = "Repertoire";

/** A recorded game, finished or not. */
export interface Game extends Variation {
  /** As in MPGN: `Event`, `Player1`, `Result` and so on. The rules and first position are those of `start`. */
  tags: Tags;
  start: GameState;
}

/** Moves from a position: a game without its tags, or an opening. */
export type Line = Pick<Game, "start" | "moves">;

const PLAYED = checkThat<Line>(
  "an object with a `start`, which is a GameState, and a list of `moves`",
  (game) => game?.start instanceof GameState && Array.isArray(game.moves),
);

function checkTexts(name: string, texts: unknown): void {
  if (typeof texts !== "object" || texts === null) refuse(name, "an object", texts);
  const wrong = Object.entries(texts).find(([key, text]) =>
    typeof (key === "Result" ? text ?? "*" : text) !== "string"
  );
  if (wrong) refuse(`${quote(wrong[0])} in ${name}`, "text", wrong[1]);
}

function checkVariation(name: string, given: Variation): Variation {
  if (!Array.isArray(given?.moves)) refuse(name, "an object with a list of `moves`", given);
  const { moves, comments = {}, glyphs, variations } = given;
  checkTexts(`the comments of ${name}`, comments);
  checkTexts(`the glyphs of ${name}`, glyphs ?? {});
  const lists = Object.entries(variations ?? {}).map(([ply, lines]) => {
    if (!Array.isArray(lines)) refuse(`each entry in the variations of ${name}`, "a list", lines);
    return [ply, lines.map((line) => checkVariation(`a variation of ${name}`, line))];
  });
  return { moves, comments, ...glyphs && { glyphs }, ...variations && { variations: Object.fromEntries(lists) } };
}

/** A game that is fit to be written down. It need not have had tags or comments. */
export function checkGame(name: string, given: unknown): Game {
  const { start, tags = {} } = PLAYED.read(name, given) as Game;
  checkTexts(`the tags of ${name}`, tags);
  return { tags, start, ...checkVariation(name, given as Game) };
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

/** The stones a pit, if the board is as at a start of any size, whoever is to move. */
export function freshBoardSize({ pits }: GameState): number | undefined {
  const [size] = pits;
  return size > 0 && pits.every((count, slot) => count === (isTreasury(slot) ? 0 : size)) ? size : undefined;
}

/** The stones a pit, if this is a start of any size. */
export const startSizeOf = (state: GameState): number | undefined =>
  state.player === 1 ? freshBoardSize(state) : undefined;

export const isUsualStart = (state: GameState): boolean => startSizeOf(state) === USUAL_STONES_PER_PIT;

/** The option `stones` as runs and files store it. The usual is left out, so that it matches where none was given. */
export const unusualStones = (stones?: number): number | undefined =>
  stones === USUAL_STONES_PER_PIT ? undefined : stones;

/** Whether the tags are as we write them. Such a game has a `Position` tag unless it begins at the usual start. */
export const isOwnRecord = ({ PitNumbers, Rules }: Tags): boolean => Boolean(PitNumbers && Rules);

/** How many of the first moves were an opening that the players were given, and so are not their own. */
export const givenMoves = ({ tags }: Pick<Game, "tags">): number => Number(tags?.GivenMoves) || 0;

export function playerName({ tags }: Pick<Game, "tags">, side: Side): string {
  return tags[`Player${side}`] || `P${side}`;
}
