// The positions that `analyze` and `solve` are asked about.
import { type Checked, listOf } from "../../../engine/checks.ts";
import type { Line } from "../../../engine/notation/game.ts";
import { lineOf, POSITION, type Position } from "../../../engine/notation/position.ts";
import { STONES } from "../../../engine/rules/game_state.ts";
import { RULES } from "../../../engine/rules/rule_sets.ts";
import { MOST_LIST_BYTES, parsePositionList } from "../../archives/position_list.ts";
import { ENGINE_OPTIONS, TABLE, THREADS } from "../../host/open_engine.ts";
import { PATH } from "../../system/files/errors.ts";
import { ENCODING, readText, sourceName } from "../../system/files/text.ts";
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

/** Reads them all before any work starts. With none given, it is the start. A file's bad lines are reported. */
export async function readPositions(
  positions: Position | Iterable<Position>,
  settings: Checked<typeof POSITION_OPTIONS>,
): Promise<{ lines: Line[]; badLines: number }> {
  const list = listOf(POSITION).read("the positions", positions);
  const { rules, stones, encoding, file = list.includes("-") ? "-" : undefined } = settings;
  const given = list.filter((position) => position !== "-").map((position) => lineOf(position, rules, stones));
  if (file === undefined) return { lines: given.length > 0 ? given : [lineOf("start", rules, stones)], badLines: 0 };
  const text = await readText(file, MOST_LIST_BYTES, encoding);
  let badLines = 0;
  const listed = await parsePositionList(text, sourceName(file), { rules, stones }, (message) => {
    badLines++;
    note(message);
  });
  return { lines: [...given, ...listed], badLines };
}
