// One opening, played twice with the sides swapped.
import type { Engine } from "../../../engine/engine.ts";
import { deriveSeed } from "../../../engine/random.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import type { Side } from "../../../engine/rules/sowing.ts";
import { finish } from "../../../engine/search/budget.ts";
import { allotTime, type TimeControl, withTime } from "../../../engine/search/clock.ts";
import type { Player } from "../../../engine/search/players.ts";
import type { JobKind } from "../../jobs/job.ts";
import type { JobContext } from "../../jobs/job_context.ts";
import { EngineFault } from "../../players/engine_process.ts";
import { type Entrant, isExternal } from "../../players/entrants.ts";
import type { MoveReply, MoveRequest } from "../../players/external_player.ts";

export interface PairJob {
  opening: number[];
  /** The first plays P1 in the first game. */
  players: [Entrant, Entrant];
  seed: number;
  clock?: TimeControl;
  /** Keep the dialogue with other engines. */
  log?: boolean;
}

/** Its pairs of numbers are for P1 and then P2. */
export interface PlayedGame {
  /** From the start, so the opening too. */
  moves: number[];
  /** How many of the moves were the opening. Journals of version 1 do not say. */
  given?: number;
  score: [number, number];
  nodes: number[];
  seconds: number[];
  /** Who lost without playing the game out, and what they did, such as "lost on time". */
  forfeit?: { side: Side; cause: string };
  dialogue?: string;
}

export type PlayedPair = [PlayedGame, PlayedGame];

export const LOST_ON_TIME = "lost on time";
const MOST_DIALOGUE = 500_000;

function ownMove(engine: Engine, player: Player, { state, moves, clock }: MoveRequest, seed: number): MoveReply {
  const { legal } = state;
  if (legal.length === 1) return { pit: legal[0], nodes: 0 };
  if (clock) player = withTime(player, allotTime(state, clock.left[state.player - 1], clock.increment));
  const { best, nodes } = finish(engine.chooseMove(state, player, { seed: deriveSeed(seed, moves.length) }));
  return { pit: best!, nodes };
}

/** `order` gives the index in the job's players of P1 and of P2. */
async function playGame(job: PairJob, order: number[], context: JobContext): Promise<PlayedGame> {
  const players = order.map((index) => job.players[index]);
  const engines = context.freshEngines(2, players.some((player) => !isExternal(player) && player.book));
  const seed = deriveSeed(job.seed, order[0]);
  const externals = players.map((player, seat) =>
    isExternal(player) ? context.external(player.engine, order[seat]) : undefined
  );
  const clock = job.clock && { left: [job.clock.base, job.clock.base], increment: job.clock.increment };
  const moves = [...job.opening];
  const nodes = [0, 0];
  const seconds = [0, 0];
  let state = GameState.start(context.rules).after(...moves);
  let seat = 0;
  let began = Infinity;
  let cause;
  let dialogue = "";
  const outOfTime = (): boolean => clock !== undefined && performance.now() - began > clock.left[seat];
  const logFor = (name: string) => (direction: string, line: string): void => {
    if (dialogue.length < MOST_DIALOGUE) dialogue += `${name} ${direction} ${line.slice(0, 1000)}\n`;
  };

  try {
    for (; seat < 2; seat++) await externals[seat]?.newGame(job.log ? logFor(players[seat].name) : undefined);
    while (!state.gameOver) {
      [seat, began] = [state.player - 1, performance.now()];
      const player = players[seat];
      const request = { state, moves, limits: player, clock };
      const move = isExternal(player)
        ? await externals[seat]!.move(request)
        : ownMove(engines[seat], player, request, seed);
      if (outOfTime()) throw new EngineFault(LOST_ON_TIME);
      const spent = performance.now() - began;
      if (clock) clock.left[seat] += clock.increment - spent;
      nodes[seat] += move.nodes;
      seconds[seat] += spent / 1000;
      moves.push(move.pit);
      state = state.after(move.pit);
    }
  } catch (error) {
    if (!(error instanceof EngineFault)) throw error;
    cause = outOfTime() ? LOST_ON_TIME : error.message;
    externals[seat]?.[Symbol.dispose]();
  }
  const forfeit = cause === undefined ? undefined : { side: seat + 1 as Side, cause };
  return {
    moves,
    given: job.opening.length,
    score: state.score,
    nodes,
    seconds: seconds.map((time) => Number(time.toFixed(6))),
    forfeit,
    dialogue: dialogue || undefined,
  };
}

async function run(job: PairJob, context: JobContext): Promise<PlayedPair> {
  return [await playGame(job, [0, 1], context), await playGame(job, [1, 0], context)];
}

export const PAIR_JOB: JobKind<PairJob, PlayedPair> = { name: "pair", module: import.meta.url, run };
