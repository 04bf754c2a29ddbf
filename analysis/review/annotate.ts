import type { Game } from "../../engine/notation/game.ts";
import { LIMITS } from "../../engine/notation/mpgn/written.ts";
import { lossText, valueText } from "../figures.ts";
import type { Review, ReviewedMove } from "./review.ts";
import { REVIEW_WORDS } from "./words.ts";

const words = REVIEW_WORDS.en;
/** Our own part of a comment, so that reviewing a reviewed game replaces it. */
const EARLIER_NOTE = / ?\[%review [^\]]*\]/g;

function noteOn(move: ReviewedMove, isTurningPoint: boolean): string {
  const kind = move.given ? "Given" : move.forced ? "Forced" : words.classes[move.class];
  const parts = [`${kind}, value ${valueText(move.value, move.exact)}`];
  if (move.loss > 0) parts.push(`loses ${lossText(move)}, best line ${move.line.join(" ")}`);
  if (move.resultChange) parts.push(words.change(move.resultChange.from, move.resultChange.to));
  if (isTurningPoint) parts.push("turning point");
  return `[%review ${parts.join(", ")}]`;
}

/** The game with a note after each move, behind any comment that was there. */
export function annotate({ game, moves, accuracy, turningPoint }: Review): Game {
  const comments = { ...game.comments };
  const tags = { ...game.tags };
  moves.forEach((move, ply) => {
    const own = (comments[ply + 1] ?? "").replace(EARLIER_NOTE, "");
    const note = noteOn(move, ply === turningPoint);
    comments[ply + 1] = own.length + note.length >= LIMITS.commentLength ? own : own ? `${own} ${note}` : note;
  });
  accuracy.forEach((value, seat) => tags[`Accuracy${seat + 1}`] = value?.toFixed(1) ?? "-");
  return { ...game, tags, comments };
}
