// A batch of corpus games. Each has its own seed, so it is the same whatever batch or thread it falls in.
import { Random } from "../../../engine/random.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import { finish } from "../../../engine/search/budget.ts";
import { type Player, usesNet } from "../../../engine/search/players.ts";
import type { Analysis } from "../../../engine/search/thinking.ts";
import type { JobKind } from "../../jobs/job.ts";
import type { JobContext } from "../../jobs/job_context.ts";

export interface CorpusRecipe {
  /** Each side of each game is one of these, at random. */
  players: Player[];
  /** Sowings made at random before the players take over. */
  opening: number;
  /** The chance that a later move is made at random. */
  slips: number;
  /** Who gives each position its value. */
  labeller: Player;
  seed: number;
}

export interface CorpusJob extends CorpusRecipe {
  firstGame: number;
  games: number;
}

export interface CorpusGame {
  /** Indices into the recipe's players, for P1 and P2. */
  seats: number[];
  moves: number[];
  /** Before each move, in hundredths of a stone for its mover. */
  values: number[];
  /** A digit for each move: the sum of EXACT and AT_RANDOM where they apply. */
  flags: string;
}

export const EXACT = 1, AT_RANDOM = 2;

function playGame(recipe: CorpusRecipe, number: number, context: JobContext): CorpusGame {
  const { players, opening, slips, labeller, seed } = recipe;
  const random = new Random(seed, number);
  const seats = [random.below(players.length), random.below(players.length)];
  const game: CorpusGame = { seats, moves: [], values: [], flags: "" };
  const engines = context.freshEngines(3, [...players, labeller].some(({ book }) => book));
  for (let state = GameState.start(context.rules); !state.gameOver; state = state.after(game.moves.at(-1)!)) {
    const ask = (engine: number, player: Player): Analysis =>
      finish(engines[engine].chooseMove(state, player, { seed: random.below(2 ** 32) }));
    const label = ask(0, labeller);
    const atRandom = game.moves.length < opening || random.fraction() < slips;
    game.moves.push(atRandom ? random.pick(state.legal) : ask(state.player, players[seats[state.player - 1]]).best!);
    game.values.push(Math.round(100 * label.value));
    game.flags += (label.exact ? EXACT : 0) + (atRandom ? AT_RANDOM : 0);
  }
  return game;
}

function run(job: CorpusJob, context: JobContext): CorpusGame[] {
  return Array.from({ length: job.games }, (_, i) => playGame(job, job.firstGame + i, context));
}

/** Enough games to outweigh the cost of a job, where the players are quick. */
export function gamesPerJob({ players, labeller }: CorpusRecipe): number {
  const isQuick = (player: Player): boolean =>
    player.level === "random" || player.level === "greedy" || (player.depth ?? Infinity) <= (usesNet(player) ? 4 : 6);
  return [...players, labeller].every(isQuick) ? 50 : 1;
}

export const CORPUS_JOB: JobKind<CorpusJob, CorpusGame[]> = { name: "corpus", module: import.meta.url, run };
