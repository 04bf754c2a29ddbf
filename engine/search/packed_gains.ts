// Proven gains in a sorted table that is searched where it lies, so that a large book needs no parsing.
//
// Entries are sorted by their positions' ranks. Each has five bytes: the low 32 bits of the rank, and the mover's future
// gain. Before them, an index says where the entries for each value of the high bits begin. Numbers are big-endian.
//
//   | length of the index | index... | entries... |
import { COUNT_DIGITS } from "../notation/position.ts";
import { MAX_STONES } from "../rules/sowing.ts";
import type { ProvenGains } from "./book.ts";

const PITS = 12;
const WORD_BYTES = 4, ENTRY_BYTES = 5;
const LOW_RANKS = 2 ** 32;

/** `TERMS[pit][stones]` is C(stones + pit, pit + 1). Each row holds the running sums of the one before. */
const TERMS = [Array.from({ length: MAX_STONES + 1 }, (_, stones) => stones)];
while (TERMS.length < PITS) {
  let sum = 0;
  TERMS.push(TERMS.at(-1)!.map((term) => sum += term));
}

/** A position's place among all positions, by the combinatorial number system. It has 47 bits at most. */
function rankOf(key: string): number {
  let rank = 0;
  for (let pit = 0, stones = 0; pit < PITS; pit++) {
    stones += COUNT_DIGITS.indexOf(key[pit]);
    rank += TERMS[pit][stones];
  }
  return rank;
}

function keyOf(rank: number): string {
  const stonesUpTo: number[] = [];
  for (let pit = PITS - 1; pit >= 0; pit--) {
    stonesUpTo[pit] = TERMS[pit].findLastIndex((term) => term <= rank);
    rank -= TERMS[pit][stonesUpTo[pit]];
  }
  return stonesUpTo.map((stones, pit) => COUNT_DIGITS[stones - (stonesUpTo[pit - 1] ?? 0)]).join("");
}

export function packGains(gains: [key: string, gain: number][]): Uint8Array {
  const ranked = gains.map(([key, gain]) => ({ rank: rankOf(key), gain })).sort((a, b) => a.rank - b.rank);
  const index: number[] = [];
  ranked.forEach(({ rank }, entry) => {
    while (index.length * LOW_RANKS <= rank) index.push(entry);
  });
  const words = [index.length, ...index], entriesAt = words.length * WORD_BYTES;
  const view = new DataView(new ArrayBuffer(entriesAt + ranked.length * ENTRY_BYTES));
  words.forEach((word, i) => view.setUint32(i * WORD_BYTES, word));
  ranked.forEach(({ rank, gain }, entry) => {
    view.setUint32(entriesAt + entry * ENTRY_BYTES, rank % LOW_RANKS);
    view.setInt8(entriesAt + entry * ENTRY_BYTES + WORD_BYTES, gain);
  });
  return new Uint8Array(view.buffer);
}

export class PackedGains implements ProvenGains {
  readonly size: number;
  readonly #index: number[];
  readonly #entries: DataView;

  constructor({ buffer, byteOffset, length }: Uint8Array) {
    const view = new DataView(buffer, byteOffset, length);
    this.#index = Array.from({ length: view.getUint32(0) }, (_, high) => view.getUint32((1 + high) * WORD_BYTES));
    const entriesAt = (1 + this.#index.length) * WORD_BYTES;
    this.#entries = new DataView(buffer, byteOffset + entriesAt, length - entriesAt);
    this.size = Math.floor(this.#entries.byteLength / ENTRY_BYTES);
  }

  #start(high: number): number {
    return this.#index[high] ?? this.size;
  }

  #low(entry: number): number {
    return this.#entries.getUint32(entry * ENTRY_BYTES);
  }

  #gain(entry: number): number {
    return this.#entries.getInt8(entry * ENTRY_BYTES + WORD_BYTES);
  }

  get(key: string): number | undefined {
    const rank = rankOf(key), high = Math.floor(rank / LOW_RANKS), low = rank % LOW_RANKS;
    for (let first = this.#start(high), end = this.#start(high + 1); first < end;) {
      const middle = (first + end) >> 1;
      if (this.#low(middle) === low) return this.#gain(middle);
      if (this.#low(middle) < low) first = middle + 1;
      else end = middle;
    }
  }

  *[Symbol.iterator](): Generator<[key: string, gain: number]> {
    for (const high of this.#index.keys()) {
      for (let entry = this.#start(high); entry < this.#start(high + 1); entry++) {
        yield [keyOf(high * LOW_RANKS + this.#low(entry)), this.#gain(entry)];
      }
    }
  }
}
