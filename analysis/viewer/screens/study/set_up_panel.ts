// Setting up a position. What has been typed stays, through moves on the board and a reload, until it is used or cleared.
import { InputError } from "../../../../engine/errors.ts";
import { startSizeOf } from "../../../../engine/notation/game.ts";
import { parsePosition } from "../../../../engine/notation/position.ts";
import { GameState } from "../../../../engine/rules/game_state.ts";
import { nameOfRules, RULE_SETS, type RuleSet, type RulesName, SWITCHES } from "../../../../engine/rules/rule_sets.ts";
import {
  MAX_STONES,
  opponentOf,
  pitsOf,
  type Side,
  SIDES,
  START_SIZES,
  treasuryOf,
  USUAL_STONES_PER_PIT,
} from "../../../../engine/rules/sowing.ts";
import { button, checkbox, type Child, h, row, select } from "../../dom.ts";
import { CheckedGame } from "../../kept/checked_game.ts";
import { desk, studyView } from "../../kept/desk.ts";
import { Saved } from "../../kept/saved.ts";
import { reworded, words } from "../../words/words.ts";
import type { Study } from "./panel.ts";

const CHECKBOX_SWITCHES = ["leave-one", "even-capture", "lone-capture"] as const;

interface Form {
  counts: string[];
  mover: Side;
  rules: RulesName;
  stonesPerPit: number;
  text: string;
}

/** Only the fields that were changed. The others follow the board. */
const draft = new Saved("set-up", { changes: {} as Partial<Form> }, { perTab: true });

function currentForm(): Form {
  const { state, place: { game } } = desk, { changes } = draft.value;
  const { counts = state.pits.map(String), mover = state.player } = changes;
  const rows = SIDES.map((side) => `${pitsOf(side).map((pit) => counts[pit])}/${counts[treasuryOf(side)]}`);
  const stonesPerPit = startSizeOf(game.start) ?? USUAL_STONES_PER_PIT;
  return { counts, mover, rules: state.rules, stonesPerPit, text: [...rows, mover].join("/"), ...changes };
}

/** The slots as they lie on the board: the far treasury and pits, then the near pits and treasury. */
function slotsAsSeen(near: Side): number[] {
  const far = opponentOf(near);
  return [treasuryOf(far), ...pitsOf(far).toReversed(), ...pitsOf(near), treasuryOf(near)];
}

/** A control for each of the rules' switches. */
function rulesPicker(rules: RulesName, onPick: (rules: RulesName) => void): HTMLElement {
  const say = words();
  const picked = { ...RULE_SETS[rules] };
  const pick = (change: Partial<RuleSet>): void => onPick(nameOfRules(Object.assign(picked, change)));
  const checkboxes = CHECKBOX_SWITCHES.map((name) => {
    const { field } = SWITCHES[name];
    return checkbox(say.switches[name], picked[field], (on) => pick({ [field]: on }));
  });
  const sweep = select(say.sweep, say.sweeps, picked.sweep, (sweep) => pick({ sweep }));
  return h("fieldset", {}, h("legend", {}, say.rules), checkboxes, sweep);
}

export function setUpPanel({ refresh }: Study): Child {
  const say = words(), form = currentForm();
  const problem = h("p", { role: "alert", class: "problem" });
  const text = h("input", { type: "text", value: form.text, "aria-label": say.positionText, spellcheck: "false" });
  const fromBoard = button(say.copyBoard, () => (draft.save({ changes: {} }), refresh()), {
    disabled: Object.keys(draft.value.changes).length === 0,
  });
  const counts = form.counts.map((value, slot) => {
    const label = say.slotName(slot);
    return h("input", { type: "number", min: 0, max: MAX_STONES, value, "aria-label": label, oninput: changeCounts });
  });

  /** The text shows the counts and the mover, until it is typed in itself. */
  function change(changes: Partial<Form>): void {
    const all = { ...draft.value.changes, ...changes };
    if (changes.mover) delete all.text;
    draft.save({ changes: all });
    fromBoard.disabled = false;
    if (changes.mover) text.value = currentForm().text;
  }

  /** The mover goes with the counts, so that a step on the board changes neither. */
  function changeCounts(): void {
    change({ counts: counts.map(({ value }) => value), mover: currentForm().mover });
  }

  function chooseSize(size: string): void {
    const { pits, player: mover } = GameState.start(form.rules, Number(size));
    change({ stonesPerPit: Number(size), counts: pits.map(String), mover });
    refresh();
  }

  const use = (make: (form: Form) => GameState) => async (): Promise<void> => {
    try {
      desk.open(CheckedGame.bare([], make(currentForm())));
      draft.save({ changes: {} });
      studyView.save({ panel: "moves" });
      refresh();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problem.textContent = await reworded(error.reason);
      problem.scrollIntoView({ block: "nearest" });
    }
  };
  const sides: Record<string, string> = { 1: say.player(1), 2: say.player(2) };
  const sizes = Object.fromEntries(START_SIZES.map((size) => [size, `${size}`]));
  const useCounts = use(({ counts, mover, rules }) => GameState.from(counts.map(Number), mover, rules));
  const useStart = use(({ rules, stonesPerPit }) => GameState.start(rules, stonesPerPit));
  const useText = use(({ text, rules, stonesPerPit }) => parsePosition(text, rules, stonesPerPit));
  text.oninput = () => change({ text: text.value });
  return [
    h("div", { class: "set-up" }, slotsAsSeen(studyView.value.near).map((slot) => counts[slot])),
    row(
      select(say.stonesPerPit, sizes, `${form.stonesPerPit}`, chooseSize),
      select(say.mover, sides, `${form.mover}`, (side) => change({ mover: Number(side) as Side })),
    ),
    rulesPicker(form.rules, (rules) => change({ rules })),
    row(button(say.usePosition, useCounts, { class: "primary" }), button(say.startPosition, useStart), fromBoard),
    h("label", { class: "field" }, say.positionText, text),
    row(button(say.useText, useText)),
    problem,
  ];
}
