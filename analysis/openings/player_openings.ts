// How one player opens on one side, and where they first leave proven play.
import { freshBoardSize, type Game, givenMoves, replay } from "../../engine/notation/game.ts";
import { winnerOf } from "../../engine/notation/results.ts";
import { GameState } from "../../engine/rules/game_state.ts";
import { labelOf } from "../../engine/rules/sowing.ts";
import { asIfP1Began, type Chooser, seatOf } from "./statistics.ts";

/** What a game's move is proven to lose, and a move that loses nothing. Undefined where nothing is proven. */
export type ProvenLoss = (ply: number, state: GameState) => { loss: number; best: number } | undefined;

/** A player's first move that provably loses stones. All pits are as if P1 had begun. */
interface Departure {
  /** The moves before it. */
  line: number[];
  pit: number;
  best: number;
  loss: number;
  games: number;
}

export interface OpeningHabit {
  start: GameState;
  /** To the end of the player's first turn. */
  line: number[];
  games: number;
  wins: number;
  draws: number;
  losses: number;
  /** The commonest first. Games that have none kept to best play for as long as it is proven. */
  departures: Departure[];
}

export class PlayerOpenings {
  readonly #habits = new Map<string, OpeningHabit>();

  constructor(readonly chooser: Chooser) {}

  /** A game counts if it began on a fresh board, and the player chose its opening. */
  add(game: Game, lossAt: ProvenLoss): void {
    const seat = seatOf(game, this.chooser), stones = freshBoardSize(game.start);
    if (!seat || !stones) return;
    const moves = replay(game);
    const firstTurnEnd = moves.findIndex(({ player, extraTurn }) => player === seat && !extraTurn);
    const firstChoice = moves.findIndex(({ player }) => player === seat);
    if (firstTurnEnd < 0 || givenMoves(game) > firstChoice) return;

    const pits = asIfP1Began(game), line = pits.slice(0, firstTurnEnd + 1);
    const key = `${stones}: ${line}`, start = GameState.start(game.start.rules, stones);
    const habit = this.#habits.get(key) ?? { start, line, games: 0, wins: 0, draws: 0, losses: 0, departures: [] };
    this.#habits.set(key, habit);
    const winner = winnerOf(game, moves.at(-1)!.state);
    habit.games++;
    if (winner) habit[winner === "draw" ? "draws" : winner === seat ? "wins" : "losses"]++;

    for (const [ply, { player, pit }] of moves.entries()) {
      if (player !== seat) continue;
      const proven = lossAt(ply, moves[ply - 1]?.state ?? game.start);
      if (!proven) return;
      if (proven.loss === 0) continue;
      const before = pits.slice(0, ply), best = pits[ply] + labelOf(proven.best) - labelOf(pit);
      const known = habit.departures.find((other) => other.pit === pits[ply] && `${other.line}` === `${before}`);
      if (known) known.games++;
      else habit.departures.push({ line: before, pit: pits[ply], best, loss: proven.loss, games: 1 });
      return;
    }
  }

  /** The most played first. */
  habits(): OpeningHabit[] {
    const habits = [...this.#habits.values()].sort((a, b) => b.games - a.games);
    for (const { departures } of habits) departures.sort((a, b) => b.games - a.games || a.line.length - b.line.length);
    return habits;
  }
}
