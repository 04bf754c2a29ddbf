// The parts of the HTML report.
import { drawBoard } from "../../../../analysis/charts/board.ts";
import { drawValueGraph } from "../../../../analysis/charts/value_graph.ts";
import { sidesOf } from "../../../../analysis/names.ts";
import type { PlayerSummary } from "../../../../analysis/review/players.ts";
import { isError, MOVE_CLASSES, PHASES, type Review } from "../../../../analysis/review/review.ts";
import { playerName } from "../../../../engine/notation/game.ts";
import { labelOf, ownerOf } from "../../../../engine/rules/sowing.ts";
import { document } from "../../../system/document.ts";
import { type Content, Html, markup } from "./html.ts";
import type { ReportWords } from "./words.ts";

const BOARDS_PER_GAME = 3;

function table(heads: Content[], rows: Content[][]): Html {
  const row = ([name, ...cells]: Content[]): Html =>
    markup`<tr><th scope="row"><bdi>${name}</bdi>${cells.map((cell) => markup`<td>${cell}`)}`;
  const header = heads.map((head) => markup`<th>${head}`);
  return markup`<div class="scroll"><table><thead><tr>${header}<tbody>${rows.map(row)}</table></div>`;
}

export function playerTables(players: PlayerSummary[], words: ReportWords): Html {
  const { number } = words;
  const classNames = MOVE_CLASSES.map((kind) => words.classes[kind]);
  const overall = table(
    [words.player, words.accuracy, words.games, words.record, words.meanLoss, ...classNames],
    players.map(({ name, accuracy, games, wins, draws, losses, meanLoss, classes }) => [
      name,
      markup`<span class="bar" style="--share:${accuracy ?? 0}%">${number(accuracy, 1)}</span>`,
      number(games),
      `${number(wins)} / ${number(draws)} / ${number(losses)}`,
      number(meanLoss, 2),
      ...MOVE_CLASSES.map((kind) => number(classes[kind])),
    ]),
  );
  const byPhase = table(
    [words.player, ...PHASES.map((phase) => words.phases[phase]), words.commonestMiss],
    players.map(({ name, accuracyByPhase, commonestMiss, misses }) => [
      name,
      ...PHASES.map((phase) => number(accuracyByPhase[phase], 1)),
      commonestMiss ? `${words.misses[commonestMiss]} (${number(misses[commonestMiss])})` : "–",
    ]),
  );
  return markup`<h2>${words.players}</h2>${overall}<h2>${words.byPhase}</h2>${byPhase}`;
}

/** The turning point and the worst errors of the given sides, in the order they were played. */
function keyPlies({ moves, turningPoint }: Review, sides: number[]): number[] {
  const weight = (ply: number): number => ply === turningPoint ? Infinity : moves[ply].drop;
  const errors = moves.flatMap((move, ply) => isError(move) && sides.includes(move.player) ? [ply] : []);
  return errors.sort((a, b) => weight(b) - weight(a)).slice(0, BOARDS_PER_GAME).sort((a, b) => a - b);
}

function mistakeFigure({ game, moves, turningPoint }: Review, ply: number, words: ReportWords): Html {
  const { pit, best, line, loss, exact, resultChange, player, class: kind, miss } = moves[ply];
  const names = [playerName(game, 1), playerName(game, 2)];
  const before = game.start.after(...game.moves.slice(0, ply));
  const board = drawBoard(document, before, { pitNumbers: "label", better: best, played: pit, names });
  const change = resultChange && `: ${words.change(resultChange.from, resultChange.to)}`;
  const steps = line.map((step) => ownerOf(step) === player ? markup` <b>${labelOf(step)}</b>` : ` (${labelOf(step)})`);
  return markup`<figure>${new Html(board.outerHTML)}<figcaption>
<p><b>${words.move} ${ply + 1}, <bdi>${names[player - 1]}</bdi></b>
<span class="class ${kind}">${words.classes[kind]}${change}</span>
${ply === turningPoint && markup`<span class="class">${words.turningPoint}</span>`}
<p>${words.lost(labelOf(pit), exact ? words.number(loss) : `~${words.number(loss, 1)}`, labelOf(best))}
<p class="faint">${words.line}:${steps} · ${miss && words.misses[miss]}</figcaption></figure>`;
}

export function gameSection(review: Review, number: number, words: ReportWords, open: boolean, player?: string): Html {
  const { game, score, finished, accuracy } = review;
  const { Date: date, Event: event } = game.tags;
  const figures = keyPlies(review, sidesOf(game, player)).map((ply) => mistakeFigure(review, ply, words));
  const graph = drawValueGraph(document, review, { language: words.language, width: 900 });
  return markup`<details id="game-${number}"${open && markup` open`}><summary>
<span class="faint">${number}</span> <b><bdi>${playerName(game, 1)}</bdi> – <bdi>${playerName(game, 2)}</bdi></b>
<span>${score.join("–")}${!finished && ` (${words.unfinished})`}</span>
<span class="faint">${words.accuracy} ${accuracy.map((value) => words.number(value, 1)).join(" – ")}</span>
<span class="faint">${[date, event].filter(Boolean).join(" · ")}</span></summary>
<div class="scroll graph">${new Html(graph.outerHTML)}</div>
<div class="figures">${figures.length > 0 ? figures : markup`<p>${words.noErrors}`}</div></details>
`;
}
