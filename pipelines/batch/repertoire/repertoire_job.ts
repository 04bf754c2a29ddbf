// What a repertoire needs to know of a position: the opponent's replies, or how games end from it.
import { finalState, type Line } from "../../../engine/notation/game.ts";
import { deriveSeed } from "../../../engine/random.ts";
import { GameState, marginFor } from "../../../engine/rules/game_state.ts";
import type { Side } from "../../../engine/rules/sowing.ts";
import type { JobKind, JobWorker } from "../../jobs/job_worker.ts";
import { EngineFault, type Entrant } from "../../players/entrants.ts";
import { playGame } from "../../players/play_game.ts";

interface Games {
  side: Side;
  /** The side's own player, and then the opponent. */
  players: [Entrant, Entrant];
  seeds: number[];
  /** Where the side is proven to win, only the margin is in doubt, and so many of the games will do. */
  ifWon?: number;
}

export type RepertoireQuestion =
  | { ask: "replies"; opponent: Entrant; seeds: number[] }
  /** Each gives the side's final margin. */
  | { ask: "games" } & Games;

export type RepertoireJob = RepertoireQuestion & { line: number[]; stones?: number };

async function marginsAfter(line: Line, job: Games, worker: JobWorker): Promise<number[]> {
  const { side, players, seeds, ifWon } = job;
  const state = finalState(line);
  const isWon = ifWon !== undefined &&
    marginFor({ player: side }, state, worker.freshEngine().label(state, {}).value) > 0;
  const margins = [];
  for (const seed of isWon ? seeds.slice(0, ifWon) : seeds) {
    const seats = worker.freshSeats(players);
    const played = { start: line.start, moves: [...line.moves] };
    const forfeit = await playGame(played, side === 1 ? seats : seats.toReversed(), async (seat, turn) => {
      const choice = await seat.choose({ ...turn, seed: deriveSeed(seed, played.moves.length), skipsForced: true });
      return choice.best;
    });
    if (forfeit) throw new EngineFault(forfeit.cause);
    const last = finalState(played);
    margins.push(marginFor({ player: side }, last, last.lead));
  }
  return margins;
}

async function repliesAfter(line: Line, opponent: Entrant, seeds: number[], worker: JobWorker): Promise<number[]> {
  const replies = [];
  for (const seed of seeds) {
    const [seat] = worker.freshSeats([opponent]);
    await seat.begin();
    const choice = await seat.choose({ line, state: finalState(line), seed, skipsForced: true });
    replies.push(choice.best);
  }
  return replies;
}

export const REPERTOIRE_JOB: JobKind<RepertoireJob, number[]> = {
  name: "repertoire",
  module: import.meta.url,
  async run(job, worker) {
    const line = { start: GameState.start(worker.rules, job.stones), moves: job.line };
    try {
      if (job.ask === "games") return await marginsAfter(line, job, worker);
      return await repliesAfter(line, job.opponent, job.seeds, worker);
    } catch (error) {
      // A repertoire cannot be built on forfeits, so the opponent's fault is the job's.
      throw error instanceof EngineFault ? new Error(`the opponent ${error.message}`) : error;
    }
  },
};
