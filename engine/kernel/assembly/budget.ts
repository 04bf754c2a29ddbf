// Counts nodes, and decides when a search or proof must stop.

/** Asks the host, which knows the clock and the other threads. */
@external("host", "mustStop")
declare function mustStop(): bool;

const NODES_PER_CHECK: u64 = 256;

export let nodes: u64 = 0;
export let stopped = false;
let nodeLimit: u64 = 0;
let nextCheck: u64 = 0;

export function allowNodes(count: f64): void {
  nodeLimit = nodes + <u64>min(count, 1e18);
  nextCheck = min(nodes + NODES_PER_CHECK, nodeLimit);
  stopped = false;
}

export function nodeCount(): f64 {
  return <f64>nodes;
}

/** Counts a node, unless it is time to call `checkBudget` first. */
@inline export function spendNode(): bool {
  if (nodes >= nextCheck) return false;
  nodes++;
  return true;
}

/** After work that took as long as many nodes. */
@inline export function checkSoon(): void {
  nextCheck = nodes;
}

/** Counts the node if work may go on, and otherwise sets `stopped`. */
export function checkBudget(): bool {
  stopped = stopped || nodes >= nodeLimit || mustStop();
  if (stopped) return false;
  nextCheck = min(nodes + NODES_PER_CHECK, nodeLimit);
  nodes++;
  return true;
}
