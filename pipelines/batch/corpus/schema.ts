// A corpus's two tables, and the rows that a game gives them.
import type { Game } from "../../../engine/notation/game.ts";
import { winnerOf } from "../../../engine/notation/results.ts";
import { deriveSeed } from "../../../engine/random.ts";
import { type GameState, marginFor, type Move, moverPits } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import type { Cell } from "../../system/files/csv.ts";
import {
  BOARD_COLUMNS,
  boardCells,
  column,
  MOVE_COLUMNS,
  moveCells,
  POSITION_COLUMN,
  rulesCells,
  rulesColumns,
  VALUE_COLUMNS,
} from "../datasets/position_columns.ts";
import type { Schema } from "../datasets/writer.ts";
import { AT_RANDOM, type CorpusGame, EXACT } from "./corpus_job.ts";

const GAME_COLUMNS = [
  column("game", "INT32", "The game's number, from 1"),
  column("player1", "STRING", "Who moved first"),
  column("player2", "STRING", "Who moved second"),
  column("score1", "INT32", "P1's final treasury"),
  column("score2", "INT32", "P2's final treasury"),
  column("winner", "INT32", "1, 2, or 0 for a draw"),
  column("plies", "INT32", "Sowings in the game"),
  column("moves", "STRING", "Slot indices, with spaces between"),
  column("start", "STRING", "The position that the moves begin from"),
  column("given", "INT32", "How many of the moves were a given opening. They have no rows among the positions"),
  column("termination", "STRING", "Who forfeited and why, or else empty. Such a game has no rows among the positions"),
  column("rules", "STRING", "The rules that it was played under"),
  {
    ...column("opening_plies", "INT32", "Given and random opening moves. Empty with slips and no given opening"),
    nullable: true,
  },
];

const POSITION_COLUMNS = [
  column("game", "INT32", "The game's number, from 1"),
  column("ply", "INT32", "The move's number in its game, from 1"),
  ...BOARD_COLUMNS,
  column("move", "INT32", "The slot that was sown"),
  column("random", "BOOLEAN", "Whether it was chosen at random, in the opening or as a slip"),
  column("capture", "INT32", "Stones that it captured, the capturing one included"),
  column("extra_turn", "BOOLEAN", "Whether it earned another turn"),
  ...VALUE_COLUMNS,
  column("final_margin", "INT32", "The margin that the mover really finished with"),
  POSITION_COLUMN,
];

export function schemaFor({ rules, moves }: { rules: RulesName; moves?: boolean }): Schema {
  return {
    games: GAME_COLUMNS,
    positions: [...POSITION_COLUMNS, ...moves ? MOVE_COLUMNS : [], ...rulesColumns(rules)],
  };
}

export function corpusGameRow(number: number, game: Game, last: GameState, { given = 0 }: CorpusGame): Cell[] {
  const { tags, start, moves } = game;
  const winner = winnerOf(game, last);
  const result = [...last.score, winner === "draw" ? 0 : winner];
  const openingPlies = tags.GivenMoves === undefined ? null : Number(tags.GivenMoves);
  const more = [`${start}`, given, tags.Termination ?? "", start.rules, openingPlies];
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
  const sowing = [move.pit, (flags & AT_RANDOM) > 0, move.capture, move.extraTurn];
  const label = [played.values[index] / 100, (flags & EXACT) > 0];
  const margin = marginFor(state, last, last.lead);
  const moveValues = played.moveValues ? moveCells(state, played.moveValues[index]) : [];
  const rules = rulesCells(state.rules);
  return [number, ply + 1, ...boardCells(state), ...sowing, ...label, margin, `${state}`, ...moveValues, ...rules];
}

/** The split goes by the mover's twelve pits alone, so a position is on the same side in every game and corpus. */
export function splitOf(state: GameState, testShare: number): "train" | "test" {
  return deriveSeed(...moverPits(state)) < testShare * 2 ** 32 ? "test" : "train";
}
