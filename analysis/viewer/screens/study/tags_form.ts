// Names and an early end for the game on the board, which one that was keyed in does not have.
import type { Tags } from "../../../../engine/notation/game.ts";
import { type EarlyEnd, earlyEndTags, verdictFor, withoutResult } from "../../../../engine/notation/results.ts";
import { opponentOf, type Side, SIDES } from "../../../../engine/rules/sowing.ts";
import { type Ending, endingOf } from "../../../review/ending.ts";
import { type Child, h, row, select, stack } from "../../dom.ts";
import { desk } from "../../kept/desk.ts";
import { words } from "../../words/words.ts";
import type { Study } from "./panel.ts";

const EARLY_ENDS = (["resignation", "time", "forfeit"] as const).flatMap((cause) =>
  SIDES.map((loser): EarlyEnd => ({ loser, cause }))
);

/** The form as it was last drawn, since the next stays open if that was. */
let form: HTMLDetailsElement | undefined;

function earlyEndOf(ending?: Ending): EarlyEnd | undefined {
  return EARLY_ENDS.find(({ loser, cause }) => cause === ending?.cause && opponentOf(loser) === ending.winner);
}

function renamed(side: Side, name: string): Tags {
  const game = desk.place.game.toGame(), tags = { ...game.tags, [`Player${side}`]: name };
  if (!name) delete tags[`Player${side}`];
  const ending = endingOf(game), end = earlyEndOf(ending);
  if (!ending || endingOf({ ...game, tags })?.winner === ending.winner) return tags;
  // The `Termination` tag told the winner by the name that is going.
  return { ...withoutResult(tags), ...end ? earlyEndTags(ending.score, end) : { Result: verdictFor(ending.winner) } };
}

function nameField(side: Side, { drawBoard }: Study): HTMLElement {
  const input = h("input", { type: "text", value: desk.place.game.tags[`Player${side}`] });
  let isTyping = false;
  input.onblur = () => isTyping = false;
  input.oninput = () => {
    desk.setTags(renamed(side, input.value.trim()), { joinsLastEdit: isTyping });
    isTyping = true;
    drawBoard();
  };
  return h("label", { class: "field" }, words().player(side), input);
}

function endField({ refresh }: Study): Child {
  const say = words(), { game, line } = desk.place, { score, gameOver } = game.stateAt();
  if (game.moves.length === 0 || gameOver || `${line}` !== `${game.moves}`) return undefined;
  const { Result = "*", Termination } = game.tags, known = earlyEndOf(endingOf(game.toGame()));
  const recorded = [Result !== "*" && Result, Termination].filter(Boolean).join(", ");
  const textOf = ({ loser, cause }: EarlyEnd): string => say.earlyEnds[cause](say.player(loser));
  const chosen = known ? textOf(known) : recorded || say.notEnded;
  const options = Object.fromEntries([say.notEnded, ...EARLY_ENDS.map(textOf), chosen].map((text) => [text, text]));
  return select(say.howItEnded, options, chosen, (choice) => {
    const end = EARLY_ENDS.find((end) => textOf(end) === choice);
    desk.setTags({ ...withoutResult(desk.place.game.tags), ...end && earlyEndTags(score, end) });
    desk.step(Infinity);
    refresh();
  });
}

export function tagsForm(study: Study): HTMLElement {
  const fields = stack(row(SIDES.map((side) => nameField(side, study))), endField(study));
  return form = h("details", { class: "tags", open: form?.open }, h("summary", {}, words().namesAndResult), fields);
}
