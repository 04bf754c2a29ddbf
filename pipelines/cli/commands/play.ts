import type { Checked } from "../../../engine/checks.ts";
import { PLAY_OPTIONS, playInTerminal } from "../../frontends/terminal_game/start.ts";
import { endWithReader } from "../../system/terminal/output.ts";
import { defineCommand } from "../define_command.ts";
import { PLAYERS_HELP } from "../shared_flags.ts";

function run(options: Checked<typeof PLAY_OPTIONS>): Promise<void> {
  endWithReader();
  return playInTerminal(options);
}

export const playCommand = defineCommand("play", {
  summary: "Play in the terminal. With neither --p1 nor --p2, a menu asks",
  examples: ["", "--p2 medium", "--p1 expert --p2 hard"],
  notes: `A side that is not named is a person.\n${PLAYERS_HELP}`,
  checks: PLAY_OPTIONS,
  flags: {
    "--p1 <player>": "who moves first: person, or a level",
    "--p2 <player>": "who moves second",
    "--position <position>": "where to start",
    "--delay <ms>": "between the moves of two engines",
    "--seed <n>": "makes the engine choose the same way each time (default: a new one each game)",
  },
  json: false,
}).action(run);
