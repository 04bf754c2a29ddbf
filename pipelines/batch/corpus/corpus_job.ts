// A batch of corpus games. Each has its own seed, so it is the same whatever batch or thread it falls in.
import { finalState, type Line, statesOf } from "../../../engine/notation/game.ts";
import { stateOf } from "../../../engine/notation/position.ts";
import { Random } from "../../../engine/random.ts";
import { opponentOf, type Side } from "../../../engine/rules/sowing.ts";
import type { PitValues } from "../../../engine/search/labelling.ts";
import { usesNet } from "../../../engine/search/players.ts";
import type { JobKind } from "../../jobs/job.ts";
import type { JobContext } from "../../jobs/job_context.ts";
import { type Entrant, isGuest } from "../../players/entrants.ts";
import { EngineFault } from "../../players/guest.ts";
import { type Forfeit, isOverrun } from "../../players/misconduct.ts";
import type { Choice } from "../../players/seat.ts";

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
  openings?: { start: string; moves: number[] }[];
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

export const EXACT = 1, AT_RANDOM = 2;

/** The labeller has no game to lose, so its fault is the job's. */
const labellerFault = ({ name }: Entrant, cause: string): Error => new Error(`the labeller ${name} ${cause}`);

async function playGame(job: CorpusJob, index: number, context: JobContext): Promise<CorpusGame> {
  const { players, opening, slips, labeller, seed, stones } = job;
  const random = new Random(seed, job.firstGame + index);
  const seats = [random.below(players.length), random.below(players.length)];
  const given = job.openings?.[index];
  const line = { start: stateOf(given?.start ?? "start", context.rules, stones), moves: [...given?.moves ?? []] };
  const game: CorpusGame = {
    seats,
    start: given?.start,
    given: given?.moves.length,
    moves: line.moves,
    values: [],
    flags: "",
  };
  // The labeller sits in seat 0, so that a side is its own seat's number.
  const table = context.freshSeats([labeller, ...seats.map((seat) => players[seat])]);
  let state = finalState(line);
  let seat = 0;

  async function ask(asked: number, opponent?: number): Promise<Choice> {
    seat = asked;
    const choice = await table[seat].choose({
      line,
      state,
      seed: random.below(2 ** 32),
      opponent: table[opponent ?? seat],
    });
    const milliseconds = Math.round(1000 * choice.seconds);
    if (seat > 0 && isOverrun(table[seat].entrant, milliseconds)) {
      (game.overruns ??= []).push([state.player, milliseconds]);
    }
    return choice;
  }

  try {
    for (; seat < table.length; seat++) await table[seat].begin();
    for (; !state.gameOver; state = state.after(game.moves.at(-1)!)) {
      const label = await ask(0);
      if (label.value === null) throw labellerFault(labeller, "gave no value with its move");
      const atRandom = game.values.length < opening || random.fraction() < slips;
      game.moves.push(atRandom ? random.pick(state.legal) : (await ask(state.player, opponentOf(state.player))).best);
      game.values.push(Math.round(100 * label.value));
      game.flags += (label.exact ? EXACT : 0) + (atRandom ? AT_RANDOM : 0);
    }
  } catch (error) {
    if (!(error instanceof EngineFault)) throw error;
    if (seat === 0) throw labellerFault(labeller, error.message);
    game.forfeit = { side: seat as Side, cause: error.message };
  }
  if (job.moves && !game.forfeit) game.moveValues = proveMoves(line, game.given ?? 0, context);
  return game;
}

/** The last position first, since each proof leaves in the hash much of the one before it. */
function proveMoves(line: Line, given: number, context: JobContext): PitValues[] {
  const [engine] = context.freshEngines(1, true);
  return statesOf(line).slice(given, -1).reverse().map((state) => engine.label(state, { moves: true }).moves!)
    .reverse();
}

async function run(job: CorpusJob, context: JobContext): Promise<CorpusGame[]> {
  const games = [];
  while (games.length < job.games) games.push(await playGame(job, games.length, context));
  return games;
}

function isQuick(player: Entrant): boolean {
  if (isGuest(player)) return false;
  const { level, depth = Infinity } = player;
  return level === "random" || level === "greedy" || depth <= (usesNet(player) ? 4 : 6);
}

/** Enough games to outweigh the cost of a job, where the players are quick. */
export const gamesPerJob = ({ players, labeller, moves }: CorpusRecipe): number =>
  !moves && [...players, labeller].every(isQuick) ? 50 : 1;

export const CORPUS_JOB: JobKind<CorpusJob, CorpusGame[]> = { name: "corpus", module: import.meta.url, run };
