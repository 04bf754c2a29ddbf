import type { Game } from "../../../../engine/notation/game.ts";
import { studyRoute } from "../../../study_route.ts";
import { button, type Child, h, row } from "../../dom.ts";
import { drillGames } from "../../intake/repertoire_file.ts";
import { beginsWith, type Path } from "../../kept/checked_game.ts";
import { desk } from "../../kept/desk.ts";
import { detailsOf } from "../../parts/game_list.ts";
import { moveList } from "../../parts/move_list.ts";
import { copyText, linkTo, mpgnButtons } from "../../parts/share.ts";
import { words } from "../../words/words.ts";
import type { Study } from "./panel.ts";
import { judgedSoFar } from "./reviewer.ts";

/** A game that was only played out on the board, with no tags, is whatever line the board is in. */
function gameToSave(): Game {
  const { game, line } = desk.place;
  return (Object.keys(game.tags).length === 0 ? game.promoted(line) : game).toGame();
}

export function movesPanel({ refresh }: Study): Child {
  const say = words();
  const { path, place: { game, line } } = desk;
  const then = (change: () => void) => (): void => (change(), refresh());
  const onPick = (line: Path, ply: number): void => (desk.visit(line, ply), refresh());
  const shared = line.findIndex((pit, ply) => pit !== game.moves[ply]);
  const { comment } = game.noteAt(path), details = detailsOf(game.tags);
  return [
    details.length > 0 && h("p", { class: "faint" }, details.join(" · ")),
    line.length === 0 && game.moves.length === 0 ? h("p", {}, say.studyHelp) : h(
      "div",
      { class: "scroll sheet" },
      moveList(game.with(line), { path, classes: judgedSoFar(game)?.classes, onPick }),
    ),
    comment && h("blockquote", {}, comment),
    !beginsWith(game.moves, line) && [
      h("p", { class: "faint" }, say.branch),
      row(
        button(say.backToGame, then(() => desk.visit(game.moves, shared))),
        button(say.promote, then(() => desk.promoteLine())),
      ),
    ],
    row(
      mpgnButtons(gameToSave),
      button(say.copyLink, () => copyText(linkTo(studyRoute(game.start, [...path])))),
      path.length > 0 && game.lineThrough(path) && button(say.cut, then(() => desk.cut())),
      (game.lines.length > 1 || "Repertoire" in game.tags) &&
        button(say.drillIt, () => drillGames(say.screens.study, [game.toGame()])),
    ),
  ];
}
