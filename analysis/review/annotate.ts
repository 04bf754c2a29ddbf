import { type Game, statesOf } from "../../engine/notation/game.ts";
import { LIMITS } from "../../engine/notation/mpgn/written.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { lossText, marked, valueText } from "../figures.ts";
import { sideSummary } from "./players.ts";
import { diagnose } from "./reasons.ts";
import type { Review, ReviewedMove } from "./review.ts";
import { pitsSown } from "./turns.ts";
import { REVIEW_WORDS } from "./words.ts";

const words = REVIEW_WORDS.en;
/** Our own part of a comment, so that reviewing a reviewed game replaces it. */
const EARLIER_NOTE = / ?\[%review [^\]]*\]/g;

function noteOn(move: ReviewedMove, before: GameState, isTurningPoint: boolean): string {
  // An error's lines run to the game's end, and a reader needs them only until they have made their point.
  const shown = move.reason && diagnose(before, move);
  const line = shown ? pitsSown(shown.better) : move.line;
  const kind = move.given ? "Given" : move.forced ? "Forced" : words.classes[move.class];
  const parts = [`${kind}, value ${valueText(move.value, move.exact)}`];
  if (move.loss > 0) parts.push(`loses ${lossText(move)}, best line ${line.join(" ")}`);
  if (shown && shown.played.flat().length > 1) parts.push(`refutation ${pitsSown(shown.played).slice(1).join(" ")}`);
  if (move.resultChange) parts.push(words.change(move.resultChange.from, move.resultChange.to));
  if (isTurningPoint) parts.push("turning point");
  if (move.reason) parts.push(`reason ${move.reason}: ${move.explanation}`);
  return `[%review ${parts.join(", ")}]`;
}

/** The game with a note after each move, behind any comment that was there. */
export function annotate(review: Review): Game {
  const { game, moves, turningPoint } = review;
  const comments = { ...game.comments };
  const tags = { ...game.tags };
  const states = statesOf(game);
  moves.forEach((move, ply) => {
    const own = (comments[ply + 1] ?? "").replace(EARLIER_NOTE, "");
    const note = noteOn(move, states[ply], ply === turningPoint);
    comments[ply + 1] = own.length + note.length >= LIMITS.commentLength ? own : own ? `${own} ${note}` : note;
  });
  for (const side of [1, 2] as const) {
    const { accuracy, exact } = sideSummary(review, side);
    tags[`Accuracy${side}`] = marked(accuracy?.toFixed(1) ?? "-", exact);
  }
  return { ...game, tags, comments };
}
