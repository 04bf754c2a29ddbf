// One opening, played twice with the sides swapped.
import { finalState } from "../../../engine/notation/game.ts";
import { stateOf } from "../../../engine/notation/position.ts";
import { rounded } from "../../../engine/numbers.ts";
import { deriveSeed } from "../../../engine/random.ts";
import type { Side } from "../../../engine/rules/sowing.ts";
import type { TimeControl } from "../../../engine/search/clock.ts";
import type { JobKind } from "../../jobs/job.ts";
import type { JobContext } from "../../jobs/job_context.ts";
import type { Entrant } from "../../players/entrants.ts";
import { type DialogueLog, EngineFault } from "../../players/guest.ts";
import type { Forfeit } from "../../players/misconduct.ts";
import type { Choice } from "../../players/seat.ts";

export interface PairJob {
  /** Where the opening begins. The default is the start. */
  start?: string;
  opening: number[];
  /** The first plays P1 in the first game. */
  players: [Entrant, Entrant];
  seed: number;
  clock?: TimeControl;
  /** Keep the dialogue with other engines. */
  log?: boolean;
}

/** A list, since a journal holds one for each move. */
export type Thought = [milliseconds: number, value: number | null, exact: 0 | 1, depth: number | null];

/** Its pairs of numbers are for P1 and then P2. */
export interface PlayedGame {
  /** From the job's start, so the opening too. */
  moves: number[];
  /** How many of the moves were the opening. Journals of version 1 do not say. */
  given?: number;
  /** For each move after the opening. Older journals have none. */
  thoughts?: Thought[];
  score: [number, number];
  nodes: number[];
  seconds: number[];
  forfeit?: Forfeit;
  dialogue?: string;
}

export type PlayedPair = [PlayedGame, PlayedGame];

const MOST_DIALOGUE = 500_000;
/** Kept of a dialogue that is too long, since its end is where an engine says why it crashed. */
const LAST_LINES = 200;

class Dialogue {
  #text = "";
  #last: string[] = [];
  #leftOut = 0;

  logFor(name: string): DialogueLog {
    return (direction, line) => {
      const entry = `${name} ${direction} ${line.slice(0, 1000)}\n`;
      if (this.#text.length < MOST_DIALOGUE) this.#text += entry;
      else if (this.#last.push(entry) > LAST_LINES) this.#leftOut += this.#last.splice(0, 1).length;
    };
  }

  toString(): string {
    return this.#text + (this.#leftOut > 0 ? `# ${this.#leftOut} lines are left out\n` : "") + this.#last.join("");
  }
}

function thoughtOf({ seconds, value, exact, depth }: Choice): Thought {
  return [Math.round(1000 * seconds), value === null ? null : rounded(value, 2), exact ? 1 : 0, depth];
}

/** `order` gives the index in the job's players of P1 and of P2. */
async function playGame(job: PairJob, order: number[], context: JobContext): Promise<PlayedGame> {
  const seats = context.freshSeats(order.map((index) => job.players[index]), { clock: job.clock, copies: order });
  const gameSeed = deriveSeed(job.seed, order[0]);
  const line = { start: stateOf(job.start ?? "start", context.rules), moves: [...job.opening] };
  const dialogue = job.log ? new Dialogue() : undefined;
  const thoughts: Thought[] = [];
  const nodes = [0, 0];
  const seconds = [0, 0];
  let state = finalState(line);
  let seat = 0;
  let forfeit;
  try {
    for (; seat < 2; seat++) await seats[seat].begin(dialogue?.logFor(seats[seat].entrant.name));
    while (!state.gameOver) {
      seat = state.player - 1;
      const seed = deriveSeed(gameSeed, line.moves.length);
      const choice = await seats[seat].choose({ line, state, seed, opponent: seats[1 - seat], skipsForced: true });
      nodes[seat] += choice.nodes;
      seconds[seat] += choice.seconds;
      thoughts.push(thoughtOf(choice));
      line.moves.push(choice.best);
      state = state.after(choice.best);
    }
  } catch (error) {
    if (!(error instanceof EngineFault)) throw error;
    forfeit = { side: seat + 1 as Side, cause: error.message };
  }
  return {
    moves: line.moves,
    given: job.opening.length,
    thoughts,
    score: state.score,
    nodes,
    seconds: seconds.map((time) => rounded(time, 6)),
    forfeit,
    dialogue: dialogue?.toString() || undefined,
  };
}

async function run(job: PairJob, context: JobContext): Promise<PlayedPair> {
  return [await playGame(job, [0, 1], context), await playGame(job, [1, 0], context)];
}

export const PAIR_JOB: JobKind<PairJob, PlayedPair> = { name: "pair", module: import.meta.url, run };
