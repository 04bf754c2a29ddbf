// A corpus's two tables, and the rows that a game gives them.
import type { Game } from "../../../engine/notation/game.ts";
import { winnerOf } from "../../../engine/notation/results.ts";
import { deriveSeed } from "../../../engine/random.ts";
import { type GameState, marginFor, type Move, moverPits } from "../../../engine/rules/game_state.ts";
import { pitsOf, type Side } from "../../../engine/rules/sowing.ts";
import type { Cell } from "../../system/files/csv.ts";
import type { Column } from "../../system/files/table_file.ts";
import { AT_RANDOM, type CorpusGame, EXACT } from "./corpus_job.ts";

const column = (name: string, type: Column["type"], description: string): Column => ({ name, type, description });

const slotColumns = (side: Side): Column[] => [
  ...pitsOf(side).map((pit) => column(`pit${pit}`, "INT32", `Stones in slot ${pit} before the move`)),
  column(`treasury${side}`, "INT32", `P${side}'s treasury before the move`),
];

export type Schema = Record<"games" | "positions", Column[]>;

export const SCHEMA: Schema = {
  games: [
    column("game", "INT32", "The game's number, from 1"),
    column("player1", "STRING", "Who moved first"),
    column("player2", "STRING", "Who moved second"),
    column("score1", "INT32", "P1's final treasury"),
    column("score2", "INT32", "P2's final treasury"),
    column("winner", "INT32", "1, 2, or 0 for a draw"),
    column("plies", "INT32", "Sowings in the game"),
    column("moves", "STRING", "Slot indices, with spaces between"),
  ],
  positions: [
    column("game", "INT32", "The game's number, from 1"),
    column("ply", "INT32", "The move's number in its game, from 1"),
    ...slotColumns(1),
    ...slotColumns(2),
    column("stones", "INT32", "Stones in play"),
    column("side", "INT32", "The player to move, 1 or 2"),
    column("move", "INT32", "The slot that was sown"),
    column("random", "BOOLEAN", "Whether it was chosen at random, in the opening or as a slip"),
    column("capture", "INT32", "Stones that it captured, the capturing one included"),
    column("extra_turn", "BOOLEAN", "Whether it earned another turn"),
    column("value", "DOUBLE", "The mover's final margin with best play, by the labelling engine"),
    column("exact", "BOOLEAN", "Whether the value is proven"),
    column("final_margin", "INT32", "The margin that the mover really finished with"),
  ],
};

/** For a corpus with another start, own openings or guests. Any other keeps to `SCHEMA`, so that it can grow. */
export const WIDER_SCHEMA: Schema = {
  ...SCHEMA,
  games: [
    ...SCHEMA.games,
    column("start", "STRING", "The position that the moves begin from"),
    column("given", "INT32", "How many of the moves were a given opening. They have no rows among the positions"),
    column(
      "termination",
      "STRING",
      "Who forfeited and why, or else empty. Such a game has no rows among the positions",
    ),
  ],
};

/** Its cells are those of `WIDER_SCHEMA`. */
export function corpusGameRow(number: number, game: Game, last: GameState, { given = 0 }: CorpusGame): Cell[] {
  const { tags, start, moves } = game;
  const winner = winnerOf(game, last);
  const result = [...last.score, winner === "draw" ? 0 : winner];
  const more = [`${start}`, given, tags.Termination ?? ""];
  return [number, tags.Player1, tags.Player2, ...result, moves.length, moves.join(" "), ...more];
}

export function positionRow(
  number: number,
  ply: number,
  state: GameState,
  move: Move,
  played: CorpusGame,
  last: GameState,
): Cell[] {
  const index = ply - (played.given ?? 0);
  const flags = Number(played.flags[index]);
  const position = [...state.pits, state.stonesInPlay, state.player];
  const sowing = [move.pit, (flags & AT_RANDOM) > 0, move.capture, move.extraTurn];
  const label = [played.values[index] / 100, (flags & EXACT) > 0];
  return [number, ply + 1, ...position, ...sowing, ...label, marginFor(state, last, last.lead)];
}

/** By the mover's twelve pits alone, so a position is on the same side of the split in every game and corpus. */
export function isTestPosition(state: GameState, testShare: number): boolean {
  return deriveSeed(...moverPits(state)) < testShare * 2 ** 32;
}
