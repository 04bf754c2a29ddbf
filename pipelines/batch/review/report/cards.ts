// An error as a card: what it cost and why, on boards that are seen from the player's side.
import type { BoardOptions } from "../../../../analysis/charts/board.ts";
import type { Review } from "../../../../analysis/review/review.ts";
import { MOST_TURNS_TOLD, tell, type Told } from "../../../../analysis/review/telling.ts";
import { endsGame, pitsSown, type WholeTurn } from "../../../../analysis/review/turns.ts";
import { studyRoute } from "../../../../analysis/study_route.ts";
import type { GameState } from "../../../../engine/rules/game_state.ts";
import { labelOf, opponentOf } from "../../../../engine/rules/sowing.ts";
import { boardMarkup, type Content, type Html, markup, turnsMarkup } from "../../html.ts";
import type { ReportWords } from "./words.ts";

export interface CardStyle {
  words: ReportWords;
  /** The viewer's address. Without one there are no links. */
  viewer?: string;
  /** Whose page it is. It shows only their errors, and no card names their opponent. */
  player?: string;
}

function boardOf({ move, names }: Told, state: GameState, options: BoardOptions): Html {
  return boardMarkup(state, { pitNumbers: "label", names, near: move.player, ...options });
}

export function viewerLink(route: string, text: string, { viewer }: CardStyle): Content {
  return viewer && markup`<a class="open" href="${viewer}#${route}">${text}</a>`;
}

function linkOf({ before, move }: Told, turns: WholeTurn[], text: string, style: CardStyle): Content {
  return viewerLink(studyRoute(before, pitsSown(turns), move.player), text, style);
}

/** Where a line leads, with what it brought each treasury. A race stops a move short, while its stones can be seen. */
function lastBoardOf(told: Told, turns: WholeTurn[]): Html {
  const moves = turns.flat(), { pits } = moves.at(-1)!.state;
  const { reason, played, better } = told.diagnosis;
  const stopsShort = reason === "race" && [played, better].every((line) => endsGame(line) && line.flat().length > 1);
  const noteOn = (slot: number): string => stopsShort ? `→ ${pits[slot]}` : `+${pits[slot] - told.before.pits[slot]}`;
  return boardOf(told, moves.at(stopsShort ? -2 : -1)!.state, { notes: { 6: noteOn(6), 13: noteOn(13) } });
}

function outcomeOf(told: Told, turns: WholeTurn[], hasBoard: boolean, style: CardStyle): Html {
  const { words } = style, isBetter = turns === told.diagnosis.better;
  const title = markup`<b>${isBetter ? "✓" : "✗"} ${words.afterPit(labelOf(turns[0][0].pit), isBetter)}</b>`;
  const line = turnsMarkup(turns, told.names);
  if (!hasBoard) return markup`<p class="line">${title} – ${line}`;
  const later = turns.length > MOST_TURNS_TOLD && markup`<i>${words.later(Math.ceil(turns.length / 2))}</i>`;
  return markup`<div><p>${title}</p>${lastBoardOf(told, turns)}
<p class="line">${line} ${later} ${linkOf(told, turns, words.stepThrough, style)}</div>`;
}

/** `heading` replaces the move's number and player. */
export function errorCard(
  review: Review,
  ply: number,
  style: CardStyle,
  { id, heading, hasBoards = true }: { id?: string; heading?: Content; hasBoards?: boolean },
): Html {
  const { words } = style;
  const told = tell(review, ply, words.language);
  if (style.player !== undefined) told.names[opponentOf(told.move.player) - 1] = words.page.opponent;
  const { move, before, names, verdict, diagnosis } = told, { pit, best, loss, exact } = move;
  const link = linkOf(told, [], words.openInViewer, style);
  const outcomes = [diagnosis.played, diagnosis.better].map((turns) => outcomeOf(told, turns, hasBoards, style));
  const position = hasBoards &&
    markup`<div><p><b>${words.beforeMove}</b></p>${boardOf(told, before, { better: best, played: pit })}
<p class="line">${link}</div>`;
  return markup`<figure${id && markup` id="${id}"`}><figcaption>
<p>${heading ?? markup`<b>${words.move} ${ply + 1}, <bdi>${names[move.player - 1]}</bdi></b>`}
<span class="class ${move.class}">${verdict}</span> <span class="class">${words.reasons[diagnosis.reason]}</span>
${!heading && ply === review.turningPoint && markup`<span class="class">${words.turningPoint}</span>`} ${
    !hasBoards && link
  }
<p>${words.lost(labelOf(pit), exact ? words.number(loss) : `~${words.number(loss, 1)}`, labelOf(best))}
${move.explanation}</figcaption>${
    hasBoards ? markup`<div class="boards">${position}${outcomes}</div>` : outcomes
  }</figure>`;
}
