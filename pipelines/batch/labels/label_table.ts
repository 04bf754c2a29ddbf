// The rows of labelled positions: our columns, and then the user's.
import type { SchemaElement } from "hyparquet";
import { parsePosition } from "../../../engine/notation/position.ts";
import { rounded } from "../../../engine/numbers.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import type { Label } from "../../../engine/search/labelling.ts";
import type { Column, TableFormat } from "../../system/files/table_file.ts";
import {
  BOARD_COLUMNS,
  boardCells,
  MOVE_COLUMNS,
  moveCells,
  POSITION_COLUMN,
  rulesColumns,
  VALUE_COLUMNS,
} from "../corpus/position_columns.ts";
import type { KeptColumn, OwnColumns } from "./own_columns.ts";
import type { PositionBatch } from "./position_batches.ts";

export class LabelTable {
  readonly columns: Column[];
  readonly #kept: KeptColumn[];

  /** `stored` has the input's schema, if it is Parquet. */
  constructor(
    private readonly own: OwnColumns,
    private readonly layout: { rules: RulesName; format: TableFormat; moves?: boolean; rows: number },
    stored?: Map<string, SchemaElement[]>,
  ) {
    const { rules, moves } = layout;
    const ours = [
      POSITION_COLUMN,
      ...BOARD_COLUMNS,
      ...VALUE_COLUMNS,
      ...moves ? MOVE_COLUMNS : [],
      ...rulesColumns(rules),
    ];
    this.#kept = own.columns(ours, layout.rows, stored);
    this.columns = [...ours, ...this.#kept];
  }

  get renamed(): string[] {
    return this.#kept.filter(({ name, source }) => name !== source).map(({ name }) => name);
  }

  rowsOf({ positions, fields }: PositionBatch, labels: Label[]): unknown[][] {
    const { rules, format, moves } = this.layout;
    const rulesCells = rulesColumns(rules).map(() => rules);
    return positions.map((position, index) => {
      const state = parsePosition(position, rules), label = labels[index];
      const values = [rounded(label.value, 2), label.exact, ...moves ? moveCells(state, label.moves) : []];
      return [
        position,
        ...boardCells(state),
        ...values,
        ...rulesCells,
        ...this.own.cells(fields[index], this.#kept, format),
      ];
    });
  }
}
