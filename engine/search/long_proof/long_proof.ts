// The coordinator's part in a long proof. From the findings so far it chooses the next steps, and it searches nothing
// itself. It has no other state, so a proof resumes by adding its findings again.
import { positionKey } from "../../notation/position.ts";
import { clamp, rounded } from "../../numbers.ts";
import type { GameState } from "../../rules/game_state.ts";
import { firstPitOf } from "../../rules/sowing.ts";
import type { Book } from "../book.ts";
import type { Solution } from "../solving.ts";
import { type Bounds, STEP, valueWithin } from "../value.ts";
import {
  type Findings,
  idOf,
  type KeyedMove,
  type Proven,
  questionAfter,
  type Step,
  type TargetQuestion,
} from "./findings.ts";
import { ProofTree } from "./tree.ts";

export interface LongProofOptions {
  /** Prove every move's value too. */
  moves?: boolean;
  book?: Book;
  /** The share of the nodes that goes to bounds far from the value. They are cheap, and give a stop something to show. */
  boundsShare?: number;
  /** The fewest and the most nodes that a step may be allowed. */
  stepNodes?: [number, number];
}

/** `forBounds` marks the work on far bounds. */
export type PlannedStep = Step & { forBounds?: boolean };
export type PlannedFindings = Findings & { forBounds?: boolean };

const STEP_NODES: [number, number] = [250_000, 16_000_000];
/** A step may take this share of the nodes so far, which is all that a crash or a needless step can waste. */
const STEP_SHARE = 1 / 8;
const UNTIMED_BOUNDS_SHARE = 0.02;
/** A longer search guesses no better. */
const GUESS_NODES = 100_000;
/** How many of the latest bounds go with each step. */
const SHARED_BOUNDS = 300;

/** What is being proven. With no target, it waits for a guess. `move` leads to it, unless it is the position itself. */
export interface Goal extends Pick<Step, "key" | "target"> {
  move?: KeyedMove;
}

/** What a solution that was cut short says of its position. A book's value is left out, since no search has shown it. */
export function findingsIn(state: GameState, { low, high, value, nodes, seconds }: Solution, book?: Book): Findings {
  const key = positionKey(state), { lead } = state;
  const proven: Proven[] = book?.provenValue(state) === undefined ? [[key, low - lead, high - lead, null, 0]] : [];
  return { proven, splits: [], guess: { key, gain: value - lead }, nodes, seconds };
}

export class LongProof {
  readonly tree: ProofTree;
  readonly key: string;
  /** What is left to prove, the most urgent first. It is empty when the proof is done. */
  goals: Goal[];
  nodes = 0;
  /** The time of all the steps together. */
  seconds = 0;
  readonly #guesses = new Map<string, number>();
  #boundsNodes = 0;
  #latest: Proven[] = [];

  constructor(readonly state: GameState, private readonly options: LongProofOptions = {}) {
    this.tree = new ProofTree(state.rules);
    this.key = positionKey(state);
    for (const listed of [state, ...state.legal.map((pit) => state.after(pit))]) {
      const value = options.book?.provenValue(listed);
      if (value === undefined) continue;
      this.tree.narrow([positionKey(listed), value - listed.lead, value - listed.lead, null, 0]);
    }
    this.goals = this.#openGoals();
  }

  add(findings: PlannedFindings): void {
    const { guess, proven, nodes, seconds, forBounds } = findings;
    this.tree.add(findings);
    if (guess) this.#guesses.getOrInsert(guess.key, guess.gain);
    this.#latest = [...this.#latest, ...proven].slice(-SHARED_BOUNDS);
    this.nodes += nodes;
    this.seconds = rounded(this.seconds + seconds, 3);
    if (forBounds) this.#boundsNodes += nodes;
    this.goals = this.#openGoals();
  }

  /** The next question about a position's value. The first one lies between the two likeliest values. */
  #questionOn(key: string): Goal {
    const { low, high } = this.tree.entryOf(key);
    const guess = this.#guesses.get(key);
    if (guess === undefined) return { key };
    const target = low + STEP * Math.ceil((guess - low) / STEP);
    return { key, target: clamp(target, low + STEP, high) };
  }

  /** The question on whichever bound is further from the guess, that would move it a third of the way there. */
  #questionOnBounds(): TargetQuestion | undefined {
    const { key } = this, { low, high } = this.tree.entryOf(key);
    const guess = this.#guesses.get(key);
    if (guess === undefined || low === high) return undefined;
    const gain = clamp(guess, low, high);
    const stride = STEP * Math.ceil(Math.max(gain - low, high - gain) / 3 / STEP);
    return { key, target: gain - low > high - gain ? low + stride : high - stride + STEP };
  }

  /** First the value, then a move that holds it, and then the values of the other moves. */
  #openGoals(): Goal[] {
    const moves = this.tree.movesOf(this.key);
    const { low, high, pit } = this.tree.entryOf(this.key);
    if (low < high) return [this.#questionOn(this.key)];
    const open = moves.filter((move) => this.tree.worthOf(move).low < this.tree.worthOf(move).high);
    if (this.options.moves) return open.map((move) => ({ ...this.#questionOn(move.key), move }));
    const likely = pit === null ? open.find((move) => this.tree.worthOf(move).high === high) : undefined;
    return likely ? [{ ...questionAfter(likely, high), move: likely }] : [];
  }

  /** The step that is most surely needed, among those that are not `running` already. */
  nextStep(running: PlannedStep[]): PlannedStep | undefined {
    const { stepNodes = STEP_NODES, boundsShare = UNTIMED_BOUNDS_SHARE } = this.options;
    const { goals } = this;
    const isFree = (step: Goal): boolean => !running.some((other) => idOf(other) === idOf(step));
    const bestOf = (questions: TargetQuestion[], share: number): Step | undefined => {
      const leaves = questions.flatMap((question) => this.tree.leavesOf(question)).filter(isFree);
      const [leaf] = leaves.sort((a, b) => b.chance - a.chance);
      const nodes = Math.round(clamp(this.nodes * share, ...stepNodes));
      return leaf && { key: leaf.key, target: leaf.target, nodes, known: this.#latest };
    };

    const unguessed = goals.find((goal) => goal.target === undefined && isFree(goal));
    if (unguessed) return { key: unguessed.key, nodes: GUESS_NODES };

    const boundsAreDue = this.#boundsNodes < this.nodes * boundsShare && !running.some((step) => step.forBounds);
    const onBounds = boundsAreDue ? this.#questionOnBounds() : undefined;
    const forBounds = onBounds && bestOf([onBounds], boundsShare / 2);
    if (forBounds) return { ...forBounds, forBounds: true };
    return bestOf(goals.filter((goal): goal is TargetQuestion => goal.target !== undefined), STEP_SHARE);
  }

  /** Bounds on a gain, as final margins. */
  #margins({ low, high }: Bounds): Bounds {
    return { low: this.state.lead + low, high: this.state.lead + high };
  }

  /** Best play, for as long as the tree has it. */
  #bestLine(): number[] {
    const line: number[] = [];
    for (let { state } = this;; state = state.after(line.at(-1)!)) {
      const key = positionKey(state);
      this.tree.movesOf(key);
      const { low, high, pit } = this.tree.entryOf(key);
      if (low < high || pit === null) return line;
      line.push(firstPitOf(state.player) + pit);
    }
  }

  /** All that is proven so far. */
  get solution(): Solution {
    const { state, tree, key, nodes, seconds } = this;
    const bounds = this.#margins(tree.entryOf(key));
    const found = valueWithin(bounds, state.lead + (this.#guesses.get(key) ?? 0));
    const pv = this.#bestLine();
    const moves: Solution["moves"] = {};
    for (const move of found.exact ? tree.movesOf(key) : []) {
      const pit = firstPitOf(state.player) + move.pit;
      const { value, exact } = valueWithin(this.#margins(tree.worthOf(move)));
      if (exact && (this.options.moves || pit === pv[0])) moves[pit] = value;
    }
    return { position: `${state}`, ...found, ...bounds, moves, pv, nodes, seconds };
  }
}
