// The one place that chooses the sizes of an engine's tablebase and hash.
import { type Check, whole } from "../../engine/checks.ts";
import { InputError } from "../../engine/errors.ts";
import { gigabytes, MAX_TABLE_STONES, MIB } from "../../engine/kernel/memory_map.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { type Player, usesNet } from "../../engine/search/players.ts";
import { noteOnce } from "../system/terminal/output.ts";
import { machineBytes, tableThatFits } from "./memory.ts";

export interface EngineSize {
  rules: RulesName;
  /** Stones in the tablebase. */
  table: number;
  /** Megabytes of proof hash. */
  hash: number;
  /** The hash may shrink to this, so that more threads fit. */
  leastHash?: number;
  /** Whether all threads have one hash, and not one each. */
  sharedHash?: boolean;
  /** Whether the sizes decide results, such as which proofs are within reach. They are then the same on any machine. */
  isFixed?: boolean;
}

/** What the user asked for. A queue's workers have their own memory, so this machine's does not count there. */
export type SizeOptions = Pick<EngineSize, "rules"> & { table?: number; hash?: number; queue?: string };

export const TABLE: Check<number> = whole(0, MAX_TABLE_STONES);
/** This check is another object than `TABLE`, so that `--help` can show its default, `MODEST_TABLE`. */
export const TABLE_FOR_PLAY: Check<number> = whole(0, MAX_TABLE_STONES);
export const HASH: Check<number> = whole(1, 65536);

/** This table takes 0.83 GB, and a few seconds to build. */
export const DEFAULT_TABLE = 23;
/** This one takes 0.23 GB, which suits playing and serving, where several programs may run at once. */
export const MODEST_TABLE = 20;
/** This one is ready too soon for anyone to notice. */
export const INSTANT_TABLE = 16;

/** The default sizes for each kind of work. A job begins by clearing its hash, so short jobs get small ones. */
const SIZES = {
  plainPlay: { table: 0, hash: 1, isFixed: true },
  netPlay: { table: DEFAULT_TABLE, hash: 16, isFixed: true },
  puzzles: { table: DEFAULT_TABLE, hash: 4, isFixed: true },
  quickReview: { table: DEFAULT_TABLE, hash: 2, isFixed: true },
  defaultReview: { table: DEFAULT_TABLE, hash: 8, isFixed: true },
  estimatedBook: { table: DEFAULT_TABLE, hash: 128, isFixed: true },
  provenBook: { table: DEFAULT_TABLE, hash: 256, leastHash: 32, sharedHash: true },
  values: { table: DEFAULT_TABLE, hash: 64, sharedHash: true },
  proofs: { table: DEFAULT_TABLE, hash: 32 },
  largeProof: { table: MAX_TABLE_STONES, hash: 1280, leastHash: 256 },
  certificate: { table: DEFAULT_TABLE, hash: 256 },
  tablebase: { table: DEFAULT_TABLE, hash: 1 },
  library: { table: DEFAULT_TABLE, hash: 64 },
  interactive: { table: MODEST_TABLE, hash: 16 },
} satisfies Record<string, Omit<EngineSize, "rules">>;

export type Work = keyof typeof SIZES;

export const hasFixedSize = (work: Work): boolean => "isFixed" in SIZES[work];

/** Only players that use the net need a tablebase. */
export const workOf = (players: Player[]): Work => players.some(usesNet) ? "netPlay" : "plainPlay";

/** As much of a default table as fits. A fixed one never shrinks, so a small machine must be given a size. */
function defaultTable(wanted: number, isFixed?: boolean): number {
  const table = tableThatFits(wanted);
  if (table === wanted) return table;
  const memory = gigabytes(machineBytes());
  if (isFixed) {
    throw new InputError(
      `the tablebase's size decides these results, and ${memory} of memory is too little for the ` +
        `default of ${wanted} stones: give --table ${table}`,
    );
  }
  noteOnce(`With ${memory} of memory, the default tablebase has ${table} stones, not ${wanted}.`);
  return table;
}

/** A default hash takes no more than an eighth of the memory. */
const defaultHash = (wanted: number): number => Math.min(wanted, Math.ceil(machineBytes() / 8 / MIB));

/** The sizes that were asked for, or else the work's own. By default the table has no more than `mostStones`. */
export function sizeFor(work: Work, { rules, table, hash, queue }: SizeOptions, mostStones = Infinity): EngineSize {
  const usual: EngineSize = { rules, ...SIZES[work] };
  if (work === "plainPlay") return usual;
  const { isFixed, sharedHash } = usual;
  const wantedTable = Math.min(usual.table, mostStones);
  return {
    rules,
    table: table ?? (queue ? wantedTable : defaultTable(wantedTable, isFixed)),
    hash: hash ?? (queue || isFixed ? usual.hash : defaultHash(usual.hash)),
    leastHash: hash ?? usual.leastHash,
    sharedHash,
    isFixed,
  };
}

export const mostStonesIn = (states: GameState[]): number =>
  states.reduce((most, state) => Math.max(most, state.stonesInPlay), 0);

/** A proof this far above the table is quicker than loading a larger one, unless there are many proofs to do. */
const QUICK_HEIGHT = 16;
export const MANY_PROOFS = 10;
/** A proof any nearer to the table is over before other threads could help. */
const SHARED_HEIGHT = 12;

/** The size of the table that gets these positions proven soonest. */
export function stonesNeededFor(states: GameState[]): number {
  const stones = mostStonesIn(states);
  if (states.length > MANY_PROOFS) return stones;
  return Math.min(stones, Math.max(stones - QUICK_HEIGHT, INSTANT_TABLE));
}

/** Each megabyte costs page faults, and a race keeps only its larger proofs in the hash, so few will do. */
function hashFor(states: GameState[], table: number): number {
  const height = mostStonesIn(states) - table + Math.log2(states.length);
  if (height <= 18) return defaultHash(8);
  if (height <= 36) return defaultHash(32);
  return defaultHash(height <= 45 ? 64 : 256);
}

type WithThreads<Size> = Size & { threads: number };

/** For one engine that solves these positions in turn. Unless a size is given, its table starts small and grows. */
export function sizeForSolving(states: GameState[], options: WithThreads<SizeOptions>): WithThreads<EngineSize> {
  const stones = mostStonesIn(states);
  const firstTable = options.table ?? INSTANT_TABLE;
  const { hash = hashFor(states, firstTable) } = options;
  const threads = stones - firstTable > SHARED_HEIGHT ? options.threads : 1;
  return { ...sizeFor("proofs", { ...options, hash }, stones), threads };
}

/** For the steps of a long proof. Only one that `isLarge` repays the largest table, which takes 2.7 GB. */
export function sizeForSteps(state: GameState, options: SizeOptions, isLarge: boolean): EngineSize {
  const { hash = hashFor([state], options.table ?? INSTANT_TABLE) } = options;
  const size = isLarge
    ? sizeFor("largeProof", options, state.stonesInPlay)
    : sizeFor("proofs", { ...options, hash }, state.stonesInPlay);
  return { ...size, sharedHash: true };
}

/** For one engine on which a player analyses these positions in turn. */
export function sizeForAnalysis(
  player: Player,
  states: GameState[],
  options: WithThreads<SizeOptions>,
): WithThreads<EngineSize> {
  const stones = mostStonesIn(states);
  // A result that must repeat cannot depend on the machine, or on which other positions were asked about.
  const mustRepeat = player.nodes !== undefined || player.depth !== undefined;
  if (mustRepeat || !usesNet(player)) {
    return { ...sizeFor(workOf([player]), { ...options, hash: SIZES.library.hash }, stones), threads: 1 };
  }
  const { rules, table } = sizeFor("proofs", options, stonesNeededFor(states));
  const hash = Math.min(hashFor(states, table), SIZES.library.hash);
  return { rules, table, hash, threads: stones - table > QUICK_HEIGHT ? options.threads : 1 };
}
