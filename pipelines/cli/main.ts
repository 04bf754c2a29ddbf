// The `mangala` command. `deno task NAME` runs the same thing.
import { Command, CommanderError } from "commander";
import type { Language } from "../../analysis/review/words.ts";
import { InputError } from "../../engine/errors.ts";
import { inLanguage } from "../archives/messages.ts";
import { Failure } from "../system/errors.ts";
import { projectPath, VERSION } from "../system/project.ts";
import { note, printRaw } from "../system/terminal/output.ts";
import { commandsFor } from "./commands/mod.ts";
import { exitWithLauncher } from "./interrupt.ts";

/** The command's `--lang`, if it has one. */
let language: Language | undefined;

/** Every message is one line, and every exit goes through `exitCodeFor`. */
function configure(command: Command): Command {
  command.commands.forEach(configure);
  return command.exitOverride().configureOutput({
    writeOut: printRaw,
    outputError: (message) => note(message.trim()),
  });
}

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? Deno.exitCode : 2;
  if (error instanceof SuppressedError) return exitCodeFor(error.suppressed);
  if (!(error instanceof InputError || error instanceof Failure)) throw error;
  note(`error: ${error instanceof InputError ? inLanguage(error.reason, language) : error.message}`);
  return error instanceof InputError ? 2 : 1;
}

/** `deno task` starts in the project's root, but paths are relative to where the user stands. */
function returnToUsersFolder(): void {
  const folder = Deno.env.get("INIT_CWD");
  if (folder && Deno.realPathSync(".") === Deno.realPathSync(projectPath("."))) Deno.chdir(folder);
}

const args = Deno.args.map((arg) => arg === "/dev/stdin" ? "-" : arg);

// mangala-game's clients start the engine with a flag.
if (args[0] === "--mui" || args[0] === "--uci") args[0] = "mui";

const program = new Command("mangala").description(
  "A research toolkit for Turkish Mangala. Each command has its own --help.",
).version(VERSION);
// The list has only the names, and leaves out `help`, which would come after the maintainers' commands.
program.configureHelp({
  subcommandTerm: (command) => command.name(),
  visibleCommands: ({ commands }) => [...commands],
});
program.hook("preAction", (_, command) => void (language = command.opts().lang));
for (const command of await commandsFor(args[0])) program.addCommand(command);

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
