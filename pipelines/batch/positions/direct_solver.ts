// Proves positions in this thread, which is the quickest way to a short proof: all threads share each search, and the
// tablebase grows only as far as the proofs repay.
import { rangeText, signed } from "../../../analysis/figures.ts";
import { Engine, type EngineParts } from "../../../engine/engine.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { Findings } from "../../../engine/search/long_proof/findings.ts";
import { findingsIn } from "../../../engine/search/long_proof/long_proof.ts";
import { Recorder } from "../../../engine/search/long_proof/recorder.ts";
import type { Solution, SolveOptions } from "../../../engine/search/solving.ts";
import { boundsByStones } from "../../../engine/search/value.ts";
import { nodesSearched, openParts } from "../../host/open_engine.ts";
import { INSTANT_TABLE, sizeForSolving } from "../../host/sizes.ts";
import { TableGrowth } from "../../host/table_growth.ts";
import { compact, duration } from "../../system/terminal/format.ts";
import { showStatus } from "../../system/terminal/output.ts";
import { Pacer } from "../../system/waiting.ts";
import { anyPositions } from "./questions.ts";

export interface DirectSettings {
  threads: number;
  table?: number;
  hash?: number;
  net?: string;
  book?: string | false;
  moves?: boolean;
  time?: number;
  signal?: AbortSignal;
  /** Whether more positions may come than it is opened for. */
  isOpen?: boolean;
}

/** Nodes between two looks at whether the table should grow, and once it has, at whether Ctrl-C was pressed. */
const SLICE = { growing: 200_000, grown: 1_000_000 };
const REDRAW_MILLISECONDS = 200;

export class DirectSolver implements Disposable {
  readonly #engine: Engine;
  readonly #growth: TableGrowth;
  #pacer = new Pacer();

  /** The positions share their rules, and are to be solved in turn. */
  static async open(states: GameState[], settings: DirectSettings): Promise<DirectSolver> {
    const { book, net, isOpen } = settings, [{ rules }] = states;
    const { table, hash, threads } = sizeForSolving(isOpen ? anyPositions(rules) : states, { ...settings, rules });
    const grows = settings.table === undefined && table > INSTANT_TABLE;
    const parts = await openParts({ rules, net, book, table, hash, threads }, settings.threads, { empty: grows });
    const solver = new DirectSolver(parts, { ...settings, threads });
    await solver.expect(states);
    return solver;
  }

  private constructor(
    private readonly parts: EngineParts,
    private readonly settings: DirectSettings,
  ) {
    this.#engine = new Engine(parts);
    this.#growth = new TableGrowth(parts, settings.isOpen);
  }

  /** Options that show the bounds so far. The solver's regular question about stopping is the cue to redraw. */
  #watch(state: GameState, giveUpAt: number): SolveOptions {
    const began = performance.now(), nodesBefore = nodesSearched(this.parts);
    let bounds = boundsByStones(state);
    let drawn = began;
    const stop = (): boolean => {
      const now = performance.now();
      if (now - drawn >= REDRAW_MILLISECONDS) {
        drawn = now;
        const known = bounds.low < bounds.high ? rangeText(bounds) : `${signed(bounds.low)}, now its moves`;
        const nodes = nodesSearched(this.parts) - nodesBefore;
        showStatus(`Solving: value ${known}, ${compact(nodes)} nodes, ${duration((now - began) / 1000)}`);
      }
      return now >= giveUpAt || Boolean(this.settings.signal?.aborted);
    };
    return { stop, onBounds: (now) => bounds = now };
  }

  /** If it takes longer than `patience` milliseconds, there are `findings` too, from which a long proof can go on. */
  async solve(state: GameState, patience: number): Promise<{ solution: Solution; findings?: Findings }> {
    const { kernel } = this.parts;
    const { moves, time, signal, threads } = this.settings;
    const began = performance.now();
    const slice = kernel.tableStones < kernel.shared.plan.table ? SLICE.growing : SLICE.grown;
    using recorder = new Recorder(kernel, SLICE.grown);
    const task = this.#engine.solveInSlices(state, { moves, time, slice, ...this.#watch(state, began + patience) });
    // Growing takes less time than the proof has had, so until half-time it cannot overrun the limit.
    const halfTime = began + (time ?? Infinity) / 2;
    let step = task.next();
    for (; !step.done; step = task.next()) {
      await this.#pacer.pause();
      if (performance.now() < halfTime && !signal?.aborted) await this.#growth.duringProof();
    }

    const solution = step.value;
    if (performance.now() - began < patience) return { solution };
    const atRoot = findingsIn(state, { ...solution, seconds: solution.seconds * threads }, this.parts.book);
    const { proven, splits } = recorder.findings;
    return { solution, findings: { ...atRoot, proven: [...proven, ...atRoot.proven], splits } };
  }

  /** Call it before each list of positions. `open` does so for the first. */
  expect(states: GameState[]): Promise<void> {
    const { time = Infinity, threads } = this.settings;
    this.#pacer = new Pacer();
    return this.#growth.beforeAll(states, time * threads);
  }

  /** Call it between two positions. */
  async prepareNext(): Promise<void> {
    if (this.#pacer.isDue) await this.#pacer.pause();
    await this.#growth.afterProof();
  }

  [Symbol.dispose](): void {
    this.#engine.close();
  }
}
