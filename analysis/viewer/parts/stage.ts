// The board with all that stands around it: names, clocks, the evaluation bar and a line of status.
import type { Game, Tags } from "../../../engine/notation/game.ts";
import { marginFor } from "../../../engine/rules/game_state.ts";
import { opponentOf, type Side } from "../../../engine/rules/sowing.ts";
import type { Value } from "../../../engine/search/value.ts";
import { valueText } from "../../figures.ts";
import { sideNames } from "../../names.ts";
import { chancesIn } from "../../review/chances.ts";
import { type Ending, endingOf } from "../../review/ending.ts";
import { fill, h } from "../dom.ts";
import { language, words } from "../words/words.ts";
import { Board, type BoardLine, type BoardView, isSamePosition } from "./board.ts";

const LOW_MILLISECONDS = 10_000;

function clockText(milliseconds: number): string {
  if (milliseconds < LOW_MILLISECONDS) return `0:0${(Math.floor(milliseconds / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function resultText({ text, cause, score }: Ending): string {
  return cause === "stones" ? `${text}, ${score.toSorted((a, b) => b - a).join("–")}` : text;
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
  readonly #reading = h("p", { class: "reading" }, "…");
  readonly #track = h("div", { class: "bar", "aria-hidden": "true" }, this.#fill);
  readonly #bar = h("div", { class: "evaluation", hidden: true }, this.#track, this.#reading);

  constructor(signal: AbortSignal, onSow: (pit: number) => void) {
    this.board = new Board(signal, onSow);
    const far = h("div", { class: "far-seat" }), near = h("div", { class: "near-seat" });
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

  /** `tags` are for a line that is a whole game, which may have been resigned or lost on time. */
  show(line: BoardLine & { tags?: Tags }, names: string[], view?: BoardView): void {
    const say = words(), before = this.board.state;
    this.board.show(line, view);
    const { state } = this.board, game = { tags: {}, comments: {}, ...line, moves: [...line.moves] };
    const ending = endingOf(game, { last: state, names, language: language() });
    this.#seats.forEach(({ element, name }, seat) => {
      name.textContent = names[seat];
      element.classList.toggle("moving", !ending && state.player === seat + 1);
    });
    this.status.textContent = ending ? resultText(ending) : say.toMove(names[state.player - 1]);
    fill(this.#rules, state.rules !== "mangala" && `${say.rules}: ${state.rules.replaceAll(",", ", ")}`);
    // The bar stays where it is, but no figure outlives its position.
    if (!isSamePosition(state, before)) fill(this.#reading, "…");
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

  /** `worth` is the mover's, in the position that is shown. */
  showEvaluation(worth: Value): void {
    const say = words(), { state } = this.board;
    const value = marginFor({ player: 1 }, state, worth.value), isDraw = worth.exact && value === 0;
    const chances = isDraw ? 0.5 : chancesIn(state, value, 1);
    const kind = worth.exact ? "proven" : "estimated";
    const note = h("span", { class: `note ${kind}` }, valueText(value, worth.exact));
    // A long name gives way to the figures, and so does the word for what the tag shows already.
    const reading = [
      h("bdi", {}, say.stonesFor(this.#seats[0].name.textContent!)),
      h("span", { class: "kind" }, ` (${say[kind]})`),
      h("span", {}, ` ${say.chances(Math.round(100 * chances))}`),
    ];
    this.#fill.style.width = `${100 * chances}%`;
    fill(this.#reading, note, " ", isDraw ? say.provenDraw : reading);
  }
}
