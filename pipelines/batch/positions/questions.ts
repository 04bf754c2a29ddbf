// The positions that `solve` and `analyze` are asked about come in rounds. A file is one round. While stdin stays open,
// a round is whatever lines have arrived, and the engines stay ready for the next.
import type { Checked } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import type { Position } from "../../../engine/notation/position.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import type { ListedPosition } from "../../archives/position_entry.ts";
import { MANY_PROOFS } from "../../host/sizes.ts";
import { openPipe } from "../../system/files/text.ts";
import { count } from "../../system/terminal/format.ts";
import { unlessStopped } from "../../system/waiting.ts";
import { type BadLine, type POSITION_OPTIONS, PositionSource } from "./read_positions.ts";

/** Its `line` is null where the input as a whole cannot be read. */
export type BadInput = BadLine | { error: string; line: null };

/** More positions than this would not fit in the heap. */
const MOST_HELD = 5_000_000;

/** An engine that cannot know what will come is sized as if for these. */
export const anyPositions = (rules: RulesName): GameState[] => Array(MANY_PROOFS + 1).fill(GameState.start(rules));

export class Questions {
  readonly source: PositionSource;
  /** Those of stdin that have not been passed on, the last first. */
  readonly #badLines: BadLine[] = [];
  #isSorted = true;

  /** `onBadLine` gets each bad line of stdin, in its turn among the answers. */
  constructor(
    positions: Position | Iterable<Position>,
    settings: Checked<typeof POSITION_OPTIONS>,
    private readonly onBadLine?: (bad: BadInput) => void,
  ) {
    this.source = new PositionSource(positions, settings);
    if (this.source.file !== "-") return;
    this.source.onBadLine = (bad) => {
      this.#badLines.push(bad);
      this.#isSorted = false;
    };
  }

  /** Whether more rounds may come. It is known once the first has. */
  get isOpen(): boolean {
    return (this.source.pipe?.state ?? "ended") !== "ended";
  }

  /** Holds what `pick` takes of each position. A stop ends it at once, even while it waits for stdin. */
  async *rounds<Picked>(pick: (listed: ListedPosition) => Picked, signal?: AbortSignal): AsyncGenerator<Picked[]> {
    if (this.source.file === "-") this.source.pipe = await unlessStopped(openPipe(), signal);
    const batches = this.source[Symbol.asyncIterator]();
    const held: Picked[] = [];
    while (!signal?.aborted) {
      const batch = await unlessStopped(batches.next().catch((error) => this.#endWith(error)), signal);
      if (!batch) return;
      for (const listed of batch.value ?? []) held.push(pick(listed));
      if (held.length > MOST_HELD) {
        throw new InputError(`there are over ${count(MOST_HELD)} positions: only solve --out takes any number`);
      }
      if (!batch.done && !this.isOpen) continue;
      if (held.length > 0) yield held.splice(0);
      this.passOnBadLines();
      if (batch.done) return;
    }
  }

  /** A caller who is waiting hears why no more answers will come. */
  #endWith(error: unknown): never {
    if (this.isOpen && error instanceof InputError) this.onBadLine?.({ error: error.message, line: null });
    throw error;
  }

  /** Call it before each answer, with its question's line. */
  passOnBadLines(before = Infinity): void {
    if (!this.#isSorted) this.#badLines.sort((a, b) => b.line - a.line);
    this.#isSorted = true;
    while (this.#badLines.length > 0 && this.#badLines.at(-1)!.line < before) {
      const bad = this.#badLines.pop()!;
      this.onBadLine?.(bad);
    }
  }
}

/** Gives an answer to each question of each group. It must take the next group only when it is asked for its first answer. */
type Answering<Question, Answer> = (groups: Iterable<Question[]>, rules: RulesName) => AsyncGenerator<Answer>;

/** Each rule set has an engine and a tablebase of its own, and so many stay ready. */
const MOST_READY = 4;

/** Answers one rule set's questions at a time, but gives all in the order that they came. */
export class Answerer<Question, Answer> implements AsyncDisposable {
  readonly #ready = new Map<RulesName, AsyncGenerator<Answer>>();
  #group: Question[] = [];

  constructor(
    private readonly input: { isOpen: boolean },
    private readonly rulesOf: (question: Question) => RulesName,
    private readonly answering: Answering<Question, Answer>,
  ) {}

  *#groups(): Generator<Question[]> {
    for (;;) yield this.#group;
  }

  async *answer(questions: Question[]): AsyncGenerator<[Question, Answer]> {
    const answers = new Map<number, Answer>();
    let given = 0;
    for (const [rules, places] of Map.groupBy(questions.keys(), (place) => this.rulesOf(questions[place]))) {
      this.#group = places.map((place) => questions[place]);
      const answering = this.#ready.getOrInsertComputed(rules, () => this.answering(this.#groups(), rules));
      for (const place of places) {
        const { done: wasStopped, value } = await answering.next();
        if (wasStopped) return;
        answers.set(place, value);
        for (; answers.has(given); answers.delete(given++)) yield [questions[given], answers.get(given)!];
      }
      await this.#keepOnly(this.input.isOpen ? MOST_READY : 0);
    }
  }

  async #keepOnly(most: number): Promise<void> {
    for (const [rules, answering] of this.#ready) {
      if (this.#ready.size <= most) return;
      this.#ready.delete(rules);
      await answering.return(undefined);
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#keepOnly(0);
  }
}
