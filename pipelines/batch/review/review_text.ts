// Reviews for the terminal. They are for players, so pits have the labels 1-6.
import { lossText, marked, plural } from "../../../analysis/figures.ts";
import { scoreText } from "../../../analysis/review/ending.ts";
import { type PlayerSummary, sideSummary } from "../../../analysis/review/players.ts";
import { MOVE_CLASSES, type Review } from "../../../analysis/review/review.ts";
import { lineTexts, tell } from "../../../analysis/review/telling.ts";
import type { Language } from "../../../analysis/review/words.ts";
import { finalState } from "../../../engine/notation/game.ts";
import { labelOf } from "../../../engine/rules/sowing.ts";
import { plain } from "../../../engine/text.ts";
import { table } from "../../system/terminal/format.ts";
import { wordsIn } from "./report/words.ts";

const en = {
  review: "Review",
  game: (number: number) => `Game ${number}`,
  loss: "Loss",
  proven: (proven: number, moves: number) => `${proven} of ${moves} moves proven`,
  given: (moves: number) => `the first ${moves} given`,
  noTurningPoint: "No turning point: no move changed the result",
  worstMoments: "The worst moments:",
  key: "Loss is the mean in stones, over moves that were not forced or given. A figure with ~ is an estimate.\n" +
    "Pits are numbered 1 to 6 from each player's left.",
  long: "For a summary of each game, add --long.",
  resumed: (games: number) => `${plural(games, "game")} had already been reviewed in this folder.`,
  report: "Report",
  site: "Site",
};

const tr: typeof en = {
  review: "İnceleme",
  game: (number) => `Oyun ${number}`,
  loss: "Kayıp",
  proven: (proven, moves) => `${moves} hamleden ${proven} tanesi kanıtlı`,
  given: (moves) => `ilk ${moves} hamle hazır verildi`,
  noTurningPoint: "Dönüm noktası yok: hiçbir hamle sonucu değiştirmedi",
  worstMoments: "En kötü anlar:",
  key: "Kayıp, zorunlu ya da hazır olmayan hamlelerde kaybedilen ortalama taştır. ~ işaretli sayılar tahmindir.\n" +
    "Kuyular her oyuncunun solundan başlayarak 1'den 6'ya numaralanır.",
  long: "Her oyunun özetini görmek için --long ekleyin.",
  resumed: (games) => `${games} oyun bu klasörde daha önce incelenmişti.`,
  report: "Rapor",
  site: "Site",
};

export const TERMINAL_WORDS = { en, tr };

function qualityHeads(language: Language): string[] {
  const { accuracy, classes } = wordsIn(language);
  return [accuracy, TERMINAL_WORDS[language].loss, ...MOVE_CLASSES.map((kind) => classes[kind])];
}

function qualityCells({ accuracy, meanLoss, classes, exact }: PlayerSummary, language: Language): string[] {
  const { number } = wordsIn(language);
  const figures = [number(accuracy, 1), number(meanLoss, 2), ...MOVE_CLASSES.map((kind) => number(classes[kind]))];
  return figures.map((figure) => marked(figure, exact));
}

/** Whose move it was, and what it cost. */
function verdictText(review: Review, ply: number, language: Language): string {
  const words = wordsIn(language), { move, names, verdict } = tell(review, ply, language);
  const lost = words.lost(labelOf(move.pit), lossText(move), labelOf(move.best));
  return plain(`${words.move} ${ply + 1}, ${names[move.player - 1]}. ${verdict}. ${lost}`);
}

/** An error with its explanation and lines. */
export function errorText(review: Review, ply: number, language: Language): string {
  const details = [review.moves[ply].explanation, ...lineTexts(tell(review, ply, language), language)];
  return [verdictText(review, ply, language), ...details.map((line) => plain(`  ${line}`))].join("\n");
}

export function gameText(review: Review, heading: string, language: Language): string {
  const words = wordsIn(language), say = TERMINAL_WORDS[language];
  const { game, moves, turningPoint } = review;
  if (moves.length === 0) return plain(`${heading}: ${game.tags.Result ?? "*"}. ${words.noMoves}`);
  const proven = moves.filter(({ exact }) => exact).length;
  const given = moves.filter((move) => move.given).length;
  const facts = [scoreText(game, finalState(game), language), say.proven(proven, moves.length)];
  if (given > 0) facts.push(say.given(given));
  const sides = [sideSummary(review, 1), sideSummary(review, 2)];
  return [
    plain(`${heading}: ${facts.join(", ")}`),
    table([["", ...qualityHeads(language)], ...sides.map((side) => [side.name, ...qualityCells(side, language)])]),
    turningPoint === null
      ? say.noTurningPoint
      : `${words.turningPoint}: ${verdictText(review, turningPoint, language)}`,
  ].join("\n");
}

export function playersText(players: PlayerSummary[], language: Language): string {
  const { player, gameCount, number } = wordsIn(language);
  return table([
    [player, gameCount, ...qualityHeads(language)],
    ...players.map((summary) => [summary.name, number(summary.games), ...qualityCells(summary, language)]),
  ]);
}
