// What the card of a user's own labelled positions says of them.
import type { TableFormat } from "../../system/files/table_file.ts";
import { count, plural } from "../../system/terminal/format.ts";
import { type CardText, codeSpan } from "../corpus/card.ts";

export function labelCardText(
  { file, moves, format }: { file?: string; moves?: boolean; format: TableFormat },
  { positions, proven, badLines }: Record<"positions" | "proven" | "badLines", number>,
): CardText {
  const unproven = positions - proven;
  const source = file === undefined ? "The positions were given" : `The positions are those of ${codeSpan(file)}`;
  const labels = moves ? "`value`, `best` and `value1` to `value6` are" : "`value` is";
  return {
    title: "Solved Mangala positions",
    making: [
      `${source}, and keep their order and their other columns. ${labels} proven by the solver.` +
      (unproven > 0
        ? ` In ${count(unproven)} of them the time ran out: there \`exact\` is false, and \`value\` is an estimate.`
        : ""),
      ...badLines > 0 ? [`It lacks ${plural(badLines, "row")} of the input that could not be read.`] : [],
    ],
    cautions: [
      "There is no split. If the positions came from games, a split by position still shares games between its halves, " +
      "so a test position is often one move from a training one. For a stricter test, hold out whole games.",
      "A position that was given twice is here twice, and so is one that was given with the board turned round.",
      ...moves ? ["Several moves may be best, and `best` is only the first."] : [],
      ...format === "csv" ? ["Text that a spreadsheet would run as a formula has an apostrophe before it."] : [],
    ],
  };
}
