import { DEFAULT_GAMES } from "../../batch/arena/arena_options.ts";
import { runTournament, TOURNAMENT_OPTIONS, type TournamentResult } from "../../batch/arena/tournament.ts";
import { table } from "../../system/terminal/format.ts";
import { note, print, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { stopSignal } from "../interrupt.ts";
import { engineFlag, FOLDER_FLAGS, PLAYERS_HELP } from "../shared_flags.ts";
import { conductText, noteOnRun } from "../text/arena.ts";
import { ratingsText } from "../text/ratings.ts";

function crossTableText({ players, crossTable }: TournamentResult): string {
  const cells = (row: number): string[] => crossTable[row].map((points) => points?.toFixed(1) ?? "-");
  const rows = players.map(({ name }, row) => [`${row + 1} ${name}`, ...cells(row)]);
  return table([["Points against", ...players.map((_, i) => i + 1)], ...rows]);
}

async function run(players: string[], { json, ...options }: Flags<typeof TOURNAMENT_OPTIONS>): Promise<void> {
  const result = await runTournament(players, { ...options, signal: stopSignal(options.out) });
  noteOnRun(result, options.games);
  const gradeOf = (player: string): object | undefined => result.grades?.find(({ name }) => name === player);
  if (json) result.players.forEach((player) => printJson({ ...player, ...gradeOf(player.name) }));
  else print(`${ratingsText(result)}\n\n${crossTableText(result)}${conductText(result)}`);
  if (result.out) note(`Results: ${result.out}`);
}

export const tournamentCommand = defineCommand("tournament", {
  summary: "Play a round robin or a gauntlet, with the same openings for every pairing",
  examples: [
    "random greedy easy medium --games 100 --anchor random",
    "mine easy medium --gauntlet --engine name=mine,cmd=./bot --tc 10+0.1",
  ],
  notes: PLAYERS_HELP,
  checks: TOURNAMENT_OPTIONS,
  flags: {
    "--games <n>": `games for each pairing (default: ${DEFAULT_GAMES})`,
    "--gauntlet": "the first player meets each of the others, who do not meet",
    ...FOLDER_FLAGS,
  },
  options: [engineFlag()],
}).argument("<player...>").action(run);
