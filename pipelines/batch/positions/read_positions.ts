// The positions that `analyze` and `solve` are asked about.
import { type Checked, listOf } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import type { Line } from "../../../engine/notation/game.ts";
import { lineOf, POSITION, type Position } from "../../../engine/notation/position.ts";
import { STONES } from "../../../engine/rules/game_state.ts";
import { RULES } from "../../../engine/rules/rule_sets.ts";
import { type ListedPosition, positionsInFile } from "../../archives/position_list.ts";
import type { ParquetTimes } from "../../archives/position_parquet.ts";
import { ENGINE_OPTIONS, TABLE, THREADS } from "../../host/open_engine.ts";
import { PATH } from "../../system/files/errors.ts";
import { ENCODING } from "../../system/files/text.ts";
import { count } from "../../system/terminal/format.ts";
import { note } from "../../system/terminal/output.ts";

/** What `analyze` and `solve` both take. */
export const POSITION_OPTIONS = {
  /** Without it, a line of a file may name its own. */
  rules: RULES,
  stones: STONES,
  file: PATH,
  encoding: ENCODING,
  table: TABLE,
  threads: THREADS,
  net: PATH,
  book: ENGINE_OPTIONS.book,
};

/** The positions that were given, and then the file's, in batches. With neither, it is the start. */
export class PositionSource implements AsyncIterable<ListedPosition[]> {
  /** Of the file. Each is reported on stderr, and skipped. */
  badLines = 0;
  readonly file?: string;
  readonly #given: ListedPosition[];

  constructor(
    positions: Position | Iterable<Position>,
    private readonly settings: Checked<typeof POSITION_OPTIONS> & { times?: ParquetTimes },
  ) {
    const list = listOf(POSITION).read("the positions", positions);
    this.file = settings.file ?? (list.includes("-") ? "-" : undefined);
    const given = list.length > 0 || this.file !== undefined ? list.filter((position) => position !== "-") : ["start"];
    this.#given = given.map((position, index) => (
      { ...lineOf(position, settings.rules, settings.stones), place: `position ${index + 1}` }
    ));
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<ListedPosition[]> {
    yield this.#given;
    if (this.file === undefined) return;
    const { rules, stones, encoding, times } = this.settings;
    yield* positionsInFile(this.file, { rules, stones, encoding, times }, (message) => {
      this.badLines++;
      note(message);
    });
  }
}

/** They take about 2 GB. */
const MOST_HELD = 5_000_000;

/** Reads them all before any work starts. */
export async function readPositions(
  positions: Position | Iterable<Position>,
  settings: Checked<typeof POSITION_OPTIONS>,
): Promise<{ lines: Line[]; badLines: number }> {
  const source = new PositionSource(positions, settings);
  const lines: Line[] = [];
  for await (const batch of source) {
    for (const { start, moves } of batch) lines.push({ start, moves });
    if (lines.length > MOST_HELD) {
      throw new InputError(`there are over ${count(MOST_HELD)} positions: only solve --out takes any number`);
    }
  }
  return { lines, badLines: source.badLines };
}
