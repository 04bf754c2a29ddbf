// The board with all that stands around it: names, clocks, the evaluation bar and a line of status.
import type { Game } from "../../../engine/notation/game.ts";
import { type GameState, marginFor } from "../../../engine/rules/game_state.ts";
import { opponentOf, type Side } from "../../../engine/rules/sowing.ts";
import type { Value } from "../../../engine/search/value.ts";
import { valueText } from "../../figures.ts";
import { sideNames } from "../../names.ts";
import { chancesIn } from "../../review/chances.ts";
import { endingText } from "../../review/ending.ts";
import { fill, h } from "../dom.ts";
import { language, words } from "../words/words.ts";
import { Board } from "./board.ts";

const LOW_MILLISECONDS = 10_000;

function clockText(milliseconds: number): string {
  if (milliseconds < LOW_MILLISECONDS) return `0:0${(Math.floor(milliseconds / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function statusOf(state: GameState, names: string[]): string {
  const say = words();
  const { winner } = state;
  const score = state.score.toSorted((a, b) => b - a).join("–");
  if (winner === null) return say.toMove(names[state.player - 1]);
  return winner === "draw" ? say.drawn(score) : say.wins(names[winner - 1], score);
}

/** As a review has them, but in the page's language where the game has none. */
export function namesIn({ tags }: Pick<Game, "tags">): string[] {
  const { player } = words();
  return sideNames({ tags: { Player1: tags.Player1 || player(1), Player2: tags.Player2 || player(2) } });
}

export function youAndOpponent(own: Side): string[] {
  return [1, 2].map((side) => side === own ? words().you : words().opponent);
}

export class Stage {
  readonly element: HTMLElement;
  readonly board: Board;
  readonly status: HTMLElement = h("p", { class: "status", role: "status" });
  onFlip?: () => void;
  readonly #seats = [1, 2].map((side) => {
    const name = h("bdi");
    const clock = h("span", { class: "clock", role: "timer" });
    const element = h("div", { class: "seat" }, h("span", { class: `disc p${side}` }, side), name, clock);
    return { element, name, clock };
  });
  readonly #rules = h("p", { class: "rules" });
  readonly #fill = h("div", { class: "share" });
  readonly #reading = h("p", { class: "reading" });
  readonly #track = h("div", { class: "bar", "aria-hidden": "true" }, this.#fill);
  readonly #bar = h("div", { class: "evaluation", hidden: true }, this.#track, this.#reading);

  constructor(signal: AbortSignal, onSow: (pit: number) => void) {
    this.board = new Board(signal, onSow);
    const far = h("div"), near = h("div");
    this.board.onFlip = () => {
      fill(far, this.#seats[opponentOf(this.board.near) - 1].element);
      fill(near, this.#seats[this.board.near - 1].element);
      this.onFlip?.();
    };
    this.board.onFlip();
    this.element = h(
      "section",
      { class: "stage", tabindex: -1 },
      this.#rules,
      far,
      this.board.element,
      near,
      this.#bar,
      this.status,
    );
  }

  /** `record` is the game that stops at this position, which may have been resigned or lost on time. */
  showPlayers(state: GameState, names: string[], record?: Game): void {
    const end = record && endingText(record, state, names, language());
    this.#seats.forEach(({ element, name }, seat) => {
      name.textContent = names[seat];
      element.classList.toggle("moving", !state.gameOver && !end && state.player === seat + 1);
    });
    this.status.textContent = end ?? statusOf(state, names);
    fill(this.#rules, state.rules !== "mangala" && `${words().rules}: ${state.rules.replaceAll(",", ", ")}`);
  }

  /** Scrolls a panel to the top of the room that the stage leaves, which on a narrow screen is under it. */
  reveal(panel: HTMLElement): void {
    const own = this.element.getBoundingClientRect(), { top, left } = panel.getBoundingClientRect();
    const isUnder = left < own.right;
    // A panel that is still short would leave the page nowhere to scroll to.
    panel.style.minHeight = isUnder ? `${innerHeight - own.height}px` : "";
    if (isUnder) scrollBy(0, top - own.height);
    else if (top < 0 || top > innerHeight / 4) scrollBy(0, top);
  }

  showClocks(left?: number[]): void {
    this.#seats.forEach(({ clock }, seat) => {
      clock.textContent = left ? clockText(left[seat]) : "";
      clock.classList.toggle("low", left !== undefined && left[seat] < LOW_MILLISECONDS);
    });
  }

  set barShown(shown: boolean) {
    this.#bar.hidden = !shown;
  }

  /** With no value, the bar stays where it is, and the figures go until they are known. */
  showEvaluation(state: GameState, worth?: Value, firstName = words().player(1)): void {
    const say = words();
    if (!worth) return fill(this.#reading, "…");
    const value = marginFor({ player: 1 }, state, worth.value);
    const chances = chancesIn(state, value, 1);
    this.#fill.style.width = `${100 * chances}%`;
    const kind = worth.exact ? "proven" : "estimated";
    const note = h("span", { class: `note ${kind}` }, valueText(value, worth.exact));
    fill(this.#reading, note, ` ${say.reading(firstName, say[kind], Math.round(100 * chances))}`);
  }
}
