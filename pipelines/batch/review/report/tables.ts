import { marked } from "../../../../analysis/figures.ts";
import type { PlayerSummary } from "../../../../analysis/review/players.ts";
import { MOVE_CLASSES, PHASES } from "../../../../analysis/review/review.ts";
import { type Content, type Html, markup } from "../../html.ts";
import type { ReportWords } from "./words.ts";

/** On a phone, a wide table shows each row as a block, in which each cell has its head for a label. */
export function htmlTable(heads: string[], rows: Content[][], width: "wide" | "narrow" = "wide"): Html {
  const cellOf = (cell: Content, index: number): Html => markup`<td data-label="${heads[index + 1]}">${cell}`;
  const row = ([name, ...cells]: Content[]): Html => markup`<tr><th scope="row"><bdi>${name}</bdi>${cells.map(cellOf)}`;
  const header = heads.map((head) => markup`<th>${head}`);
  return markup`<div class="scroll ${width}"><table><thead><tr>${header}<tbody>${rows.map(row)}</table></div>`;
}

/** Text on a bar that is so many percent long. */
export const onBar = (text: string, percent: number): Html =>
  markup`<span class="bar" style="--share:${Math.round(percent)}%">${text}</span>`;

export function playerTables(players: PlayerSummary[], words: ReportWords): Html {
  const { number } = words;
  const classNames = MOVE_CLASSES.map((kind) => words.classes[kind]);
  const overall = htmlTable(
    [words.player, words.accuracy, words.gameCount, words.record, words.meanLoss, ...classNames],
    players.map(({ name, accuracy, games, wins, draws, losses, meanLoss, classes, exact }) => [
      name,
      onBar(marked(number(accuracy, 1), exact), accuracy ?? 0),
      number(games),
      `${number(wins)} / ${number(draws)} / ${number(losses)}`,
      marked(number(meanLoss, 2), exact),
      ...MOVE_CLASSES.map((kind) => marked(number(classes[kind]), exact)),
    ]),
  );
  const byPhase = htmlTable(
    [words.player, ...PHASES.map((phase) => words.phases[phase]), words.commonestReason],
    players.map(({ name, accuracyByPhase, commonestReason: reason, reasons, exact }) => [
      name,
      ...PHASES.map((phase) => marked(number(accuracyByPhase[phase], 1), exact)),
      reason ? `${words.reasons[reason]} (${marked(number(reasons[reason]), exact)})` : "–",
    ]),
  );
  return markup`${overall}<h2>${words.byPhase}</h2>${byPhase}`;
}
