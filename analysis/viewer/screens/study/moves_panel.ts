import { SIDE_TAG } from "../../../../engine/notation/game.ts";
import { studyRoute } from "../../../study_route.ts";
import { button, type Child, h, row } from "../../dom.ts";
import { openInDrill } from "../../intake/open_files.ts";
import type { Path } from "../../kept/checked_game.ts";
import { desk } from "../../kept/desk.ts";
import { ownRepertoire } from "../../kept/own_files.ts";
import { detailsOf } from "../../parts/game_list.ts";
import { moveList } from "../../parts/move_list.ts";
import { agrees } from "../../parts/notices.ts";
import { copyText, linkTo, mpgnButtons } from "../../parts/share.ts";
import { words } from "../../words/words.ts";
import type { Study } from "./panel.ts";
import { judgedSoFar } from "./reviewer.ts";
import { tagsForm } from "./tags_form.ts";

/** Goes to where the line on the board leaves the game, unless it is given a ply. */
export function backToGame(refresh: Study["refresh"], ply?: number): HTMLElement {
  return button(words().backToGame, () => {
    desk.visit(desk.place.game.moves, ply ?? desk.parting ?? desk.place.ply);
    refresh();
  });
}

/** Says that the board is off the game's own moves, which are what a review judges and a file leads with. */
export function branchNote(refresh: Study["refresh"]): Child {
  const say = words();
  return desk.parting !== undefined && [
    h("p", { class: "faint" }, say.branch),
    row(backToGame(refresh), button(say.promote, () => (desk.promoteLine(), refresh()))),
  ];
}

async function drillLines(): Promise<void> {
  const say = words(), { name, text } = ownRepertoire.value;
  const replacesFile = text && name !== say.screens.study;
  if (replacesFile && !await agrees(say.replaceRepertoire(name), say.drillIt)) return;
  await openInDrill(say.screens.study, [desk.place.game.toGame()]);
}

async function cut(refresh: Study["refresh"]): Promise<void> {
  const { path, place: { game } } = desk, say = words();
  const takesOtherLines = game.without(path).moves.length === 0 && game.movesAfter([]).length > 1;
  if (takesOtherLines && !await agrees(say.cutAll, say.cut)) return;
  desk.cut();
  refresh();
}

export function movesPanel(study: Study): Child {
  const say = words(), { refresh } = study;
  const { path, place: { game, line } } = desk;
  const onPick = (line: Path, ply: number): void => (desk.visit(line, ply), refresh());
  const { comment } = game.noteAt(path), details = detailsOf(game.tags);
  return [
    details.length > 0 && h("p", { class: "faint" }, details.join(" · ")),
    line.length === 0 && game.moves.length === 0 ? h("p", {}, say.studyHelp) : h(
      "div",
      { class: "scroll sheet" },
      moveList(game.withVariation(line), { path, classes: judgedSoFar(game)?.classes, onPick }),
    ),
    comment && h("blockquote", {}, comment),
    branchNote(refresh),
    row(
      mpgnButtons(() => desk.place.game.toGame()),
      button(say.copyLink, () => copyText(linkTo(studyRoute(game.start, [...path])))),
      path.length > 0 && game.lineThrough(path) && button(say.cut, () => cut(refresh)),
      (game.lines.length > 1 || SIDE_TAG in game.tags) &&
        button(say.drillIt, drillLines),
    ),
    tagsForm(study),
  ];
}
