import type { Checked } from "../../../engine/checks.ts";
import { PLAY_OPTIONS, playInTerminal } from "../../frontends/terminal_game/start.ts";
import { endWithReader } from "../../system/terminal/output.ts";
import { defineCommand } from "../define_command.ts";
import { interruptSignal } from "../interrupt.ts";
import { engineFlag, PLAYERS_HELP } from "../shared_flags.ts";

function run(options: Checked<typeof PLAY_OPTIONS>): Promise<void> {
  endWithReader();
  // Our own search cannot hear a signal, but guests must be told to quit.
  return playInTerminal({ ...options, signal: options.engine.length > 0 ? interruptSignal() : undefined });
}

export const playCommand = defineCommand("play", {
  summary: "Play in the terminal. With neither --p1 nor --p2, a menu asks",
  examples: ["", "--p2 medium", "--p1 expert --p2 hard", "--engine name=mine,module=./bot.ts --p2 mine"],
  notes: `A side that is not named is a person.\n${PLAYERS_HELP}`,
  checks: PLAY_OPTIONS,
  flags: {
    "--p1 <player>": "who moves first: person, a level, or the name of an --engine",
    "--p2 <player>": "who moves second",
    "--position <position>": "where to start",
    "--delay <ms>": "between the moves of two engines",
    "--lang <language>": "of the review, which r asks for",
    "--seed <n>": "makes the engine choose the same way each time (default: a new one each game)",
  },
  options: [engineFlag()],
  json: false,
}).action(run);
