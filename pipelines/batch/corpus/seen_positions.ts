// Which of the mover's twelve-pit views have come up, in eight bytes each, and with no two taken for one.
import { deriveSeed } from "../../../engine/random.ts";
import { type GameState, moverPits } from "../../../engine/rules/game_state.ts";
import { MAX_STONES } from "../../../engine/rules/sowing.ts";

/** For each number of pits, how many ways there are to put fewer than so many stones in them. */
const WAYS: number[][] = [];
for (let pits = 0; pits < 12; pits++) {
  const row = [0];
  for (let stones = 1; stones <= MAX_STONES; stones++) row.push(row[stones - 1] + (WAYS[pits - 1]?.[stones] ?? 1));
  WAYS.push(row);
}

/** A position's number, from 1 to below 2^47, by the combinatorial number system. */
function viewNumber(state: GameState): number {
  let stones = 0;
  let number = 1;
  moverPits(state).forEach((count, pit) => {
    stones += count;
    number += WAYS[pit][stones];
  });
  return number;
}

const FULLEST = 0.75;

/** An open-addressing hash set, since a `Set` holds at most 16 million members. */
export class SeenPositions {
  #slots = new Float64Array(1 << 10);
  #size = 0;

  /** Remembers it, and tells whether that was the first time. */
  isNew(state: GameState): boolean {
    if (!this.#insert(viewNumber(state))) return false;
    this.#size++;
    if (this.#size > FULLEST * this.#slots.length) {
      const numbers = this.#slots;
      this.#slots = new Float64Array(2 * numbers.length);
      for (const number of numbers) if (number > 0) this.#insert(number);
    }
    return true;
  }

  #insert(number: number): boolean {
    const slots = this.#slots;
    let at = deriveSeed(number) % slots.length;
    while (slots[at] !== 0 && slots[at] !== number) at = (at + 1) % slots.length;
    if (slots[at] === number) return false;
    slots[at] = number;
    return true;
  }
}
