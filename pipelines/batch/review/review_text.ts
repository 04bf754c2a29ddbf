// Reviews for the terminal.
import { lossText } from "../../../analysis/figures.ts";
import { scoreText } from "../../../analysis/review/ending.ts";
import { type PlayerSummary, sideSummary } from "../../../analysis/review/players.ts";
import { MOVE_CLASSES, type Review } from "../../../analysis/review/review.ts";
import { lineTexts, tell } from "../../../analysis/review/telling.ts";
import { type Language, REVIEW_WORDS } from "../../../analysis/review/words.ts";
import { finalState, playerName } from "../../../engine/notation/game.ts";
import { plain } from "../../../engine/text.ts";
import { count, table } from "../../system/terminal/format.ts";
import { centistones } from "./review_tables.ts";

const words = REVIEW_WORDS.en;
const HEADS = ["Accuracy", "Loss", "Centistones", ...MOVE_CLASSES.map((kind) => words.classes[kind])];

function qualityCells({ accuracy, meanLoss, classes }: PlayerSummary): (string | number)[] {
  const figures = [accuracy?.toFixed(1), meanLoss?.toFixed(2), centistones(meanLoss)];
  return [...figures.map((figure) => figure ?? "-"), ...MOVE_CLASSES.map((kind) => count(classes[kind]))];
}

type Label = (pit: number) => number;

const bySlot: Label = (pit) => pit;

function turningText({ game, moves }: Review, ply: number, label: Label): string {
  const move = moves[ply], { resultChange: change } = move;
  return plain(
    `move ${ply + 1}, ${playerName(game, move.player)} sowed ${label(move.pit)} instead of ${label(move.best)} ` +
      `and lost ${lossText(move)} stones${change ? ` (${words.change(change.from, change.to)})` : ""}`,
  );
}

/** An error with its explanation and lines. `label` numbers the pits. */
export function errorText(review: Review, ply: number, language: Language, label: Label = bySlot): string {
  const say = REVIEW_WORDS[language];
  const told = tell(review, ply, language), { move, names, verdict } = told;
  const lost = say.lost(label(move.pit), lossText(move), label(move.best));
  return [
    `${say.move} ${ply + 1}, ${names[move.player - 1]}. ${verdict}. ${lost}`,
    `  ${move.explanation}`,
    ...lineTexts(told, language, label).map((line) => `  ${line}`),
  ].map(plain).join("\n");
}

export function gameText(review: Review, heading: string, label: Label = bySlot): string {
  const { game, moves, turningPoint } = review;
  if (moves.length === 0) return plain(`${heading}: ${game.tags.Result ?? "*"}, with no moves recorded`);
  const proven = moves.filter(({ exact }) => exact).length;
  const sides = ([1, 2] as const).map((side) => sideSummary(review, side));
  const ending = scoreText(game, finalState(game));
  const given = moves.filter((move) => move.given).length;
  const opening = given > 0 ? `, the first ${given} given` : "";
  return [
    plain(`${heading}: ${ending}, ${proven} of ${moves.length} moves proven${opening}`),
    table([["", ...HEADS], ...sides.map((side) => [side.name, ...qualityCells(side)])]),
    turningPoint === null
      ? "No turning point: no move changed the result"
      : `Turning point: ${turningText(review, turningPoint, label)}`,
  ].join("\n");
}

export function playersText(players: PlayerSummary[]): string {
  return table([
    ["Player", "Games", ...HEADS],
    ...players.map((player) => [player.name, count(player.games), ...qualityCells(player)]),
  ]);
}
