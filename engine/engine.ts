import { callback, checkOptions, NUMBER, SWITCH, TEXT, wholeNumber } from "./checks.ts";
import { InputError } from "./errors.ts";
import type { Kernel } from "./kernel/kernel.ts";
import { MAX_TABLE_STONES, type Region } from "./kernel/memory_map.ts";
import { type TableEntry, walkSlice } from "./kernel/table_walk.ts";
import type { Team } from "./kernel/team.ts";
import { type Position, stateOf } from "./notation/position.ts";
import { DEFAULT_SEED } from "./random.ts";
import type { GameState } from "./rules/game_state.ts";
import type { RulesName } from "./rules/rule_sets.ts";
import type { Book } from "./search/book.ts";
import { Budget, finish, type Limits, type Task } from "./search/budget.ts";
import { type Judgement, judgeMoves, type JudgeOptions } from "./search/judging.ts";
import { type Label, type LabelLimits, labelPosition } from "./search/labelling.ts";
import { type MoveValues, valueMoves } from "./search/move_values.ts";
import { parsePlayer, type Player } from "./search/players.ts";
import { ProofHash } from "./search/proof_hash.ts";
import { type ProofNets, Prover } from "./search/prover.ts";
import type { Repertoire } from "./search/repertoire.ts";
import { type Solution, type SolveOptions, solvePosition } from "./search/solving.ts";
import { findStrategies, type Strategies, type StrategyOptions } from "./search/strategies.ts";
import { type Analysis, think, type ThinkOptions } from "./search/thinking.ts";
import type { Bounds } from "./search/value.ts";

export interface AnalyzeOptions extends Partial<Omit<ThinkOptions, "withLine" | "repertoire">> {
  /** A level with its settings, such as `expert:time=100`. The default is `expert`. */
  player?: string;
}

const PAUSES = { stop: callback<() => boolean>(), slice: NUMBER };
const ANALYZE_OPTIONS = {
  player: TEXT.or("expert"),
  seed: NUMBER.or(DEFAULT_SEED),
  onDepth: callback<(analysis: Analysis) => void>(),
  ...PAUSES,
};
const SOLVE_OPTIONS = {
  moves: SWITCH,
  book: SWITCH,
  nodes: NUMBER,
  time: NUMBER,
  onBounds: callback<(bounds: Bounds) => void>(),
  ...PAUSES,
};

const MAX_PERFT_DEPTH = 20;

/** Where the files that players name come from. The engine itself reads none. */
export interface PlayerFiles {
  weights(path: string, kernel: Kernel): Uint8Array;
  book(path: string, rules: RulesName): Book;
  repertoire(path: string, rules: RulesName): Repertoire;
}

export interface EngineParts {
  kernel: Kernel;
  /** The default is all of the thread's own. */
  hash?: Region;
  book?: Book;
  /** In each pit of the position `start`. */
  stones?: number;
  team?: Team;
  /** Left out where the user has given a net. */
  proofNets?: ProofNets;
  files?: PlayerFiles;
  /**
   * Whether even a request with a limit on nodes or depth may use earlier proofs, as the moves of one game do.
   * Results then repeat only from one `forget` to the next.
   */
  keepsProofs?: boolean;
  /** Whether other engines are using the same hash, which this one must then never empty. */
  sharesHash?: boolean;
  onClose?: () => void;
}

/** Search and proofs for one rule set. It works on one request at a time, and blocks its thread meanwhile. */
export class Engine {
  readonly #kernel: Kernel;
  readonly #prover: Prover;
  readonly #parts: EngineParts;

  /** @internal Call `loadEngine` or `openEngine`. */
  constructor(parts: EngineParts) {
    const { kernel, hash = kernel.regions.proofHash, book, team, proofNets } = parts;
    this.#parts = parts;
    this.#kernel = kernel;
    this.#prover = new Prover(kernel, new ProofHash(kernel, hash), { book, team, proofNets });
    // A table that was built beforehand had the hash for its scratch space.
    if (!kernel.shared.plan.growsInUse) this.forget();
  }

  get rules(): RulesName {
    return this.#kernel.shared.plan.rules;
  }

  /** Positions with up to this many stones in play are looked up in the tablebase. */
  get tableStones(): number {
    return this.#kernel.tableStones;
  }

  #state(position: Position): GameState {
    const state = stateOf(position, this.rules, this.#parts.stones);
    this.#kernel.setRoot(state); // refuses other rules
    return state;
  }

  get #files(): PlayerFiles {
    if (this.#parts.files) return this.#parts.files;
    throw new InputError("this engine cannot read a player's files");
  }

  /** Other requests may come while a task is paused, so the net is its own only while it runs. */
  *#withNet<T>(weights: Uint8Array, task: Task<T>): Task<T> {
    for (;; yield) {
      const step = this.#kernel.withNet(weights, () => task.next());
      if (step.done) return step.value;
    }
  }

  /** Proofs are remembered from one request to the next, except under limits whose results must repeat. */
  #proverFor({ nodes, depth, time, book, bookFile, netFile }: Partial<Player>): Prover {
    const usualBook = book === false ? undefined : this.#prover.book;
    const prover = this.#prover.with({
      book: bookFile ? this.#files.book(bookFile, this.rules) : usualBook,
      proofNets: netFile ? undefined : this.#parts.proofNets,
    });
    if ((nodes ?? depth) === undefined) return prover.racing();
    const mustRepeat = time === undefined && !this.#parts.keepsProofs;
    // A depth limit alone spends no nodes on proofs.
    return mustRepeat ? prover.isolated(nodes ?? 0) : prover;
  }

  /** A player's move, with its value and line. */
  analyze(position: Position, options: AnalyzeOptions = {}): Analysis {
    return finish(this.analyzeInSlices(position, options));
  }

  /**
   * As `analyze`, but pausing after every `slice` nodes. Call `next()` to carry on. If the engine searches for another
   * request meanwhile, `next()` may throw an `InputError`.
   */
  analyzeInSlices(position: Position, options: AnalyzeOptions = {}): Task<Analysis> {
    const { player, ...more } = checkOptions("analyze", ANALYZE_OPTIONS, options);
    return this.chooseMove(position, parsePlayer(player), { ...more, withLine: true });
  }

  /** The exact value, or the bounds proven so far if a limit is reached first. */
  solve(position: Position, options: SolveOptions = {}): Solution {
    return finish(this.solveInSlices(position, options));
  }

  /** The net's estimate of the final margin for the player to move, with no search. */
  estimate(position: Position): number {
    return this.#kernel.estimate(this.#state(position), true);
  }

  /** How many lines of exactly this many sowings there are. */
  perft(position: Position, depth: number): number {
    this.#state(position);
    depth = wholeNumber("the depth", depth, 0, MAX_PERFT_DEPTH);
    return depth === 0 ? 1 : this.#kernel.exports.perft(depth);
  }

  /**
   * Every unfinished position with exactly this many stones in play, with its proven value, millions a second.
   * The engine's tablebase must hold that many.
   */
  walkTable(stones: number): Generator<TableEntry, void> {
    stones = wholeNumber("the stones in play", stones, 0, MAX_TABLE_STONES);
    if (stones <= this.tableStones) return walkSlice(this.#kernel, stones);
    throw new InputError(`this engine's tablebase has ${this.tableStones} stones: open one with { table: ${stones} }`);
  }

  /** Ends the engine's other threads, if it has any. */
  close(): void {
    this.#parts.onClose?.();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  /** @internal As `analyzeInSlices`, for a player that has been parsed. */
  chooseMove(position: Position, player: Player, options: ThinkOptions): Task<Analysis> {
    const state = this.#state(position);
    const repertoire = player.repertoireFile ? this.#files.repertoire(player.repertoireFile, this.rules) : undefined;
    const task = think(this.#proverFor(player), state, player, { ...options, repertoire });
    return player.netFile ? this.#withNet(this.#files.weights(player.netFile, this.#kernel), task) : task;
  }

  /** @internal As `solve`, but pausing after every `slice` nodes. */
  solveInSlices(position: Position, options: SolveOptions): Task<Solution> {
    const state = this.#state(position);
    const settings = checkOptions("solve", SOLVE_OPTIONS, options);
    return solvePosition(this.#proverFor(settings), state, settings);
  }

  /** @internal A position's value, and if they are asked for, its moves'. */
  label(position: Position, limits: LabelLimits): Label {
    return finish(labelPosition(this.#proverFor({ nodes: limits.nodes }), this.#state(position), limits));
  }

  /** @internal Calls back with better and better values of every move. */
  valueMoves(position: Position, limits: Limits, onValues: (values: MoveValues) => void): Task<void> {
    return valueMoves(this.#prover, this.#state(position), limits, onValues);
  }

  /** @internal What each move of a game lost. */
  judgeMoves({ start, moves }: { start: Position; moves: number[] }, options: JudgeOptions): Task<Judgement[]> {
    return judgeMoves(this.#prover, { start: this.#state(start), moves }, options);
  }

  /** @internal Best play after a move whose value is proven, for up to `length` sowings. */
  lineAfter(state: GameState, pit: number, value: number, length: number, limits: Limits): number[] {
    const budget = new Budget(this.#kernel, limits);
    return finish(this.#prover.bestLine(this.#state(state), value, budget, [pit], 1 + length)).slice(1);
  }

  /** @internal Those of some moves that are proven to be worth a value or more. Undefined if a limit ends a proof. */
  movesWorth(state: GameState, pits: number[], value: number, limits: Limits): number[] | undefined {
    const prover = this.#prover.racing(), budget = new Budget(this.#kernel, limits);
    const answers = pits.map((pit) => finish(prover.achieves(this.#state(state), pit, value, budget)));
    return answers.includes(undefined) ? undefined : pits.filter((_, index) => answers[index]);
  }

  /** @internal The strategies that pin a proven value, down to the tablebase, unless one has over `mostMoves`. */
  strategies(state: GameState, value: number, options: StrategyOptions): Strategies | undefined {
    return findStrategies(this.#prover, this.#state(state), value, options);
  }

  /** @internal Empties a hash of its own, so that what follows does not depend on what came before. */
  forget(): void {
    if (!this.#parts.sharesHash) this.#prover.hash.clear();
  }

  /** @internal */
  useBook(book: Book | undefined): void {
    this.#prover.book = book;
  }
}
