// An engine that needs no files and no other thread, for any JavaScript host. Its tablebase is built in memory.
import { type Check, checkOptions, checkThat, whole } from "./checks.ts";
import { Engine } from "./engine.ts";
import { withPlace } from "./errors.ts";
import type { Kernel } from "./kernel/kernel.ts";
import { MAX_TABLE_STONES } from "./kernel/memory_map.ts";
import { importNet, weightsIn } from "./kernel/net_file.ts";
import { SOLO_SIZES, soloKernel } from "./kernel/solo_kernel.ts";
import { readShipped } from "./read_shipped.ts";
import { STONES } from "./rules/game_state.ts";
import { nearestNamedRules } from "./rules/nearest_rules.ts";
import { checkRules, RULES, type RulesName } from "./rules/rule_sets.ts";
import { Book } from "./search/book.ts";
import { bookIn } from "./search/packed_book.ts";
import type { ProofNets } from "./search/prover.ts";
import { proofNetFiles, shippedBookFile, shippedNetFile } from "./shipped_files.ts";

export interface LoadOptions {
  /** The default is `mangala`. */
  rules?: RulesName;
  /** In each pit of `start`: 1 to 6, and 4 by default. */
  stones?: number;
  /** Stones in the tablebase. The default is 18, and each one more takes about 1.6 times the memory and the time. */
  table?: number;
  /** Megabytes for remembering proofs. The default is 16. */
  hash?: number;
  /** The contents of a net's file, to use in place of the shipped ones. */
  net?: Uint8Array;
  /** The contents of a book's file, to add to the shipped one. With false there is no book, and none is loaded. */
  book?: Uint8Array | boolean;
}

const BYTES: Check<Uint8Array> = checkThat(
  "a file's contents, as a Uint8Array",
  (given) => given instanceof Uint8Array,
);

const LOAD_OPTIONS = {
  rules: RULES.or("mangala"),
  stones: STONES,
  table: whole(0, MAX_TABLE_STONES).or(SOLO_SIZES.table),
  hash: whole(1, 2048).or(SOLO_SIZES.hash),
  net: BYTES,
  book: BYTES.orSwitch(true, false).or(true),
};

/** The build gives way this often, so that a page stays alive meanwhile. */
const PAUSE_MILLISECONDS = 50;

async function buildWithPauses(kernel: Kernel): Promise<void> {
  let paused = performance.now();
  for (const _ of kernel.buildTable()) {
    if (performance.now() - paused < PAUSE_MILLISECONDS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    paused = performance.now();
  }
}

async function loadBook(rules: RulesName, own: Uint8Array | true): Promise<Book> {
  const path = shippedBookFile(rules);
  const book = path ? bookIn(await readShipped(path)) : new Book(rules);
  if (own === true) return book;
  return withPlace("the book", () => book.withOwn(checkRules(bookIn(own), rules)));
}

async function loadProofNets(kernel: Kernel, rules: RulesName): Promise<ProofNets> {
  const nets = await Promise.all(
    proofNetFiles(rules).map(async ({ path, serves }) => ({
      serves,
      weights: weightsIn(kernel, await readShipped(path)),
    })),
  );
  return (stones) => nets.find(({ serves }) => serves(stones))?.weights;
}

/**
 * Opens an engine on the calling thread, with its net, its book and a small tablebase.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * const engine = await loadEngine({ table: 10 });
 * assert.deepEqual(engine.solve("start", { moves: true }).moves, { 0: -8, 1: -8, 2: -8, 3: -2, 4: 0, 5: -2 });
 * ```
 */
export async function loadEngine(options: LoadOptions = {}): Promise<Engine> {
  const { rules, stones, table, hash, net, book: ownBook } = checkOptions("loadEngine", LOAD_OPTIONS, options);
  const kernel = await soloKernel({ rules, table, hash });
  if (net) withPlace("the net", () => importNet(kernel, net));
  else importNet(kernel, await readShipped(shippedNetFile(rules)), nearestNamedRules(rules));
  const [book, proofNets] = await Promise.all([
    ownBook === false ? undefined : loadBook(rules, ownBook),
    net ? undefined : loadProofNets(kernel, rules),
    buildWithPauses(kernel),
  ]);
  return new Engine({ kernel, book, stones, proofNets });
}
