// How often games and their reviews reach a position, by a model of many kinds of player. None of them uses the net, so
// a book that is chosen by it stays the same when the net changes.
import type { Kernel } from "../kernel/kernel.ts";
import { total } from "../numbers.ts";
import { type GameState, marginFor } from "../rules/game_state.ts";
import { plainestFirst } from "./best_lines.ts";
import { Budget, finish } from "./budget.ts";
import { Search } from "./search.ts";

/** A position, with the proven loss of each legal move. */
interface Choice {
  state: GameState;
  losses: number[];
  kernel: Kernel;
}

/** What a player thinks that each legal move is worth, in stones. */
type Opinion = (choice: Choice) => number[];

function leadAhead(state: GameState, pit: number, sowings: number): number {
  const next = state.after(pit);
  const looksOn = sowings > 1 && !next.gameOver;
  const lead = looksOn ? Math.max(...next.legal.map((reply) => leadAhead(next, reply, sowings - 1))) : next.lead;
  return marginFor(state, next, lead);
}

const byLead = (sowings: number): Opinion => ({ state }) => state.legal.map((pit) => leadAhead(state, pit, sowings));

const byEvaluation = (depth: number, quiescence: boolean): Opinion => ({ state, kernel }) => {
  const search = new Search(kernel, state, { net: false, quiescence, everyMove: true });
  finish(search.deepen(new Budget(kernel), depth));
  return state.legal.map((pit) => search.marginOf(pit));
};

const byProof: Opinion = ({ losses }) => losses.map((loss) => -loss);

/** A move that seems `noise` stones worse is 1/e as likely, and `slips` is the share of moves that are random. */
const PLAYERS: { opinion: Opinion; noise: number; slips: number }[] = [
  { opinion: byLead(1), noise: 1, slips: 1 }, // wholly random
  { opinion: byLead(1), noise: 0.1, slips: 0.1 },
  { opinion: byLead(2), noise: 0.1, slips: 0.15 },
  { opinion: byLead(2), noise: 1, slips: 0.05 },
  { opinion: byLead(3), noise: 0.1, slips: 0.15 },
  { opinion: byLead(4), noise: 0.1, slips: 0.15 },
  { opinion: byEvaluation(2, false), noise: 0.05, slips: 0.15 },
  { opinion: byEvaluation(5, true), noise: 0.05, slips: 0.15 },
  { opinion: byEvaluation(7, true), noise: 0.1, slips: 0.15 },
  { opinion: byProof, noise: 2, slips: 0.05 },
];
const KINDS = PLAYERS.length;

/** For each kind of player, the chance of each legal move. */
function moveChances(choice: Choice): number[][] {
  return PLAYERS.map(({ opinion, noise, slips }) => {
    const worths = opinion(choice), best = Math.max(...worths);
    const weights = worths.map((worth) => Math.exp((worth - best) / noise));
    return weights.map((weight) => (1 - slips) * weight / total(weights) + slips / weights.length);
  });
}

/** A step of a review's line costs about this share of what a move of the game does. */
const LINE_COST = 0.25;

export class Traffic {
  /** The share of games that come here, for each kind of mover and then each kind of opponent. */
  readonly #games = new Float64Array(KINDS * KINDS);
  /** How many of a review's lines of best play come here, for each game. */
  #lines = 0;

  /** Any two kinds of player are as likely to meet as any others. */
  static ofShare(share: number): Traffic {
    const traffic = new Traffic();
    traffic.#games.fill(share / KINDS ** 2);
    return traffic;
  }

  get #share(): number {
    return this.#games.reduce((sum, share) => sum + share, 0);
  }

  /** For each game. */
  get visits(): number {
    return this.#share + LINE_COST * this.#lines;
  }

  add(other: Traffic): void {
    other.#games.forEach((share, pair) => this.#games[pair] += share);
    this.#lines += other.#lines;
  }

  /** What goes on by each legal move. */
  divide(choice: Choice): Traffic[] {
    const { state, losses } = choice;
    const chances = moveChances(choice);
    const parts = state.legal.map((pit, move) => {
      const part = new Traffic(), sowsAgain = state.play(pit).extraTurn;
      this.#games.forEach((share, pair) => {
        const mover = Math.floor(pair / KINDS), opponent = pair % KINDS;
        part.#games[sowsAgain ? pair : opponent * KINDS + mover] = share * chances[mover][move];
      });
      // An error is explained by two lines: the one after it, and the one after the best move.
      if (losses[move] > 0) part.#lines = part.#share;
      return part;
    });
    const best = plainestFirst(state).map((pit) => state.legal.indexOf(pit)).find((move) => losses[move] === 0);
    if (best !== undefined) parts[best].#lines = this.#lines + total(parts.map((part) => part.#lines));
    return parts;
  }
}
