// The rows of labelled positions: our columns, and then the user's own, in types that hold all their cells.
import type { SchemaElement } from "hyparquet";
import { parsePosition } from "../../../engine/notation/position.ts";
import { rounded } from "../../../engine/numbers.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import type { Label } from "../../../engine/search/labelling.ts";
import type { Field, OwnRow } from "../../archives/position_entry.ts";
import { isDecimal } from "../../system/files/parquet_cells.ts";
import type { Column, TableFormat } from "../../system/files/table_file.ts";
import {
  BOARD_COLUMNS,
  boardCells,
  MOVE_COLUMNS,
  moveCells,
  POSITION_COLUMN,
  rulesCells,
  rulesColumns,
  VALUE_COLUMNS,
} from "../datasets/position_columns.ts";

/** A `WHOLE` number is too large for an INT32, but unlike other INT64s it fits a DOUBLE too. */
type CellType = Column["type"] | "WHOLE";

const fitsInt64 = (number: bigint): boolean => BigInt.asIntN(64, number) === number;

/** Undefined for an empty cell, which fits any. */
function typeOfValue(value: unknown): CellType | undefined {
  if (value === null || value === undefined) return undefined;
  if (typeof value === "bigint") return fitsInt64(value) ? "INT64" : "JSON";
  if (typeof value === "number") {
    return (value | 0) === value ? "INT32" : Number.isSafeInteger(value) ? "WHOLE" : "DOUBLE";
  }
  return typeof value === "string" ? "STRING" : typeof value === "boolean" ? "BOOLEAN" : "JSON";
}

/** A cell is a number only if it is written as JavaScript or Python would, so that 007 and round 1.10 stay as they are. */
function valueOfText(text: string): unknown {
  if (text === "") return null;
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  if (/^-?[1-9]\d{15,}$/.test(text)) return fitsInt64(BigInt(text)) ? BigInt(text) : text;
  const number = Number(text);
  const isPythons = /^-?(\d(\.\d+)?e[-+]\d\d|0\.0|[1-9]\d{0,14}\.0)$/.test(text);
  return Number.isFinite(number) && (`${number}` === text || isPythons) ? number : text;
}

function typeOfText(text: string): CellType | undefined {
  const value = valueOfText(text);
  return typeof value === "number" && /[.e]/.test(text) ? "DOUBLE" : typeOfValue(value);
}

function commonType(types: Set<CellType>, from: OwnRow["from"]): Column["type"] {
  const areAmong = (...some: CellType[]): boolean => types.isSubsetOf(new Set(some));
  if (areAmong("STRING")) return "STRING";
  if (areAmong("BOOLEAN")) return "BOOLEAN";
  if (areAmong("INT32")) return "INT32";
  if (areAmong("INT32", "WHOLE", "INT64")) return "INT64";
  if (areAmong("INT32", "WHOLE", "DOUBLE")) return "DOUBLE";
  return from === "text" ? "STRING" : "JSON";
}

function writable(element: SchemaElement, index: number): SchemaElement {
  // Any row may lack the column.
  if (index === 0 && element.repetition_type === "REQUIRED") element = { ...element, repetition_type: "OPTIONAL" };
  // The writer spoils this annotation, and `converted_type` says the same.
  if (element.logical_type?.type === "INTEGER") return { ...element, logical_type: undefined };
  // It would quote JSON that is already text, and `logical_type` still names it.
  if (element.converted_type === "JSON") return { ...element, converted_type: "UTF8" };
  // It cannot write Spark's old timestamps at all.
  if (element.type !== "INT96") return element;
  return { ...element, type: "INT64", logical_type: { type: "TIMESTAMP", unit: "NANOS", isAdjustedToUTC: false } };
}

interface KeptColumn extends Column {
  /** Its name in the input. */
  source: string;
}

export interface PositionBatch {
  positions: string[];
  /** The user's own, for each position. */
  fields: Field[][];
}

export class OwnColumns {
  readonly #types = new Map<string, Set<CellType>>();
  /** Those that in some row say anything but what the position itself does. */
  readonly #informative = new Set<string>();
  /** How many rows have a value in each. */
  readonly #filled = new Map<string, number>();
  #from: OwnRow["from"] = "text";

  /** `known` gives what our own column of that name says of the position, if there is one. */
  add({ from, fields }: OwnRow, known: (name: string) => unknown): void {
    this.#from = from;
    for (const [name, cell] of fields) {
      const types = this.#types.getOrInsertComputed(name, () => new Set());
      const type = from === "text" ? typeOfText(cell as string) : typeOfValue(cell);
      if (type) {
        types.add(type);
        this.#filled.set(name, (this.#filled.get(name) ?? 0) + 1);
      }
      if (this.#informative.has(name)) continue;
      const ours = known(name.toLowerCase());
      if (ours === undefined || `${ours}` !== `${cell}`.replace(/\.0$/, "")) this.#informative.add(name);
    }
  }

  /**
   * One whose name is taken, in any letter case, becomes `input_NAME`: DuckDB and Spark cannot tell such names apart.
   * `stored` has their schemas, if they came from Parquet.
   */
  columns(ours: Column[], rows: number, stored = new Map<string, SchemaElement[]>()): KeptColumn[] {
    const taken = new Set(ours.map(({ name }) => name));
    const sources = new Set(this.#types.keys().map((name) => name.toLowerCase()));
    const kept = [...this.#types].filter(([name]) => this.#informative.has(name) || !taken.has(name.toLowerCase()));
    return kept.map(([source, types]) => {
      let name = source;
      while (taken.has(name.toLowerCase()) || (name !== source && sources.has(name.toLowerCase()))) {
        name = `input_${name}`;
      }
      taken.add(name.toLowerCase());
      const elements = stored.get(source);
      const isFloat = /FLOAT|DOUBLE/.test(elements?.[0].type ?? "");
      const type = isFloat ? "DOUBLE" : elements && isDecimal(elements[0]) ? "DECIMAL" : commonType(types, this.#from);
      return {
        name,
        type,
        nullable: true,
        filled: this.#filled.get(source) === rows,
        description: "From the input",
        source,
        elements: elements?.map(writable),
      };
    });
  }

  cells(fields: Field[], columns: KeptColumn[], format: TableFormat): unknown[] {
    const cells = new Map(fields);
    return columns.map(({ source, type, elements }) => {
      let cell: unknown = cells.get(source) ?? null;
      if (this.#from === "text" && cell !== null && format !== "csv" && type !== "STRING") {
        cell = valueOfText(cell as string);
      }
      return type === "INT64" && cell !== null && format === "parquet" && !elements ? BigInt(cell as number) : cell;
    });
  }
}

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
    return positions.map((position, index) => {
      const state = parsePosition(position, rules);
      const label = labels[index];
      const values = [rounded(label.value, 2), label.exact, ...moves ? moveCells(state, label.moves) : []];
      return [
        position,
        ...boardCells(state),
        ...values,
        ...rulesCells(rules),
        ...this.own.cells(fields[index], this.#kept, format),
      ];
    });
  }
}
