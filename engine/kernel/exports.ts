/** What `assembly/index.ts` exports. Booleans come back as 0 or 1, and addresses above 2 GiB as negative numbers. */
export interface KernelExports {
  attach(threadArea: number, leavesOne: boolean, capturesEven: boolean, capturesAlone: boolean, sweep: number): void;
  netAddress: WebAssembly.Global;
  netBytes: WebAssembly.Global;
  useNet(address: number): void;

  perft(depth: number): number;
  playAtRoot(pit: number): number;
  estimateRoot(usesNet: boolean): number;
  rootNumber(): number;

  useTable(stones: number): void;
  buildBlocks(fewer: number, more: number, scratch: number): void;
  planScratch(fewer: number, more: number, scratch: number): number;
  checksum(start: number, length: number): bigint;
  sumOfValues(start: number, length: number, power: 1 | 2): number;

  allowNodes(count: number): void;
  nodeCount(): number;

  useSearchHash(address: number, bytes: number): void;
  beginSearch(lead: number, usesNet: boolean, quiesces: boolean, everyMove: boolean, seed: number): void;
  deepen(): number;
  searchDepth: WebAssembly.Global;
  searchProven: WebAssembly.Global;
  bestMargin(): number;
  pitMargin(pit: number): number;
  bestLinePit(ply: number): number;

  useProofHash(address: number, bytes: number): void;
  shareProofs(shares: boolean): void;
  clearNearHash(): void;
  reaches(target: number, races?: boolean): number;
  provingPit: WebAssembly.Global;
  learn(low: number, high: number, pit: number, nodes: number): void;
  reportFrom(nodes: number): void;

  beginTraining(scratch: number, seed: number, stonesPerPit: number): void;
  trainRound(rate: number): number;
  isHeldOut(positionNumber: number): number;
}

/** What `assembly/reports.ts` tells of the position in the kernel's root. Bounds and targets are gains. */
export interface ProofListener {
  onBounds(low: number, high: number, pit: number, nodes: number): void;
  /** After a stop, it is called for each move that is not refuted, in the order of their turns. Then `onUnfinished` is. */
  onOpenMove(pit: number, slack: number): void;
  onUnfinished(target: number, nodes: number): void;
}

/** Estimates count in 64ths of a stone. */
export const STONE = 64;
export const NO_PIT = 7;
/** What `reaches` returns when it was stopped. */
export const UNKNOWN = 127;
export const MAX_DEPTH = 64;
