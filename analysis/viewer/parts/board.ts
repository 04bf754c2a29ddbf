// The one board. It draws what it is given and reports clicks; the rules are the engine's. An animation is only a
// picture: the board is already at the new position, and a key or click ends the animation and is played there.
import { replay } from "../../../engine/notation/game.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import {
  firstPitOf,
  isTreasury,
  labelOf,
  opponentOf,
  ownerOf,
  pitsOf,
  type Side,
  SLOTS,
} from "../../../engine/rules/sowing.ts";
import type { Value } from "../../../engine/search/value.ts";
import { signed, valueText } from "../../figures.ts";
import { button, h } from "../dom.ts";
import { onKeys } from "../input.ts";
import { beginsWith, type Path } from "../kept/checked_game.ts";
import { settings } from "../kept/settings.ts";
import { words } from "../words/words.ts";
import { type Frame, framesOf, spokenMove } from "./frames.ts";
import { toast } from "./notices.ts";
import { playSound } from "./sounds.ts";

export interface BoardLine {
  start: GameState;
  moves: Path;
}

export interface BoardView {
  /** Whether the mover's pits can be sown. */
  playable?: boolean;
  /** Pits that glow. */
  cues?: number[];
  /** Whether to play out the moves that have been added since the last showing. */
  animated?: boolean;
}

const FRAME_MILLISECONDS = { normal: 220, double: 110, instant: 0 };
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const STONE_COLOURS = 5;

/** Stones lie along a spiral, so that adding one moves no other. Past seven, a pit's stones lie on top of each other. */
function stoneAt(slot: number, index: number): HTMLElement {
  const stone = h("i", { class: `stone tint${(index * 2 + slot * 3) % STONE_COLOURS}` });
  const angle = index * GOLDEN_ANGLE + slot * 1.7;
  const reach = isTreasury(slot)
    ? Math.sqrt((index % 24 + 0.8) / 24)
    : Math.sqrt((index % 7 + 0.9) / 7) * (index < 7 ? 1.02 : 0.9);
  stone.style.left = `${50 + 31 * reach * Math.cos(angle)}%`;
  stone.style.top = `${50 + (isTreasury(slot) ? 38 : 31) * reach * Math.sin(angle)}%`;
  return stone;
}

function frameMilliseconds(): number {
  const isStill = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
  return isStill ? 0 : FRAME_MILLISECONDS[settings.value.speed];
}

export const isSamePosition = (a: GameState, b: GameState): boolean => a.rules === b.rules && `${a}` === `${b}`;

export class Board {
  readonly element: HTMLElement;
  /** The side whose row is nearer. */
  near: Side = 1;
  onFlip?: () => void;
  readonly #slots = Array.from({ length: SLOTS }, (_, slot) => {
    const hollow = h("span", { class: "hollow" });
    const count = h("b", { class: "count" });
    const note = h("span", { class: "note" });
    const caption = h("span", { class: "caption" }, h("small", {}, labelOf(slot)), note);
    const element = isTreasury(slot)
      ? h("div", { class: "treasury", role: "img" }, hollow, count)
      : button([hollow, count, caption], () => this.offer(slot), { class: "pit" });
    element.dataset.slot = `${slot}`;
    return { element, hollow, count, note };
  });
  readonly #banner = h("div", { class: "banner", "aria-hidden": "true" });
  readonly #spoken = h("p", { class: "unseen", "aria-live": "polite" });
  #line: BoardLine = { start: GameState.start(), moves: [] };
  #state = GameState.start();
  #playable = false;
  #values: Record<number, Value> = {};
  /** What is left of the animation, while one is running. */
  #animation?: { frames: Frame[]; timer?: ReturnType<typeof setTimeout> } & PromiseWithResolvers<void>;

  constructor(signal: AbortSignal, private readonly onSow: (pit: number) => void) {
    const slots = this.#slots.map(({ element }) => element);
    const grid = h("div", { class: "board", role: "group", "aria-label": words().board }, slots, this.#banner);
    this.element = h("div", { class: "board-frame" }, grid, this.#spoken);
    const digits = pitsOf(1).map((pit) => [labelOf(pit), () => this.offer(firstPitOf(this.#state.player) + pit)]);
    onKeys(signal, { ...Object.fromEntries(digits), f: () => this.flip() });
    signal.addEventListener("abort", () => this.#endAnimation());
    this.turnTo(1);
  }

  turnTo(near: Side): void {
    this.near = near;
    this.#slots.forEach(({ element }, slot) => {
      const isNear = ownerOf(slot) === near;
      const label = labelOf(slot);
      element.classList.toggle("far", !isNear);
      const pitArea = isNear ? `2 / ${1 + label}` : `1 / ${8 - label}`;
      element.style.gridArea = isTreasury(slot) ? `1 / ${isNear ? 8 : 1} / 3` : pitArea;
    });
    this.onFlip?.();
  }

  get state(): GameState {
    return this.#state;
  }

  flip(): void {
    this.turnTo(opponentOf(this.near));
  }

  /** A person's every move comes this way. */
  offer(pit: number): void {
    this.#endAnimation();
    if (!this.#playable || this.#state.gameOver || ownerOf(pit) !== this.#state.player) return;
    if (this.#state.legal.includes(pit)) this.onSow(pit);
    else toast(words().pitIsEmpty(labelOf(pit)));
  }

  #setCount(slot: number, stones: number): void {
    const { hollow, count } = this.#slots[slot];
    while (hollow.childElementCount > stones) hollow.lastChild!.remove();
    while (hollow.childElementCount < stones) hollow.append(stoneAt(slot, hollow.childElementCount));
    count.textContent = `${stones}`;
    count.classList.toggle("zero", stones === 0);
  }

  #draw({ counts, lastPit, reached = [], taken = [] }: Frame): void {
    this.#slots.forEach(({ element }, slot) => {
      this.#setCount(slot, counts[slot]);
      element.classList.toggle("last", slot === lastPit);
      element.classList.toggle("reached", reached.includes(slot));
      element.classList.toggle("taken", taken.includes(slot));
    });
  }

  /** Goes to the end of a line. If the board is there already, any animation goes on. */
  show(line: BoardLine, { playable = false, cues = [], animated = false }: BoardView = {}): void {
    const { start, moves } = this.#line, before = this.#state, state = line.start.after(...line.moves);
    const goesOn = isSamePosition(start, line.start) && beginsWith(line.moves, moves);
    const added = goesOn ? line.moves.slice(moves.length) : [];
    [this.#line, this.#state, this.#playable] = [line, state, playable];
    this.#slots.forEach(({ element }, slot) => {
      element.classList.toggle("cue", cues.includes(slot));
      if (!isTreasury(slot)) element.setAttribute("aria-disabled", `${!(playable && state.legal.includes(slot))}`);
    });
    this.showValues(isSamePosition(state, before) ? this.#values : {});
    if (animated && added.length > 0) this.#animate(before, added);
    else if (!goesOn || added.length > 0 || !this.#animation) this.#endAnimation();
  }

  /** Writes each move's value by its pit. A proof is a solid tag, and an estimate a dashed one with a tilde. */
  showValues(values: Record<number, Value>): void {
    this.#values = values;
    const most = Math.max(...Object.values(values).map(({ value }) => value));
    const say = words();
    this.#slots.forEach(({ element, note }, slot) => {
      const worth = values[slot];
      const stones = this.#state.pits[slot];
      note.textContent = worth ? `${worth.exact ? "" : "~"}${signed(Math.round(worth.value))}` : "";
      const kind = worth?.exact ? "proven" : "estimated";
      note.className = `note ${kind}${worth?.value === most ? " top" : ""}`;
      const spoken = worth ? `, ${valueText(worth.value, worth.exact)} ${say[kind]}` : "";
      const contents = isTreasury(slot) ? stones : say.stoneCount(stones);
      element.setAttribute("aria-label", `${say.slotName(slot)}: ${contents}${spoken}`);
    });
  }

  /** Resolves when the animation has ended, for whatever reason. */
  async atRest(): Promise<void> {
    await this.#animation?.promise;
  }

  #animate(start: GameState, pits: number[]): void {
    const moves = replay({ start, moves: pits });
    const frames = moves.flatMap((move, ply) => framesOf(moves[ply - 1]?.state ?? start, move));
    this.#spoken.textContent = [...moves.flatMap(spokenMove), this.#state.score.join("–")].join(". ");
    if (this.#animation) return void this.#animation.frames.push(...frames);
    this.#animation = { frames, ...Promise.withResolvers() };
    this.element.classList.add("sowing");
    this.#nextFrame();
  }

  #nextFrame(): void {
    const animation = this.#animation!, delay = frameMilliseconds();
    const due = animation.frames.splice(0, delay > 0 ? 1 : Infinity);
    const banner = due.findLast(({ banner }) => banner)?.banner;
    if (banner) this.#banner.replaceChildren(h("span", {}, banner));
    for (const sound of new Set(due.map(({ sound }) => sound))) if (sound) playSound(sound);
    if (delay === 0 || due.length === 0) return this.#endAnimation();
    this.#draw(due[0]);
    animation.timer = setTimeout(() => this.#nextFrame(), delay);
  }

  #endAnimation(): void {
    clearTimeout(this.#animation?.timer);
    this.#animation?.resolve();
    this.#animation = undefined;
    this.element.classList.remove("sowing");
    this.#draw({ counts: this.#state.pits, lastPit: this.#line.moves.at(-1) });
  }
}
