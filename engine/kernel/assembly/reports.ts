// Tells the host about the costly parts of a proof, so that they can outlive this memory. Each report is about the
// position in the thread's root, which the solver needs only when it begins.
import { setRoot } from "./addresses";

@external("host", "onBounds")
declare function onBounds(low: i32, high: i32, pit: i32, nodes: f64): void;

@external("host", "onOpenMove")
export declare function reportOpenMove(pit: i32, slack: i32): void;

@external("host", "onUnfinished")
declare function onUnfinished(target: i32, nodes: f64): void;

/** Only positions that took at least this many nodes are reported. */
export let reportedNodes: u64 = u64.MAX_VALUE;

export function reportFrom(nodes: f64): void {
  reportedNodes = <u64>min(nodes, 1e18);
}

export function reportBounds(mine: u64, theirs: u64, low: i32, high: i32, pit: i32, nodes: u64): void {
  setRoot(mine, theirs);
  onBounds(low, high, pit, <f64>nodes);
}

export function reportUnfinished(mine: u64, theirs: u64, target: i32, nodes: u64): void {
  setRoot(mine, theirs);
  onUnfinished(target, <f64>nodes);
}
