// A guest's move in one position.
import { finalState } from "../../../engine/notation/game.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import { deriveSeed } from "../../../engine/random.ts";
import type { Analysis } from "../../../engine/search/thinking.ts";
import type { JobKind } from "../../jobs/job.ts";
import type { JobContext } from "../../jobs/job_context.ts";
import type { GuestEntrant } from "../../players/entrants.ts";
import { EngineFault } from "../../players/guest.ts";

export interface GuestJob {
  start: string;
  moves: number[];
  guest: GuestEntrant;
  seed: number;
}

/** An `Analysis`, but a guest need not give a value or a depth, and may fail to give a move. */
export interface PlayerAnalysis extends Omit<Analysis, "value" | "depth"> {
  value: number | null;
  depth: number | null;
  /** What the guest did instead of moving. */
  forfeit?: string;
}

export const NO_MOVE = { best: null, value: null, exact: false, depth: null, nodes: 0, seconds: 0, pv: [] };

async function run({ start, moves, guest, seed }: GuestJob, context: JobContext): Promise<PlayerAnalysis> {
  const line = { start: parsePosition(start, context.rules), moves };
  const state = finalState(line);
  if (state.gameOver) return context.freshEngines(1, false)[0].analyze(state, { player: "random" });
  const [seat] = context.freshSeats([guest]);
  try {
    await seat.begin();
    const choice = await seat.choose({ line, state, seed: deriveSeed(seed, ...state.pits), withLine: true });
    return { position: `${state}`, ...choice };
  } catch (error) {
    if (!(error instanceof EngineFault)) throw error;
    return { position: `${state}`, ...NO_MOVE, forfeit: error.message };
  }
}

export const GUEST_JOB: JobKind<GuestJob, PlayerAnalysis> = { name: "guest", module: import.meta.url, run };
