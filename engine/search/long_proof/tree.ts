// The top of a long proof: the costliest bounds that its steps have proven, and the questions that they had to split.
// Findings only ever narrow bounds, so they may come in any order, late or twice.
import { InputError } from "../../errors.ts";
import { total } from "../../numbers.ts";
import type { RulesName } from "../../rules/rule_sets.ts";
import type { Bounds } from "../value.ts";
import {
  boundsAfter,
  type Findings,
  idOf,
  type KeyedMove,
  movesOf,
  type Proven,
  questionAfter,
  type Split,
  stonesIn,
  type TargetQuestion,
  worthOf,
} from "./findings.ts";

export interface Entry extends Bounds {
  /** A move that achieves the lower bound. */
  pit: number | null;
  nodes: number;
}

/** A question that is ready for a step, and how likely it is that the proof will need its answer. */
export interface Leaf extends TargetQuestion {
  chance: number;
}

/** A split question, with all its moves: first those that were refuted, and then the rest in the order to try. */
type Branch = (KeyedMove & { chanceToFail: number })[];

/** With this much more slack, the odds that a move reaches its target are e times as good. */
const STONES_PER_ODDS = 0.75;
/** A move's refutation is taken to be this share of the one before it, since the best moves come first. */
const NEXT_MOVE_SHARE = 0.6;

export class ProofTree {
  readonly #entries = new Map<string, Entry>();
  readonly #branches = new Map<string, Branch>();
  /** For each position, the split positions that have a move to it, with all their moves. */
  readonly #parents = new Map<string, Map<string, KeyedMove[]>>();

  constructor(readonly rules: RulesName) {}

  get hasSplits(): boolean {
    return this.#branches.size > 0;
  }

  entryOf(key: string): Entry {
    const entry = this.#entries.get(key);
    if (entry) return entry;
    const stones = stonesIn(key);
    return { low: 0 - stones, high: stones, pit: null, nodes: 0 };
  }

  /** Adds proven bounds, and backs them up to the positions above. */
  narrow([key, low, high, pit, nodes]: Proven): void {
    const known = this.entryOf(key);
    if (low > known.high || high < known.low) {
      throw new InputError(`two proofs disagree about the position ${key}: one of the books or workers is faulty`);
    }
    const isBetterPit = low > known.low || (low === known.low && known.pit === null);
    this.#entries.set(key, {
      low: Math.max(low, known.low),
      high: Math.min(high, known.high),
      pit: isBetterPit ? pit : known.pit,
      nodes: Math.max(nodes, known.nodes),
    });
    if (low <= known.low && high >= known.high) return;
    for (const [parent, moves] of this.#parents.get(key) ?? []) this.#backUp(parent, moves);
  }

  add({ proven, splits }: Pick<Findings, "proven" | "splits">): void {
    for (const bounds of proven) this.narrow(bounds);
    for (const split of splits) {
      const branch = this.#branches.getOrInsertComputed(idOf(split), () => this.#branchOf(split));
      for (const move of branch) this.#parents.getOrInsert(move.key, new Map()).set(split.key, branch);
      this.#backUp(split.key, branch);
    }
  }

  #branchOf({ key, open }: Split): Branch {
    const placeOf = (move: KeyedMove): number => open.findIndex(([pit]) => pit === move.pit);
    return movesOf(key, this.rules).sort((a, b) => placeOf(a) - placeOf(b)).map((move) => {
      const slack = open[placeOf(move)]?.[1] ?? -Infinity;
      return { ...move, chanceToFail: 1 / (1 + Math.exp(slack / STONES_PER_ODDS)) };
    });
  }

  worthOf(move: KeyedMove): Bounds {
    return worthOf(move, this.entryOf(move.key));
  }

  /** A position is worth its best move. */
  #backUp(key: string, moves: KeyedMove[]): void {
    const worths = moves.map((move) => this.worthOf(move));
    const low = Math.max(...worths.map(({ low }) => low));
    const high = Math.max(...worths.map(({ high }) => high));
    const { pit } = moves[worths.findIndex((worth) => worth.low === low)];
    this.narrow([key, low, high, pit, total(moves.map((move) => this.entryOf(move.key).nodes))]);
  }

  /** A position's moves, once it and they have each been given what the other's bounds imply. */
  movesOf(key: string): KeyedMove[] {
    const moves = movesOf(key, this.rules);
    if (moves.length > 0) this.#backUp(key, moves);
    const { low, high, pit } = this.entryOf(key);
    for (const move of moves) {
      const after = boundsAfter(move, { low: move.pit === pit ? low : -Infinity, high });
      this.narrow([move.key, after.low, after.high, null, 0]);
    }
    return moves;
  }

  isAnswered({ key, target }: TargetQuestion): boolean {
    const { low, high } = this.entryOf(key);
    return low >= target || high < target;
  }

  /** The questions that this one waits for, in the order of a plain search. It has none once it is answered. */
  leavesOf(question: TargetQuestion, chance = 1): Leaf[] {
    if (this.isAnswered(question)) return [];
    const branch = this.#branches.get(idOf(question));
    if (!branch) return [{ ...question, chance }];
    const leaves: Leaf[] = [];
    for (const move of branch) {
      const below = this.leavesOf(questionAfter(move, question.target), chance);
      leaves.push(...below);
      // A later move is needed only if this one fails.
      if (below.length > 0) chance *= move.chanceToFail;
    }
    return leaves;
  }

  /** A rough share of the question's work that is done. */
  shareDone(question: TargetQuestion): number {
    if (this.isAnswered(question)) return 1;
    let done = 0, all = 0, size = 1;
    for (const move of this.#branches.get(idOf(question)) ?? []) {
      const next = questionAfter(move, question.target);
      done += size * this.shareDone(next);
      all += size;
      size *= NEXT_MOVE_SHARE * (this.isAnswered(next) ? 1 : move.chanceToFail);
    }
    return all === 0 ? 0 : done / all;
  }
}
