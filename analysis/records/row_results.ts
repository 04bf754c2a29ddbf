// What a spreadsheet's row says of its result, in any of the ways that people put it.
import { InputError, quote } from "../../engine/errors.ts";
import type { Tags } from "../../engine/notation/game.ts";
import { sideNamed } from "../../engine/notation/mpgn/account.ts";
import { usualResult } from "../../engine/notation/mpgn/tokens.ts";
import { stonesOf, verdictFor, VERDICTS, winnerByTermination } from "../../engine/notation/results.ts";
import { fold } from "../../engine/text.ts";

export const RESULT_COLUMNS = ["Result", "score1", "score2", "winner"];

const DRAW = /^(draw|tie|berabere|beraberlik|x|1⁄2|1\/2|0[.,]5)$/;
const POINTS = /^(\d\d?|½|0[.,]5)$/;
/** A game that was awarded without play. */
const FORFEITS = new Map([["+-", "1-0"], ["-+", "0-1"]]);

/** A result, a winner's name or side, a sentence such as "Ege won", or a word for a draw. */
function resultIn(text: string, tags: Tags): string {
  const winner = sideNamed(text, tags) ?? winnerByTermination({ ...tags, Termination: text });
  const result = usualResult(text) ?? (winner ? verdictFor(winner) : DRAW.test(fold(text)) && verdictFor("draw"));
  if (result) return result;
  // Some count it as a loss, and some as a draw.
  throw new InputError(`cannot read the result ${quote(text)}${text === "0" ? ": write 0-1 or ½-½" : ""}`);
}

/** A verdict, a score, or one of each. Words about how the game ended go into its `Termination`. */
export function resultsIn(cellsOf: (column: string) => string[], tags: Tags): string[] {
  // Excel is kept from taking 1-0 for a date by ="1-0".
  const stated = (column: string): string[] =>
    cellsOf(column).filter((cell) => !/^[?*-]*$/.test(cell)).map((cell) => cell.replace(/^="(.*)"$/, "$1"));
  const cells = stated("Result");
  const areTwoScores = cells.length === 2 && cells.every((cell) => POINTS.test(cell));
  const whole = (areTwoScores ? [cells.join("-")] : cells).flatMap((cell) => {
    const forfeit = FORFEITS.get(cell.replace(/[\s/:]/g, ""));
    const [, result, more] = /^([^()]+)\(([^()]+)\)$/.exec(cell) ?? [cell, forfeit ?? cell, forfeit && "forfeit"];
    if (more && !usualResult(more)) tags.Termination ??= more;
    return [result!.trim(), ...more && usualResult(more) ? [more] : []];
  });
  const winners = stated("winner").map((cell) => resultIn(cell === "0" ? "draw" : cell, tags));
  const points = [...stated("score1"), ...stated("score2")];
  if (points.length === 1) throw new InputError("only one player's score is given");
  // Beside a winner, two columns of scores are the treasuries, even if they stand at 1-0.
  const scores = points.length === 0 || (winners.length > 0 && VERDICTS.has(points.join("-")))
    ? []
    : [points.join("-")];
  const results = [...new Set([...[...scores, ...whole].map((text) => resultIn(text, tags)), ...winners])];
  const areVerdicts = results.map((result) => !stonesOf(result));
  if (new Set(areVerdicts).size < results.length) throw new InputError(`the result is both ${results.join(" and ")}`);
  return results;
}
