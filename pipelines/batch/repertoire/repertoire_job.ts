// What a repertoire needs to know of a position: its moves' values, the opponent's replies, or how games end from it.
import { finalState, type Line } from "../../../engine/notation/game.ts";
import { deriveSeed } from "../../../engine/random.ts";
import { GameState, marginFor } from "../../../engine/rules/game_state.ts";
import type { Side } from "../../../engine/rules/sowing.ts";
import type { PitValues } from "../../../engine/search/labelling.ts";
import type { JobKind } from "../../jobs/job.ts";
import type { JobContext } from "../../jobs/job_context.ts";
import type { Entrant } from "../../players/entrants.ts";
import { EngineFault } from "../../players/guest.ts";

interface Games {
  side: Side;
  /** The side's own player, and then the opponent. */
  players: [Entrant, Entrant];
  seeds: number[];
  /** Where the side is proven to win, only the margin is in doubt, and so many of the games will do. */
  ifWon?: number;
}

export type RepertoireQuestion =
  | { ask: "values" }
  | { ask: "replies"; opponent: Entrant; seeds: number[] }
  /** Each gives the side's final margin. */
  | { ask: "games" } & Games;

export type RepertoireJob = RepertoireQuestion & { line: number[]; stones?: number };

async function reply(line: Line, opponent: Entrant, seed: number, context: JobContext): Promise<number> {
  const [seat] = context.freshSeats([opponent]);
  await seat.begin();
  return (await seat.choose({ line, state: finalState(line), seed, skipsForced: true })).best;
}

async function marginAfter(from: Line, job: Games, seed: number, context: JobContext): Promise<number> {
  const line = { start: from.start, moves: [...from.moves] };
  const seats = context.freshSeats(job.players);
  for (const seat of seats) await seat.begin();
  let state = finalState(line);
  while (!state.gameOver) {
    const [seat, opponent] = state.player === job.side ? seats : seats.toReversed();
    const turn = { line, state, seed: deriveSeed(seed, line.moves.length), opponent, skipsForced: true };
    const { best } = await seat.choose(turn);
    line.moves.push(best);
    state = state.after(best);
  }
  return marginFor({ player: job.side }, state, state.lead);
}

async function answer(job: RepertoireJob, context: JobContext): Promise<PitValues> {
  const line = { start: GameState.start(context.rules, job.stones), moves: job.line }, state = finalState(line);
  const prove = (moves: boolean) => context.freshEngines(1, true)[0].label(state, { moves });
  if (job.ask === "values") return prove(true).moves!;
  const answers = [];
  if (job.ask === "replies") {
    for (const seed of job.seeds) answers.push(await reply(line, job.opponent, seed, context));
    return answers;
  }
  const isWon = job.ifWon !== undefined && marginFor({ player: job.side }, state, prove(false).value) > 0;
  for (const seed of job.seeds.slice(0, isWon ? job.ifWon : undefined)) {
    answers.push(await marginAfter(line, job, seed, context));
  }
  return answers;
}

/** A repertoire cannot be built on forfeits, so the opponent's fault is the job's. */
function run(job: RepertoireJob, context: JobContext): Promise<PitValues> {
  return answer(job, context).catch((error) => {
    throw error instanceof EngineFault ? new Error(`the opponent ${error.message}`) : error;
  });
}

export const REPERTOIRE_JOB: JobKind<RepertoireJob, PitValues> = { name: "repertoire", module: import.meta.url, run };
