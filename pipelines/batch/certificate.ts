// Makes a position's certificate, or hands one to the checker, which stands alone. A certificate is made on one thread
// and with no book, so the file is the same every time.
import { type Checked, checkOptions, type OptionsFor } from "../../engine/checks.ts";
import { Engine } from "../../engine/engine.ts";
import { InputError } from "../../engine/errors.ts";
import type { Kernel } from "../../engine/kernel/kernel.ts";
import { MAX_TABLE_STONES, tableBytes } from "../../engine/kernel/memory_map.ts";
import { type Position, stateOf } from "../../engine/notation/position.ts";
import { type GameState, STONES } from "../../engine/rules/game_state.ts";
import { RULES, type RulesName } from "../../engine/rules/rule_sets.ts";
import type { Strategies } from "../../engine/search/strategies.ts";
import { verdictOn } from "../check_certificate.mjs";
import { loadTable, openParts, THREADS } from "../host/open_engine.ts";
import { HASH, sizeFor, TABLE } from "../host/sizes.ts";
import { writeWithBackup } from "../system/backups.ts";
import { Failure, PATH } from "../system/errors.ts";
import { guardOutput, storedKind } from "../system/files/output_guard.ts";
import { readText } from "../system/files/text.ts";
import { Progress } from "../system/terminal/progress.ts";

export const CERTIFICATE_OPTIONS = {
  out: PATH,
  rules: RULES.or("mangala"),
  stones: STONES,
  /** Endings with up to this many stones are left to the checker. By default, more for a harder position. */
  table: TABLE,
  hash: HASH,
  /** For building the tablebase. */
  threads: THREADS,
  net: PATH,
};

/** What a certificate states. */
export interface Claim {
  position: string;
  rules: RulesName;
  value: number;
  endings: number;
}

const FORMAT = "mangala-certificate";
/** In each strategy. The checker takes no more, since it remembers a position for each. */
const MOST_MOVES = 30e6;
const MOVES_PER_LINE = 1000;
/** A proof may take this many nodes for each ending left to the checker. Fewer make a smaller file and a longer check. */
const NODES_PER_ENDING = 0.75;

function linesOf(moves: Uint8Array): string[] {
  const count = Math.ceil(moves.length / MOVES_PER_LINE);
  return Array.from({ length: count }, (_, i) => moves.subarray(i * MOVES_PER_LINE, (i + 1) * MOVES_PER_LINE).join(""));
}

function certificateText(claim: Claim, { atLeast, atMost }: Strategies): string {
  const contents = { format: FORMAT, version: 1, ...claim, atLeast: linesOf(atLeast), atMost: linesOf(atMost) };
  return `${JSON.stringify(contents, null, 1)}\n`;
}

/** The value, unless the kernel's count of nodes passes `mostNodes` first. */
function valueWithinNodes(engine: Engine, kernel: Kernel, state: GameState, mostNodes: number): number | undefined {
  using progress = new Progress(`Proving it down to ${engine.tableStones} stones`, Infinity, "nodes");
  let shown = kernel.nodes;
  function stop(): boolean {
    progress.advance(kernel.nodes - shown);
    shown = kernel.nodes;
    return kernel.nodes > mostNodes;
  }
  const { value, exact } = engine.solve(state, { stop });
  return exact ? value : undefined;
}

function strategiesFor(engine: Engine, state: GameState, value: number): Strategies | undefined {
  using progress = new Progress("Writing the strategies", Infinity, "moves");
  return engine.strategies(state, value, { mostMoves: MOST_MOVES, onMove: () => progress.advance(1) });
}

/** Grows the tablebase, and so the checker's share of the work, until the proof is small beside it. */
async function prove(state: GameState, settings: Checked<typeof CERTIFICATE_OPTIONS>): Promise<[Claim, Strategies]> {
  const { rules } = state;
  const { table, net, threads } = settings;
  const { hash, table: largest } = sizeFor("certificate", settings);
  const most = Math.min(largest, state.stonesInPlay);
  const parts = await openParts({ rules, table: most, hash, net, book: false }, threads, { empty: true });
  using engine = new Engine(parts);
  for (let endings = table === undefined ? 0 : most; endings <= most; endings++) {
    await loadTable(parts.kernel, { upTo: endings });
    const mostNodes = endings < most ? NODES_PER_ENDING * tableBytes(endings) : Infinity;
    const value = valueWithinNodes(engine, parts.kernel, state, mostNodes);
    const strategies = value === undefined ? undefined : strategiesFor(engine, state, value);
    if (strategies) return [{ position: `${state}`, rules, value: value!, endings }, strategies];
  }
  const remedy = most < MAX_TABLE_STONES ? `: leave more to the checker, with a --table above ${most}` : "";
  throw new Failure(`a strategy needs over ${MOST_MOVES / 1e6} million moves, which is the most it may have${remedy}`);
}

/** Writes a certificate of the position's value to `out`, as `certificate make` does. */
export async function makeCertificate(
  position: Position,
  options: OptionsFor<typeof CERTIFICATE_OPTIONS> & { out: string },
): Promise<Claim & { moves: number; bytes: number; seconds: number; out: string }> {
  const began = performance.now();
  const settings = checkOptions("makeCertificate", CERTIFICATE_OPTIONS, options);
  const { out, rules, stones, net } = settings;
  const state = stateOf(position, rules, stones);
  if (out === undefined) throw new InputError("makeCertificate needs out, the file to write");
  guardOutput(out, storedKind(FORMAT, "a certificate"), [net]);
  const [claim, strategies] = await prove(state, settings);
  const text = certificateText(claim, strategies);
  writeWithBackup(out, text);
  const moves = strategies.atLeast.length + strategies.atMost.length;
  return { ...claim, moves, bytes: text.length, seconds: (performance.now() - began) / 1000, out };
}

/** The first three are what the certificate claims, and are null if it cannot be read that far. */
export interface Verdict {
  position: string | null;
  rules: string | null;
  value: number | null;
  valid: boolean;
  /** Why it is not valid. */
  reason: string | null;
  /** The pits played from the position to where a strategy breaks down, if one does. */
  line: number[] | null;
}

/** Room for two strategies of the greatest length. */
const MOST_CHARACTERS = 100e6;

/** Checks the certificate at a path, as `certificate check` does. */
export async function checkCertificate(path: string): Promise<Verdict> {
  return verdictOn(await readText(PATH.read("the certificate", path), MOST_CHARACTERS)) as Verdict;
}
