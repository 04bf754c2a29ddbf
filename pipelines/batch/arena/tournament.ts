// A round robin, or a gauntlet in which the first player meets each of the others.
import { nameKey } from "../../../analysis/names.ts";
import { type Anchor, fitRatings, type Ratings } from "../../../analysis/ratings/fit.ts";
import { ResultTable } from "../../../analysis/ratings/result_table.ts";
import { InputError, quote } from "../../../engine/errors.ts";
import type { RunSettings } from "../../jobs/dispatcher.ts";
import type { Entrant } from "../../players/entrants.ts";
import { type ArenaResult, playContest, seenFrom } from "./arena.ts";
import type { ArenaSettings } from "./arena_run.ts";
import type { PlayedPair } from "./pair_job.ts";

export interface TournamentSettings extends ArenaSettings {
  players: Entrant[];
  gauntlet?: boolean;
  anchor?: Anchor;
}

export interface TournamentResult extends Ratings, ArenaResult {
  games: number;
  /** Each player's points against each other, in the order of `players`; null where they did not meet. */
  crossTable: (number | null)[][];
}

const MOST_PLAYERS = 64;

export async function playTournament(settings: TournamentSettings, options: RunSettings): Promise<TournamentResult> {
  const { players, gauntlet = false, anchor } = settings;
  const names = players.map(({ name }) => name);
  const keys = names.map(nameKey);
  const twice = names.find((_, index) => keys.indexOf(keys[index]) !== index);
  if (players.length < 2 || players.length > MOST_PLAYERS) {
    throw new InputError(`a tournament needs 2 to ${MOST_PLAYERS} players`);
  }
  if (twice) throw new InputError(`${quote(twice)} is entered twice`);
  if (anchor && !keys.includes(nameKey(anchor.name))) {
    throw new InputError(`the anchor ${quote(anchor.name)} is not playing`);
  }

  const pairings = players.slice(0, gauntlet ? 1 : undefined).flatMap((first, i) =>
    players.slice(i + 1).map((second): [Entrant, Entrant] => [first, second])
  );
  const results = new ResultTable();
  function add(pairing: Entrant[], games: PlayedPair): void {
    games.forEach((game, index) => results.add(pairing[index].name, pairing[1 - index].name, seenFrom(1, game).points));
  }
  function summary(): Omit<TournamentResult, keyof ArenaResult> {
    const ratings = fitRatings(results, anchor && results.indexOf(anchor.name) !== undefined ? anchor : undefined);
    const crossTable = ratings.players.map((row) =>
      ratings.players.map((column) => results.points(row.name, column.name))
    );
    return { games: results.games, ...ratings, crossTable };
  }
  const title = `${gauntlet ? "gauntlet" : "round robin"} of ${names.join(", ")}`;
  return await playContest(
    { command: "tournament", title, pairings, identity: { players: names, gauntlet }, add, summary },
    settings,
    options,
  );
}
