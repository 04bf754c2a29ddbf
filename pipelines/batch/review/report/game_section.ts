// A game in the report: its graph, its moves and its errors.
import { drawValueGraph } from "../../../../analysis/charts/value_graph.ts";
import { marked } from "../../../../analysis/figures.ts";
import { sideNames } from "../../../../analysis/names.ts";
import { endingOf } from "../../../../analysis/review/ending.ts";
import { sideSummary } from "../../../../analysis/review/players.ts";
import { errorPlies, isError, type Review } from "../../../../analysis/review/review.ts";
import { turnsOf } from "../../../../analysis/review/turns.ts";
import { GLYPHS } from "../../../../analysis/review/words.ts";
import { labelOf } from "../../../../engine/rules/sowing.ts";
import { type Content, document, drawing, type Html, markup } from "../../html.ts";
import { type CardStyle, errorCard } from "./cards.ts";

/** A game's other errors are told in words, which keeps a page small enough to send. */
const CARDS_WITH_BOARDS = 3;

export interface SectionStyle extends CardStyle {
  isOpen: boolean;
  /** Only their errors get cards. */
  player?: string;
}

/** The turning point and the worst of the others. */
function keyPlies({ moves, turningPoint }: Review, errors: number[]): number[] {
  const weight = (ply: number): number => ply === turningPoint ? Infinity : moves[ply].drop;
  return errors.toSorted((a, b) => weight(b) - weight(a)).slice(0, CARDS_WITH_BOARDS);
}

/** A row for each turn, with the number of its first move. An error leads to its card, if it has one. */
function scoreSheet({ game, moves }: Review, cardIds: Map<number, string>): Html {
  const names = sideNames(game);
  function entry(ply: number): Content {
    const move = moves[ply], label = labelOf(move.pit), id = cardIds.get(ply);
    if (!isError(move)) return ` ${label}`;
    return markup` <a class="class ${move.class}"${id && markup` href="#${id}"`}>${label}${GLYPHS[move.class]}</a>`;
  }
  let ply = 0;
  const rows = turnsOf(game).map((turn) =>
    markup`<li value="${ply + 1}"><bdi>${names[turn[0].player - 1]}</bdi><span>${turn.map(() => entry(ply++))}</span>`
  );
  return markup`<ol class="moves">${rows}</ol>`;
}

function contentsOf(review: Review, number: number, style: SectionStyle): Html {
  const { words } = style, errors = errorPlies(review, style.player);
  const cardIds = new Map(errors.map((ply) => [ply, `move-${number}-${ply + 1}`]));
  const drawn = style.isOpen ? errors : keyPlies(review, errors);
  const cards = errors.map((ply) =>
    errorCard(review, ply, style, { id: cardIds.get(ply), hasBoards: drawn.includes(ply) })
  );
  const graph = drawValueGraph(document, review, { language: words.language, width: 900 });
  return markup`<div class="scroll graph">${drawing(graph)}</div>${scoreSheet(review, cardIds)}
${cards.length > 0 ? cards : markup`<p class="empty">${words.noErrors}`}`;
}

export function gameSection(review: Review, number: number, style: SectionStyle): Html {
  const { game, moves, score, finished } = review, { words } = style;
  const { Date: date, Event: event, Result: result = "*" } = game.tags;
  const [first, second] = sideNames(game), hasMoves = moves.length > 0;
  const ending = endingOf(game, { language: words.language })?.text ?? words.unfinished;
  const sides = [sideSummary(review, 1), sideSummary(review, 2)];
  const figures = sides.map(({ accuracy, exact }) => marked(words.number(accuracy, 1), exact)).join(" – ");
  return markup`<details id="game-${number}"${style.isOpen && markup` open`}><summary>
<span class="faint">${number}</span> <b><bdi>${first}</bdi> – <bdi>${second}</bdi></b>
<span>${hasMoves ? `${score.join("–")}${finished ? "" : ` (${ending})`}` : result}</span>
<span class="faint">${hasMoves && `${words.accuracy} ${figures}`}</span>
<span class="faint">${[date, event].filter(Boolean).join(" · ")}</span></summary>
${hasMoves ? contentsOf(review, number, style) : markup`<p class="empty">${words.noMoves}`}</details>
`;
}
