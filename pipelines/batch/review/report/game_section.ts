// A game in the report: its graph, its moves and its errors.
import { drawValueGraph } from "../../../../analysis/charts/value_graph.ts";
import { marked } from "../../../../analysis/figures.ts";
import { sideNames, sidesOf } from "../../../../analysis/names.ts";
import { endingOf } from "../../../../analysis/review/ending.ts";
import { sideSummary } from "../../../../analysis/review/players.ts";
import { errorPlies, type Review } from "../../../../analysis/review/review.ts";
import { turnsOf } from "../../../../analysis/review/turns.ts";
import { GLYPHS } from "../../../../analysis/review/words.ts";
import { studyRoute } from "../../../../analysis/study_route.ts";
import { labelOf } from "../../../../engine/rules/sowing.ts";
import { type Content, document, drawing, type Html, markup } from "../../html.ts";
import { type CardStyle, errorCard, viewerLink } from "./cards.ts";
import type { ReportWords } from "./words.ts";

/** A game's other errors are told in words, which keeps a page small enough to send. */
const CARDS_WITH_BOARDS = 3;

export interface SectionStyle extends CardStyle {
  isOpen: boolean;
}

/** The turning point and the worst of the others. */
function keyPlies({ moves, turningPoint }: Review, errors: number[]): number[] {
  const weight = (ply: number): number => ply === turningPoint ? Infinity : moves[ply].drop;
  return errors.toSorted((a, b) => weight(b) - weight(a)).slice(0, CARDS_WITH_BOARDS);
}

/** A row for each turn, with the number of its first move. An error that has a card leads to it. */
function scoreSheet({ game, moves }: Review, cardIds: Map<number, string>): Html {
  const names = sideNames(game);
  function entry(ply: number): Content {
    const move = moves[ply], label = labelOf(move.pit), id = cardIds.get(ply);
    if (!id) return ` ${label}`;
    return markup` <a class="class ${move.class}" href="#${id}">${label}${GLYPHS[move.class]}</a>`;
  }
  let ply = 0;
  const rows = turnsOf(game).map((turn) =>
    markup`<li value="${ply + 1}"><bdi>${names[turn[0].player - 1]}</bdi><span>${turn.map(() => entry(ply++))}</span>`
  );
  return markup`<ol class="moves">${rows}</ol>`;
}

/** With `hasAllBoards`, every error has them. */
export function gameContents(review: Review, number: number, style: CardStyle, hasAllBoards = false): Html {
  const { words, player } = style, { start, moves } = review.game, errors = errorPlies(review, player);
  if (moves.length === 0) return markup`<p class="empty">${words.noMoves}`;
  const cardIds = new Map(errors.map((ply) => [ply, `move-${number}-${ply + 1}`]));
  const drawn = hasAllBoards ? errors : keyPlies(review, errors);
  const cards = errors.map((ply) =>
    errorCard(review, ply, style, { id: cardIds.get(ply), hasBoards: drawn.includes(ply) })
  );
  const graph = drawValueGraph(document, review, { language: words.language, width: 480, player });
  const link = viewerLink(studyRoute(start, moves), words.openInViewer, style);
  return markup`<div class="graph">${drawing(graph)}</div>${scoreSheet(review, cardIds)}
${link && markup`<p class="empty">${link}`}${cards.length > 0 ? cards : markup`<p class="empty">${words.noErrors}`}`;
}

/** The treasuries, and how the game ended if they did not decide it. A game with no moves has only its result. */
export function shortResult({ game, moves, score, finished }: Review, words: ReportWords): string {
  if (moves.length === 0) return (game.tags.Result ?? "*").replace("-", "–");
  const ending = endingOf(game, { language: words.language })?.text ?? words.unfinished;
  return `${score.join("–")}${finished ? "" : ` (${ending})`}`;
}

/** Both sides', or one player's. */
export function accuracyText(review: Review, { words, player }: CardStyle): string {
  const summaries = sidesOf(review.game, player).map((side) => sideSummary(review, side));
  return summaries.map(({ accuracy, exact }) => marked(words.number(accuracy, 1), exact)).join(" – ");
}

export function gameSection(review: Review, number: number, style: SectionStyle): Html {
  const { game, moves } = review, { words, isOpen } = style;
  const { Date: date, Event: event } = game.tags;
  const [first, second] = sideNames(game);
  return markup`<details id="game-${number}"${isOpen && markup` open`}><summary>
<span class="faint">${number}</span> <b><bdi>${first}</bdi> – <bdi>${second}</bdi></b>
<span>${shortResult(review, words)}</span>
<span class="faint">${moves.length > 0 && `${words.accuracy} ${accuracyText(review, style)}`}</span>
<span class="faint">${[date, event].filter(Boolean).join(" · ")}</span></summary>
${gameContents(review, number, style, isOpen)}</details>
`;
}
