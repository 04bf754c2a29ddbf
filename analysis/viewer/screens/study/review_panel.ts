import type { Game } from "../../../../engine/notation/game.ts";
import { labelOf } from "../../../../engine/rules/sowing.ts";
import { drawValueGraph } from "../../../charts/value_graph.ts";
import { lossText } from "../../../figures.ts";
import { explanationOf } from "../../../review/explanation.ts";
import { sideSummary } from "../../../review/players.ts";
import { errorPlies, MOVE_CLASSES, type Review, reviewOf } from "../../../review/review.ts";
import { lineTexts, tell } from "../../../review/telling.ts";
import { pitsSown } from "../../../review/turns.ts";
import { judge } from "../../background/client.ts";
import { button, type Child, dataTable, h, row } from "../../dom.ts";
import { language, words } from "../../words/words.ts";
import { studied, type Study } from "./study_state.ts";

/** A review goes on while the person steps through the game, and ends only when another is wanted. */
let running:
  | { game: Game; controller: AbortController; progress: HTMLProgressElement; done: Promise<void> }
  | undefined;

function startReview(game: Game): NonNullable<typeof running> {
  running?.controller.abort();
  const controller = new AbortController();
  const progress = h("progress", { max: game.moves.length, value: 0, "aria-label": words().reviewing });
  const done = judge(game, controller.signal, (judged) => progress.value = judged).then((judgements) => {
    if (studied.game === game) studied.review = reviewOf(game, judgements);
    running = undefined;
  });
  return running = { game, controller, progress, done };
}

function errorItem(review: Review, ply: number, { refresh, sow }: Study): HTMLElement {
  const say = words();
  const { game, turningPoint } = review;
  const told = tell(review, ply, language()), { move, verdict, diagnosis } = told;
  const visit = (): void => (studied.goTo(game.moves, ply), refresh());
  const punished = [...game.moves.slice(0, ply), ...pitsSown(diagnosis.played)];
  const title = ply === turningPoint ? `${verdict}, ${say.turningPoint}` : verdict;
  const disc = h("span", { class: `disc p${move.player}` }, move.player);
  return h(
    "li",
    { "aria-current": studied.ply === ply && !studied.branched && "true" },
    h("p", {}, disc, ` ${say.move} ${ply + 1}: `, h("b", { class: move.class }, title)),
    h("p", {}, say.lost(labelOf(move.pit), lossText(move), labelOf(move.best))),
    h("p", {}, explanationOf(diagnosis, move.exact, language())),
    lineTexts(told, language(), labelOf).map((line) => h("p", { class: "faint" }, line)),
    row(
      button(say.showPosition, visit),
      button(say.showRefutation, () => (studied.goTo(punished, punished.length), refresh())),
      button(say.tryBetter, () => (visit(), sow(move.best))),
    ),
  );
}

export function reviewPanel(study: Study): Child {
  const say = words();
  // Moves played on an empty board become the game.
  if (studied.game.moves.length === 0 && studied.line.length > 0) studied.open(studied.record, studied.ply);
  const { game, review } = studied;
  if (game.moves.length === 0) return h("p", {}, say.nothingToReview);
  if (!review) {
    const { progress, done } = running?.game === game ? running : startReview(game);
    done.then(() => study.signal.aborted || study.refresh());
    return [h("p", {}, say.reviewing), progress];
  }
  const sides = ([1, 2] as const).map((side) => sideSummary(review, side));
  const errors = errorPlies(review).map((ply) => errorItem(review, ply, study));
  const graph = drawValueGraph(document, review, { language: language(), width: 400, title: say.graphTitle });
  return [
    h("div", { class: "chart" }, graph),
    dataTable(["", say.player(1), say.player(2)], [
      [say.accuracy, ...sides.map(({ accuracy }) => h("b", {}, accuracy?.toFixed(1) ?? "–"))],
      ...MOVE_CLASSES.map((kind) => [say.classes[kind], ...sides.map(({ classes }) => classes[kind])]),
    ]),
    h("p", { class: "faint" }, say.provenMoves(review.moves.filter(({ exact }) => exact).length, review.moves.length)),
    h("ul", { class: "errors" }, errors),
  ];
}
