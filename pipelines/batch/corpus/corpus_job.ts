// A batch of corpus games. Each has its own seed, so it is the same whatever batch or thread it falls in.
import type { Engine } from "../../../engine/engine.ts";
import { type Line, statesOf } from "../../../engine/notation/game.ts";
import { stateOf } from "../../../engine/notation/position.ts";
import { Random } from "../../../engine/random.ts";
import type { Side } from "../../../engine/rules/sowing.ts";
import type { PitValues } from "../../../engine/search/labelling.ts";
import { usesNet } from "../../../engine/search/players.ts";
import type { JobKind, JobWorker } from "../../jobs/job_worker.ts";
import { EngineFault, type Entrant, isGuest } from "../../players/entrants.ts";
import { isOverrun } from "../../players/misconduct.ts";
import { type Forfeit, playGame } from "../../players/play_game.ts";
import type { Seat, Turn } from "../../players/seat.ts";
import { type JobLine, jobLineOf } from "../engine_jobs.ts";

export interface CorpusRecipe {
  /** Each side of each game is one of these, at random. */
  players: Entrant[];
  /** Sowings made at random before the players take over. */
  opening: number;
  /** The chance that a later move is made at random. */
  slips: number;
  /** Who gives each position its value. */
  labeller: Entrant;
  seed: number;
  /** In each pit at the start, if not the usual. */
  stones?: number;
  /** Whether every move of every position is proven. */
  moves?: boolean;
}

export interface CorpusJob extends CorpusRecipe {
  firstGame: number;
  games: number;
  /** One for each game, if the user gave any. */
  openings?: JobLine[];
}

export interface CorpusGame {
  /** Indices into the recipe's players, for P1 and P2. */
  seats: number[];
  /** Where it began, and how many of its moves were given, if it had one of the user's openings. */
  start?: string;
  given?: number;
  moves: number[];
  /** Before each move that was not given, in hundredths of a stone for its mover. */
  values: number[];
  /** A digit for each of those moves: the sum of EXACT and AT_RANDOM where they apply. */
  flags: string;
  /** Before each of those moves, if the recipe asks for them. */
  moveValues?: PitValues[];
  forfeit?: Forfeit;
  /** The side and the milliseconds of each move that overran its limit. */
  overruns?: [Side, number][];
}

export const EXACT = 1;
export const AT_RANDOM = 2;

async function playCorpusGame(job: CorpusJob, index: number, worker: JobWorker): Promise<CorpusGame> {
  const { players, opening, slips, labeller, seed, stones } = job;
  const random = new Random(seed, job.firstGame + index);
  const chosen = [random.below(players.length), random.below(players.length)];
  const given = job.openings?.[index];
  const line = { start: stateOf(given?.start ?? "start", worker.rules, stones), moves: [...given?.moves ?? []] };
  const game: CorpusGame = {
    seats: chosen,
    start: given?.start,
    given: given?.moves.length,
    moves: line.moves,
    values: [],
    flags: "",
  };
  const [labelling, ...seats] = worker.freshSeats([labeller, ...chosen.map((index) => players[index])]);
  /** The labeller has no game to lose, so its fault is the job's. */
  function failJob(error: unknown): never {
    throw error instanceof EngineFault ? new Error(`the labeller ${labeller.name} ${error.message}`) : error;
  }

  async function ask(seat: Seat, turn: Omit<Turn, "seed">): Promise<number> {
    const { best, seconds } = await seat.choose({ ...turn, seed: random.below(2 ** 32) });
    const milliseconds = Math.round(1000 * seconds);
    if (isOverrun(seat.entrant, milliseconds)) {
      game.overruns ??= [];
      game.overruns.push([turn.state.player, milliseconds]);
    }
    return best;
  }

  await labelling.begin().catch(failJob);
  game.forfeit = await playGame(line, seats, async (seat, turn) => {
    const { state } = turn;
    const { value, exact } = await labelling.choose({ line, state, seed: random.below(2 ** 32) }).catch(failJob);
    if (value === null) failJob(new EngineFault("gave no value with its move"));
    const atRandom = game.values.length < opening || random.fraction() < slips;
    const pit = atRandom ? random.pick(state.legal) : await ask(seat, turn);
    game.values.push(Math.round(100 * value));
    game.flags += (exact ? EXACT : 0) + (atRandom ? AT_RANDOM : 0);
    return pit;
  });
  if (job.moves && !game.forfeit) game.moveValues = proveMoves(line, game.given ?? 0, worker.freshEngine());
  return game;
}

/** The last position is proven first, since each proof leaves in the hash much of the one before it. */
function proveMoves(line: Line, given: number, engine: Engine): PitValues[] {
  const lastFirst = statesOf(line).slice(given, -1).reverse();
  return lastFirst.map((state) => engine.label(state, { moves: true }).moves!).reverse();
}

export const CORPUS_JOB: JobKind<CorpusJob, CorpusGame[]> = {
  name: "corpus",
  module: import.meta.url,
  question: ({ firstGame, games }) => [firstGame, games],
  async run(job, worker) {
    const games = [];
    while (games.length < job.games) games.push(await playCorpusGame(job, games.length, worker));
    return games;
  },
};

function isQuick(player: Entrant): boolean {
  if (isGuest(player)) return false;
  const { level, depth = Infinity } = player;
  return level === "random" || level === "greedy" || depth <= (usesNet(player) ? 4 : 6);
}

/** Quick players get enough games to outweigh the cost of a job. This is part of its question, so it must not change. */
export const gamesPerJob = ({ players, labeller, moves }: CorpusRecipe): number =>
  !moves && [...players, labeller].every(isQuick) ? 50 : 1;

/** The last job is as large as the others, so that a longer run can reuse it. `lines` are the user's own openings. */
export function* corpusJobs(recipe: CorpusRecipe, games: number, lines?: Line[]): Generator<CorpusJob> {
  const { players, labeller, opening, slips, seed, stones, moves } = recipe;
  const size = gamesPerJob(recipe);
  const shuffled = lines && new Random(seed).shuffled(lines).map(jobLineOf);
  for (let firstGame = 0; firstGame < games; firstGame += size) {
    const openings = shuffled && Array.from({ length: size }, (_, i) => shuffled[(firstGame + i) % shuffled.length]);
    yield { players, labeller, opening, slips, seed, stones, moves, firstGame, games: size, openings };
  }
}
