// A round robin, or a gauntlet in which the first player meets each of the others.
import { isSameName } from "../../../analysis/names.ts";
import { fitRatings, type Ratings } from "../../../analysis/ratings/fit.ts";
import { ResultTable } from "../../../analysis/ratings/result_table.ts";
import { checkOptions, listOf, type OptionsFor, SWITCH, TEXT } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { quote } from "../../../engine/text.ts";
import { commandOfCall } from "../../jobs/run_command.ts";
import { type Entrant, PLAYER, type PlayerSource } from "../../players/entrants.ts";
import { PlayerList } from "../../players/player_list.ts";
import { redactPlayer } from "../../system/redaction.ts";
import { parseAnchor } from "../ratings.ts";
import { type ArenaResult, playContest, seenFrom } from "./arena.ts";
import { ARENA_OPTIONS, arenaSettings } from "./arena_options.ts";
import type { PlayedPair } from "./pair_job.ts";

export const TOURNAMENT_OPTIONS = { ...ARENA_OPTIONS, gauntlet: SWITCH.or(false), anchor: TEXT };

export type TournamentOptions = OptionsFor<typeof TOURNAMENT_OPTIONS>;

export interface TournamentResult extends Ratings, ArenaResult {
  games: number;
  /** Each player's points against each other, in the order of `players`; null where they did not meet. */
  crossTable: (number | null)[][];
}

const MOST_PLAYERS = 64;

/** Plays a round robin or a gauntlet as `tournament` does, and rates every player. */
export async function runTournament(
  entered: PlayerSource[],
  options: TournamentOptions = {},
): Promise<TournamentResult> {
  const { gauntlet, anchor: anchorText, ...shared } = checkOptions("runTournament", TOURNAMENT_OPTIONS, options);
  const playerList = new PlayerList(shared);
  const anchor = parseAnchor(anchorText);
  if (anchor) anchor.name = redactPlayer(anchor.name);
  const players = listOf(PLAYER).read("the players", entered).map((source) => playerList.enter(source));
  const names = players.map(({ name }) => name);
  const twice = names.find((name, index) => names.slice(0, index).some((other) => isSameName(name, other)));
  if (players.length < 2 || players.length > MOST_PLAYERS) {
    throw new InputError(`a tournament needs 2 to ${MOST_PLAYERS} players`);
  }
  if (twice) throw new InputError(`${quote(twice)} is entered twice`);
  if (anchor && !names.some((name) => isSameName(name, anchor.name))) {
    throw new InputError(`the anchor ${quote(anchor.name)} is not playing`);
  }

  const settings = await arenaSettings(shared, playerList);
  const pairings = players.slice(0, gauntlet ? 1 : undefined).flatMap((first, i) =>
    players.slice(i + 1).map((second): [Entrant, Entrant] => [first, second])
  );
  const results = new ResultTable();
  function add(pairing: Entrant[], games: PlayedPair, opening: string): void {
    games.forEach((game, index) => {
      results.add(pairing[index].name, pairing[1 - index].name, seenFrom(1, game).points, opening);
    });
  }
  function summary(): Omit<TournamentResult, keyof ArenaResult> {
    const ratings = fitRatings(results, anchor && results.indexOf(anchor.name) !== undefined ? anchor : undefined);
    const crossTable = ratings.players.map((row) =>
      ratings.players.map((column) => results.points(row.name, column.name))
    );
    return { games: results.games, ...ratings, crossTable };
  }
  const title = `${gauntlet ? "gauntlet" : "round robin"} of ${names.join(", ")}`;
  const lineup = { players: names, gauntlet };
  const commandLine = commandOfCall("tournament", names, TOURNAMENT_OPTIONS, {
    gauntlet,
    anchor: anchorText,
    ...shared,
  });
  return await playContest({ command: "tournament", commandLine, title, pairings, lineup, add, summary }, settings);
}
