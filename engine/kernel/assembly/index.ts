// The kernel's exports. `../exports.ts` gives their types to TypeScript.
//
// Every figure is for the player to move, and is what they take less what the opponent takes:
//   lead     in the treasuries so far
//   gain     from here on, or of one move. The tablebase and the solver know no treasuries, so their values are gains.
//   margin   at the end of the game: the lead plus the gain
// What is proven counts in stones. What is estimated counts in 64ths of a stone, so `* STONE` converts.
//
// Assertions are compiled only into the checked build, which the tests run.
import { NET, rootMine, rootTheirs, useThreadArea } from "./addresses";
import { estimate } from "./evaluation";
import { NET_BYTES } from "./net";
import { numberOf, numberPositions } from "./numbering";
import { useRules } from "./rules";

export { allowNodes, nodeCount } from "./budget";
export { beginSearch, bestLinePit, bestMargin, deepen, pitMargin, searchDepth, searchProven } from "./deepening";
export { useNet } from "./net";
export { useTable } from "./numbering";
export { clearNearHash, useProofHash } from "./proof_hash";
export { reportFrom } from "./reports";
export { perft, playAtRoot } from "./rules";
export { useSearchHash } from "./search_hash";
export { learn, provingPit, reaches, shareProofs } from "./solver";
export { buildBlocks, planScratch } from "./table_build";
export { checksum, sumOfValues } from "./table_sums";
export { beginTraining, isHeldOut, trainRound } from "./training";

export const netAddress: usize = NET;
export const netBytes: usize = NET_BYTES;

export function attach(threadArea: usize, leavesOne: bool, capturesEven: bool, capturesAlone: bool, sweep: i32): void {
  useThreadArea(threadArea);
  useRules(leavesOne, capturesEven, capturesAlone, sweep);
  numberPositions();
}

export function estimateRoot(usesNet: bool): i32 {
  return estimate(rootMine(), rootTheirs(), usesNet);
}

export function rootNumber(): f64 {
  return <f64>numberOf(rootMine(), rootTheirs());
}
