// The columns that a corpus shares with a table of the user's own positions.
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { firstPitOf, labelOf, pitsOf, type Side } from "../../../engine/rules/sowing.ts";
import type { PitValues } from "../../../engine/search/labelling.ts";
import type { Cell } from "../../system/files/csv.ts";
import type { Column } from "../../system/files/table_file.ts";

export const column = (name: string, type: Column["type"], description: string): Column => (
  { name, type, description }
);

const slotColumns = (side: Side): Column[] => [
  ...pitsOf(side).map((pit) => column(`pit${pit}`, "INT32", `Stones in slot ${pit} before the move`)),
  column(`treasury${side}`, "INT32", `P${side}'s treasury before the move`),
];

export const BOARD_COLUMNS: Column[] = [
  ...slotColumns(1),
  ...slotColumns(2),
  column("stones", "INT32", "Stones in play"),
  column("side", "INT32", "The player to move, 1 or 2"),
];

export const boardCells = (state: GameState): Cell[] => [...state.pits, state.stonesInPlay, state.player];

export const VALUE_COLUMNS: Column[] = [
  column("value", "DOUBLE", "The mover's final margin with best play, by the labelling engine"),
  column("exact", "BOOLEAN", "Whether the value is proven"),
];

export const POSITION_COLUMN = column("position", "STRING", "P1's pits and treasury, P2's, and the player to move");

export const MOVE_COLUMNS: Column[] = [
  column("best", "INT32", "The slot of a proven best move: the lowest, where several are as good"),
  ...pitsOf(1).map(labelOf).map((label) =>
    column(
      `value${label}`,
      "INT32",
      `The mover's proven final margin after sowing their pit ${label}; empty if illegal`,
    )
  ),
].map((column) => ({ ...column, nullable: true }));

export function moveCells({ player }: GameState, values: PitValues = Array(6).fill(null)): Cell[] {
  const index = values.indexOf(Math.max(...values.filter((value) => value !== null)));
  return [index < 0 ? null : firstPitOf(player) + index, ...values];
}

/** A table names any rules but the default, so that `--file` reads it back under them. */
export const rulesColumns = (rules: RulesName): Column[] =>
  rules === "mangala" ? [] : [column("rules", "STRING", "The rules that the values hold under")];

export const rulesCells = (rules: RulesName): Cell[] => rules === "mangala" ? [] : [rules];
