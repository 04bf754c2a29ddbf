// The one board. It draws what it is given and reports clicks; the rules are the engine's.
import type { GameState, Move } from "../../../engine/rules/game_state.ts";
import {
  firstPitOf,
  isTreasury,
  labelOf,
  opponentOf,
  ownerOf,
  pitsOf,
  type Side,
  SLOTS,
  treasuryOf,
} from "../../../engine/rules/sowing.ts";
import type { Value } from "../../../engine/search/value.ts";
import { signed, valueText } from "../../figures.ts";
import { button, h, sleep } from "../dom.ts";
import { onKeys } from "../input.ts";
import { settings } from "../kept/settings.ts";
import { words } from "../words/words.ts";
import { playSound } from "./sounds.ts";

export interface BoardView {
  /** Whether the mover's pits can be sown. */
  playable?: boolean;
  /** Pits that glow. */
  cues?: number[];
  lastPit?: number;
}

const STEP_MILLISECONDS = { normal: 220, double: 110, instant: 0 };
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
  #state?: GameState;
  #playable = false;
  #values: Record<number, Value> = {};
  /** Rises with each change, which ends any animation. */
  #shown = 0;

  constructor(signal: AbortSignal, private readonly onSow: (pit: number) => void) {
    const slots = this.#slots.map(({ element }) => element);
    const grid = h("div", { class: "board", role: "group", "aria-label": words().board }, slots, this.#banner);
    this.element = h("div", { class: "board-frame" }, grid, this.#spoken);
    const digits = pitsOf(1).map((pit) => [labelOf(pit), () => this.offer(firstPitOf(this.#state?.player ?? 1) + pit)]);
    onKeys(signal, { ...Object.fromEntries(digits), f: () => this.flip() });
    signal.addEventListener("abort", () => this.#shown++);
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

  get isPlayable(): boolean {
    return this.#playable;
  }

  flip(): void {
    this.turnTo(opponentOf(this.near));
  }

  /** A person's every move comes this way. It takes a legal one, and then no other until it is next shown as playable. */
  offer(pit: number): void {
    if (!this.#playable || !this.#state?.legal.includes(pit)) return;
    this.show(this.#state);
    this.onSow(pit);
  }

  #setCount(slot: number, stones: number): void {
    const { hollow, count } = this.#slots[slot];
    while (hollow.childElementCount > stones) hollow.lastChild!.remove();
    while (hollow.childElementCount < stones) hollow.append(stoneAt(slot, hollow.childElementCount));
    count.textContent = `${stones}`;
    count.classList.toggle("zero", stones === 0);
  }

  show(state: GameState, { playable = false, cues = [], lastPit }: BoardView = {}): void {
    this.#shown++;
    if (`${state}` !== `${this.#state}`) this.#values = {};
    [this.#state, this.#playable] = [state, playable];
    this.#slots.forEach(({ element }, slot) => {
      this.#setCount(slot, state.pits[slot]);
      element.classList.remove("taken", "reached");
      element.classList.toggle("cue", cues.includes(slot));
      element.classList.toggle("last", slot === lastPit);
      if (!isTreasury(slot)) element.setAttribute("aria-disabled", `${!(playable && state.legal.includes(slot))}`);
    });
    this.showValues(this.#values);
  }

  /** Writes each move's value by its pit. A proof is a solid tag, and an estimate a dashed one with a tilde. */
  showValues(values: Record<number, Value>): void {
    this.#values = values;
    const most = Math.max(...Object.values(values).map(({ value }) => value));
    const say = words();
    this.#slots.forEach(({ element, note }, slot) => {
      const worth = values[slot];
      const stones = this.#state?.pits[slot] ?? 0;
      const side = ownerOf(slot);
      note.textContent = worth ? `${worth.exact ? "" : "~"}${signed(Math.round(worth.value))}` : "";
      const kind = worth?.exact ? "proven" : "estimated";
      note.className = `note ${kind}${worth?.value === most ? " top" : ""}`;
      const spoken = worth ? `, ${valueText(worth.value, worth.exact)} ${say[kind]}` : "";
      const label = isTreasury(slot)
        ? `${say.treasuryName(side)}: ${stones}`
        : `${say.pitName(side, labelOf(slot))}: ${say.stoneCount(stones)}`;
      element.setAttribute("aria-label", label + spoken);
    });
  }

  /** Plays moves out stone by stone, and ends on the new position. False if something else was shown first. */
  async animate(start: GameState, moves: readonly number[]): Promise<boolean> {
    let state = start;
    for (const pit of moves) {
      const move = state.play(pit);
      const sowing = this.#playOut(state, move), mine = this.#shown;
      await sowing;
      if (mine !== this.#shown) return false;
      this.show(state = move.state, { lastPit: pit });
    }
    return true;
  }

  async #playOut(before: GameState, move: Move): Promise<void> {
    this.show(before, { lastPit: move.pit });
    this.showValues({});
    const mine = this.#shown;
    const counts = [...before.pits];
    const say = words();
    const events: string[] = [];
    const step = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches
      ? 0
      : STEP_MILLISECONDS[settings.value.speed];
    const add = (slot: number, stones: number): void => this.#setCount(slot, counts[slot] += stones);
    const pause = async (steps: number): Promise<boolean> => {
      if (step > 0) await sleep(steps * step);
      return mine === this.#shown;
    };
    const announce = (text: string, sound: Parameters<typeof playSound>[0]): void => {
      events.push(text);
      this.#banner.replaceChildren(h("span", {}, events.join(" · ")));
      playSound(sound);
    };
    const gather = async (pits: number[], side: Side): Promise<boolean> => {
      for (const pit of pits) this.#slots[pit].element.classList.add("taken");
      if (!await pause(3)) return false;
      for (const pit of pits) {
        add(treasuryOf(side), counts[pit]);
        add(pit, -counts[pit]);
      }
      return true;
    };

    add(move.pit, -move.path.length);
    for (const slot of move.path) {
      if (!await pause(1)) return;
      add(slot, 1);
      this.#slots[slot].element.classList.add("reached");
      if (step > 0 || slot === move.path[0]) playSound("stone");
    }
    if (move.extraTurn) announce(say.extraTurn, "extraTurn");
    if (move.capture > 0) announce(say.captured(move.capture), "capture");
    if (move.capture > 0 && !await gather(move.capturedPits, move.player)) return;
    if (move.sweep) announce(say.swept(move.sweep.stones), "end");
    if (move.sweep && !await gather([...pitsOf(1), ...pitsOf(2)].filter((pit) => counts[pit] > 0), move.sweep.side)) {
      return;
    }
    if (!await pause(1)) return;
    const sowed = say.sowed(move.player, labelOf(move.pit));
    this.#spoken.textContent = [sowed, ...events, move.state.score.join("–")].join(". ");
  }
}
