import { labelOf } from "../../../../engine/rules/sowing.ts";
import { drawValueGraph } from "../../../charts/value_graph.ts";
import { lossText, marked } from "../../../figures.ts";
import { sideSummary } from "../../../review/players.ts";
import { errorPlies, MOVE_CLASSES, type Review, reviewOf } from "../../../review/review.ts";
import { lineTexts, tell, type Told } from "../../../review/telling.ts";
import { pitsSown } from "../../../review/turns.ts";
import { button, type Child, dataTable, h, row } from "../../dom.ts";
import { desk } from "../../kept/desk.ts";
import { namesIn } from "../../parts/stage.ts";
import { language, words } from "../../words/words.ts";
import { backToGame, branchNote } from "./moves_panel.ts";
import type { Study } from "./panel.ts";
import { judgedSoFar } from "./reviewer.ts";

/** An error, with the lines that its buttons show. */
interface ShownError {
  ply: number;
  told: Told;
  played: number[];
  tried: number[];
}

function shownError(review: Review, ply: number): ShownError {
  const told = tell(review, ply, language()), { played, better } = told.diagnosis;
  const before = review.game.moves.slice(0, ply);
  return { ply, told, played: [...before, ...pitsSown(played)], tried: [...before, pitsSown(better)[0]] };
}

/** The error from which the board has gone on, by its buttons or by other moves. */
function exploredError(errors: ShownError[]): ShownError | undefined {
  const { path, parting, place: { line } } = desk;
  const passed = errors.filter(({ ply }) => ply < path.length);
  return passed.find(({ played }) => `${played}` === `${line}`) ?? passed.find(({ ply }) => ply === parting);
}

function errorItem(review: Review, error: ShownError, hasLeftGame: boolean, { refresh, playOut }: Study): HTMLElement {
  const say = words();
  const { game: { moves }, turningPoint } = review;
  const { ply, told, played, tried } = error, { move, verdict } = told, names = namesIn(review.game);
  const isOnBoard = hasLeftGame || `${desk.path}` === `${moves.slice(0, ply)}`;
  const title = ply === turningPoint ? `${verdict}, ${say.turningPoint}` : verdict;
  const disc = h("span", { class: `disc p${move.player}` }, move.player);
  return h(
    "li",
    { "aria-current": isOnBoard && "true" },
    h(
      "p",
      {},
      disc,
      ` ${say.move} ${ply + 1}, `,
      h("bdi", {}, names[move.player - 1]),
      ": ",
      h("b", { class: move.class }, title),
    ),
    h("p", {}, say.lost(labelOf(move.pit), lossText(move), labelOf(move.best))),
    h("p", {}, move.explanation),
    lineTexts(told, language()).map((line) => h("p", { class: "faint" }, line)),
    row(
      button(say.showPosition, () => (desk.visit(moves, ply), refresh())),
      button(say.showRefutation, () => playOut(played, ply)),
      button(say.tryBetter, () => playOut(tried, ply)),
      hasLeftGame && backToGame(refresh, ply),
    ),
  );
}

export function reviewPanel(study: Study): Child {
  const say = words();
  const { game, line } = desk.place, judged = judgedSoFar(game), { progress } = study.reviewer;
  progress.ariaLabel = say.reviewing;
  if (game.moves.length === 0) return h("p", {}, say.nothingToReview);
  if (!judged) return [h("p", {}, say.reviewing), progress];

  const names = namesIn(game), { judgements, isFinal } = judged;
  const review = reviewOf(game.toGame(), judgements, language());
  if (isFinal) judged.classes = review.moves.map((move) => move.given ? undefined : move.class);
  const sides = ([1, 2] as const).map((side) => sideSummary(review, side));
  const errors = errorPlies(review).map((ply) => shownError(review, ply)), explored = exploredError(errors);
  const proven = review.moves.filter(({ exact }) => exact).length;
  const graph = drawValueGraph(document, review, { language: language(), width: 400, title: say.graphTitle });
  return [
    h(
      "p",
      { class: isFinal ? "faint" : "provisional" },
      say[isFinal ? "provenMoves" : "provisional"](proven, game.moves.length),
    ),
    !isFinal && progress,
    // An error has its own way back, which moves nothing above it.
    (game.lineThrough(line) || explored === undefined) && branchNote(study.refresh),
    h("div", { class: "chart" }, graph),
    dataTable(["", ...names.map((name) => h("bdi", {}, name))], [
      [say.accuracy, ...sides.map(({ accuracy, exact }) => h("b", {}, marked(accuracy?.toFixed(1) ?? "–", exact)))],
      ...MOVE_CLASSES.map((
        kind,
      ) => [say.classes[kind], ...sides.map(({ classes, exact }) => marked(`${classes[kind]}`, exact))]),
    ]),
    h("ul", { class: "errors" }, errors.map((error) => errorItem(review, error, error === explored, study))),
  ];
}
