// One opening, played twice with the sides swapped.
import { finalState } from "../../../engine/notation/game.ts";
import { stateOf } from "../../../engine/notation/position.ts";
import { rounded } from "../../../engine/numbers.ts";
import { deriveSeed } from "../../../engine/random.ts";
import type { TimeControl } from "../../../engine/search/clock.ts";
import type { JobKind, JobWorker } from "../../jobs/job_worker.ts";
import type { DialogueLog, Entrant } from "../../players/entrants.ts";
import { type Forfeit, playGame } from "../../players/play_game.ts";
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

/** What a player thought of a move. It is a list, to keep journals small. */
export type Thought = [milliseconds: number, value: number | null, exact: 0 | 1, depth: number | null];

/** Its pairs of numbers are for P1 and then P2. */
export interface PlayedGame {
  /** The moves from the job's start, and so the opening too. */
  moves: number[];
  /** How many of the moves were the opening. */
  given: number;
  /** One for each move after the opening. The journals of earlier releases may have none. */
  thoughts?: Thought[];
  score: [number, number];
  nodes: number[];
  seconds: number[];
  forfeit?: Forfeit;
  dialogue?: string;
}

export type PlayedPair = [PlayedGame, PlayedGame];

const MOST_DIALOGUE = 500_000;
/** A dialogue that is too long keeps so many last lines, since that is where an engine says why it crashed. */
const LAST_LINES = 200;

class Dialogue {
  #text = "";
  #last: string[] = [];
  #leftOut = 0;

  logFor(name: string): DialogueLog {
    return (direction, line) => {
      const entry = `${name} ${direction} ${line.slice(0, 1000)}\n`;
      if (this.#text.length < MOST_DIALOGUE) this.#text += entry;
      else this.#last.push(entry);
      if (this.#last.length > LAST_LINES) {
        this.#last.shift();
        this.#leftOut++;
      }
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
async function playWith(job: PairJob, order: number[], worker: JobWorker): Promise<PlayedGame> {
  const seats = worker.freshSeats(order.map((index) => job.players[index]), { clock: job.clock, copies: order });
  const gameSeed = deriveSeed(job.seed, order[0]);
  const line = { start: stateOf(job.start ?? "start", worker.rules), moves: [...job.opening] };
  const dialogue = job.log ? new Dialogue() : undefined;
  const thoughts: Thought[] = [];
  const nodes = [0, 0];
  const seconds = [0, 0];
  const forfeit = await playGame(line, seats, async (seat, turn) => {
    const choice = await seat.choose({ ...turn, seed: deriveSeed(gameSeed, line.moves.length), skipsForced: true });
    nodes[turn.state.player - 1] += choice.nodes;
    seconds[turn.state.player - 1] += choice.seconds;
    thoughts.push(thoughtOf(choice));
    return choice.best;
  }, dialogue && ((name) => dialogue.logFor(name)));
  return {
    moves: line.moves,
    given: job.opening.length,
    thoughts,
    score: finalState(line).score,
    nodes,
    seconds: seconds.map((time) => rounded(time, 6)),
    forfeit,
    dialogue: dialogue?.toString() || undefined,
  };
}

export const PAIR_JOB: JobKind<PairJob, PlayedPair> = {
  name: "pair",
  module: import.meta.url,
  // A pair's seed differs in every round, and so stands for its opening.
  question: ({ players, seed }) => [players.map(({ name }) => name), seed],
  run: async (job, worker) => [await playWith(job, [0, 1], worker), await playWith(job, [1, 0], worker)],
};
