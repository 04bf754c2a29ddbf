// The `mangala` command. `deno task NAME` runs the same thing.
import { Command, CommanderError } from "commander";
import { InputError } from "../../engine/errors.ts";
import { Failure } from "../system/failure.ts";
import { projectPath, VERSION } from "../system/project.ts";
import { note, printRaw } from "../system/terminal/output.ts";
import { analyze } from "./commands/analyze.ts";
import { bench } from "./commands/bench.ts";
import { book } from "./commands/book.ts";
import { chances } from "./commands/chances.ts";
import { corpus } from "./commands/corpus.ts";
import { data } from "./commands/data.ts";
import { elo } from "./commands/elo.ts";
import { fixtures } from "./commands/fixtures.ts";
import { games } from "./commands/games.ts";
import { mui } from "./commands/mui.ts";
import { notebook } from "./commands/notebook.ts";
import { perft } from "./commands/perft.ts";
import { play } from "./commands/play.ts";
import { puzzles } from "./commands/puzzles.ts";
import { review } from "./commands/review.ts";
import { selfplay } from "./commands/selfplay.ts";
import { serve } from "./commands/serve.ts";
import { site } from "./commands/site.ts";
import { solve } from "./commands/solve.ts";
import { tablebase } from "./commands/tablebase.ts";
import { tournament } from "./commands/tournament.ts";
import { train } from "./commands/train.ts";
import { worker } from "./commands/worker.ts";
import { exitWithLauncher } from "./interrupt.ts";

const COMMANDS = [
  selfplay,
  elo,
  analyze,
  solve,
  perft,
  tablebase,
  train,
  bench,
  games,
  review,
  chances,
  book,
  corpus,
  fixtures,
  puzzles,
  data,
  notebook,
  tournament,
  mui,
  worker,
  serve,
  site,
  play,
];

/** Every message is one line, and every exit goes through `exitCodeFor`. */
function configure(command: Command): Command {
  command.commands.forEach(configure);
  return command.exitOverride().configureOutput({
    writeOut: printRaw,
    outputError: (message) => note(message.trim()),
  });
}

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof SuppressedError) return exitCodeFor(error.suppressed);
  if (!(error instanceof InputError || error instanceof Failure)) throw error;
  note(`error: ${error.message}`);
  return error instanceof InputError ? 2 : 1;
}

/** `deno task` starts in the project's root, but paths are relative to where the user stands. */
function returnToUsersFolder(): void {
  const folder = Deno.env.get("INIT_CWD");
  if (folder && Deno.realPathSync(".") === Deno.realPathSync(projectPath("."))) Deno.chdir(folder);
}

const program = new Command("mangala").description("A research toolkit for Turkish Mangala.").version(VERSION);
for (const command of COMMANDS) program.addCommand(command);

const args = Deno.args.map((arg) => arg === "/dev/stdin" ? "-" : arg);

// mangala-game's clients start the engine with a flag.
if (args[0] === "--mui" || args[0] === "--uci") args[0] = "mui";

// A bare `mangala` lists the commands, and in a terminal opens the viewer too.
if (args.length === 0) {
  const opensViewer = Deno.stdout.isTerminal();
  if (opensViewer) printRaw(`${program.helpInformation()}\n`);
  args.push(opensViewer ? "serve" : "--help");
}

try {
  exitWithLauncher();
  returnToUsersFolder();
  await configure(program).parseAsync(args, { from: "user" });
} catch (error) {
  Deno.exitCode = exitCodeFor(error);
}
Deno.exit();
