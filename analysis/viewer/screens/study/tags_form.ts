// Names and an early end for the game on the board, which one that was keyed in does not have.
import type { Tags } from "../../../../engine/notation/game.ts";
import { type EarlyEnd, earlyEndTags, verdictFor } from "../../../../engine/notation/results.ts";
import type { Side } from "../../../../engine/rules/sowing.ts";
import { endingOf } from "../../../review/ending.ts";
import { type Child, h, row, select, stack } from "../../dom.ts";
import { desk } from "../../kept/desk.ts";
import { namesIn } from "../../parts/stage.ts";
import { language, words } from "../../words/words.ts";
import type { Study } from "./panel.ts";

const SIDES = [1, 2] as const;
const EARLY_ENDS = (["resignation", "time"] as const).flatMap((cause) =>
  SIDES.map((loser): EarlyEnd => ({ loser, cause }))
);

function withoutResult({ Result: _result, Termination: _termination, ...others }: Tags): Tags {
  return others;
}

/** A `Termination` tag may name the winner by the name that is going. */
function renamed(side: Side, name: string): Tags {
  const game = desk.place.game.toGame(), tags = { ...game.tags, [`Player${side}`]: name };
  if (!name) delete tags[`Player${side}`];
  const winner = endingOf(game)?.winner;
  if (!winner || endingOf({ ...game, tags })?.winner === winner) return tags;
  return { ...withoutResult(tags), Result: verdictFor(winner) };
}

function nameField(side: Side, { drawBoard }: Study): HTMLElement {
  const input = h("input", { type: "text", value: desk.place.game.tags[`Player${side}`] });
  input.onchange = () => {
    desk.setTags(renamed(side, input.value.trim()));
    drawBoard();
  };
  return h("label", { class: "field" }, words().player(side), input);
}

function endField({ refresh }: Study): Child {
  const say = words(), { game } = desk.place, { score, gameOver } = game.stateAt();
  const ending = endingOf(game.toGame(), { names: namesIn(game), language: language() });
  const ends = new Map(EARLY_ENDS.map((end) => [`${end.cause} ${end.loser}`, end]));
  const options: Record<string, string> = { none: say.notEnded };
  for (const [key, { loser, cause }] of ends) options[key] = say.earlyEnds[cause](say.player(loser));
  const chosen = !ending ? "none" : `${ending.cause} ${ending.winner === 1 ? 2 : 1}`;
  options[chosen] ??= ending!.text;
  return game.moves.length > 0 && !gameOver && select(say.howItEnded, options, chosen, (key) => {
    const end = ends.get(key);
    desk.setTags({ ...withoutResult(desk.place.game.tags), ...end && earlyEndTags(score, end) });
    desk.visit(game.moves, game.moves.length);
    refresh();
  });
}

export function tagsForm(study: Study): HTMLElement {
  const fields = stack(row(SIDES.map((side) => nameField(side, study))), endField(study));
  const open = document.querySelector("details.tags[open]") !== null;
  return h("details", { class: "tags", open }, h("summary", {}, words().namesAndResult), fields);
}
