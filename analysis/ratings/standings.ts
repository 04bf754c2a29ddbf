// A season's table. Every decided game gives points as it was recorded, a bye or a forfeit too, but only games that
// were played between two known players are rated.
import { finalState, type Game } from "../../engine/notation/game.ts";
import { winnerOf } from "../../engine/notation/results.ts";
import type { Side } from "../../engine/rules/sowing.ts";
import { type Build, Builds } from "../builds.ts";
import { sidesOf } from "../names.ts";
import { fitRatings, type Rating } from "./fit.ts";
import { ResultTable } from "./result_table.ts";
import { isPlayer } from "./unrated.ts";

export interface Standing {
  /** From 1. Players with equal points share a place. */
  place: number;
  name: string;
  games: number;
  wins: number;
  draws: number;
  losses: number;
  points: number;
  /** As `elo` gives it. It is missing for a player with no rated game. */
  rating?: Rating;
}

type Results = Pick<Standing, "wins" | "draws" | "losses">;

export class Standings {
  readonly #builds = new Builds();
  readonly #table = new ResultTable();
  readonly #results = new Map<Build, Results>();

  add(game: Game): void {
    const last = finalState(game), winner = winnerOf(game, last);
    const builds = sidesOf(game).map((side) => this.#builds.meet(game, side));
    this.#table.addGame(game, last, (_, side) => builds[side - 1].key);
    for (const side of sidesOf(game).filter((side) => isPlayer(game.tags[`Player${side}`]))) {
      const results = this.#results.getOrInsert(builds[side - 1], { wins: 0, draws: 0, losses: 0 });
      if (winner === null || builds[0] === builds[1]) continue;
      results[winner === "draw" ? "draws" : winner === side ? "wins" : "losses"]++;
    }
  }

  /** A side's name in the table, if it has a row. Ask once all games are in. */
  nameOf(game: Game, side: Side): string | undefined {
    const build = this.#builds.meet(game, side);
    return this.#results.has(build) ? this.#builds.labelOf(build) : undefined;
  }

  /** By points, and then by rating. */
  rows(): Standing[] {
    const ratings = this.#table.games > 0 ? fitRatings(this.#table).players : [];
    const rows = [...this.#results].map(([build, { wins, draws, losses }]) => ({
      name: this.#builds.labelOf(build),
      games: wins + draws + losses,
      wins,
      draws,
      losses,
      points: wins + draws / 2,
      rating: ratings.find(({ name }) => name === build.key),
    }));
    rows.sort((a, b) => b.points - a.points || (b.rating?.elo ?? 0) - (a.rating?.elo ?? 0));
    return rows.map((row) => ({ place: 1 + rows.findIndex(({ points }) => points === row.points), ...row }));
  }
}
