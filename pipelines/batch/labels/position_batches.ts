// A table's rows, put aside in batches that are each a job. So any number can be checked before the work begins.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { deserialize, serialize } from "node:v8";
import { InputError } from "../../../engine/errors.ts";
import { finalState } from "../../../engine/notation/game.ts";
import { deriveSeed } from "../../../engine/random.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import type { ListedPosition } from "../../archives/position_entry.ts";
import { TemporaryLines } from "../../system/files/lines.ts";
import { BOARD_COLUMNS, boardCells } from "../datasets/position_columns.ts";
import { OwnColumns, type PositionBatch } from "./label_table.ts";

/** Batches are the questions in journals, so this stays as it is if the default tablebase grows. */
const LOOKED_UP_STONES = 23;
/** The share of a job that a position is: a job has some 2,000 from the tablebase, or a few from the opening. */
const shareOfJob = ({ stonesInPlay }: GameState): number => 1.3 ** Math.max(stonesInPlay - LOOKED_UP_STONES, 0) / 2000;
const MOST_WORK = 4;

const BOARD_PLACES = new Map(BOARD_COLUMNS.map(({ name }, place) => [name, place]));

export class PositionBatches implements Disposable, Iterable<PositionBatch> {
  readonly own = new OwnColumns();
  rules?: RulesName;
  size = 0;
  mostStones = 0;
  readonly #lines = new TemporaryLines();
  readonly #hash = createHash("sha256");
  #open: PositionBatch = { positions: [], fields: [] };
  #work = 0;

  add(listed: ListedPosition): void {
    const state = finalState(listed);
    const position = `${state}`;
    const { rules } = state;
    this.rules ??= rules;
    if (rules !== this.rules) {
      throw new InputError(
        `${listed.place}: this position is for ${rules}, and those above for ${this.rules}: a dataset has one rule set`,
      );
    }
    const board = boardCells(state);
    const known = (name: string): unknown =>
      name === "position" ? position : name === "rules" ? rules : board[BOARD_PLACES.get(name)!];
    if (listed.row) this.own.add(listed.row, known);
    this.size++;
    this.mostStones = Math.max(this.mostStones, state.stonesInPlay);
    this.#open.positions.push(position);
    this.#open.fields.push(listed.row?.fields ?? []);
    // The position itself decides whether a batch ends there, so that adding or mending a row changes only its own job.
    const endsBatch = deriveSeed(...state.pits) < shareOfJob(state) * 2 ** 32;
    this.#work += shareOfJob(state);
    if (endsBatch || this.#work >= MOST_WORK) this.endBatch();
  }

  endBatch(): void {
    if (this.#open.positions.length === 0) return;
    this.#hash.update(this.#open.positions.join(" "));
    // JSON would lose the types of long numbers and of bytes.
    this.#lines.add(serialize(this.#open).toString("base64"));
    this.#open = { positions: [], fields: [] };
    this.#work = 0;
  }

  /** A hash of the positions alone. */
  digest(): string {
    return this.#hash.copy().digest("hex").slice(0, 16);
  }

  *[Symbol.iterator](): Generator<PositionBatch> {
    for (const line of this.#lines) yield deserialize(Buffer.from(line, "base64"));
  }

  [Symbol.dispose](): void {
    this.#lines[Symbol.dispose]();
  }
}
