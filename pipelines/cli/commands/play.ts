import process from "node:process";
import { createInterface } from "node:readline";
import { Option } from "commander";
import { Engine } from "../../../engine/engine.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import { parsePlayer, type Player } from "../../../engine/search/players.ts";
import { type Ask, TerminalGame } from "../../frontends/terminal_game/game.ts";
import { openParts } from "../../host/open_engine.ts";
import { endWithReader, print, printRaw } from "../../system/terminal/output.ts";
import { type CommonFlags, defineCommand, integerOption, PLAYERS_HELP } from "../options.ts";

interface Flags extends Omit<CommonFlags, "seed"> {
  p1?: string;
  p2?: string;
  position: string;
  delay: number;
  seed?: number;
}

const PERSON = "person";
const LEVELS = ["easy", "medium", "hard", "expert", "perfect"];
const TABLE = 20;

const seatOf = (name = PERSON): Player | null => /^(person|human)$/i.test(name) ? null : parsePlayer(name);

function askOnStdin(): Ask {
  const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  return async (question) => {
    printRaw(question);
    const { value, done } = await lines.next();
    if (done || !Deno.stdin.isTerminal()) print();
    return done ? null : value;
  };
}

/** Returns the index of the choice, given by its number or name. Enter takes the first. */
async function choose(ask: Ask, title: string, choices: string[]): Promise<number> {
  print(`\n${title}\n${choices.map((choice, i) => `  ${i + 1}  ${choice}`).join("\n")}`);
  for (;;) {
    const answer = (await ask(`Choose 1-${choices.length}: `))?.trim().toLowerCase();
    if (answer === undefined || answer === "q") Deno.exit();
    const index = answer === ""
      ? 0
      : choices.findIndex((choice, i) => answer === `${i + 1}` || answer === choice.toLowerCase());
    if (index >= 0) return index;
  }
}

async function chooseSeats(ask: Ask): Promise<string[]> {
  const level = async (title: string): Promise<string> => LEVELS[await choose(ask, title, LEVELS)];
  const mode = await choose(ask, "Mangala", ["You against the engine", "Two people", "Engine against engine"]);
  if (mode === 1) return [PERSON, PERSON];
  if (mode === 2) return [await level("P1's level"), await level("P2's level")];
  const seats = [PERSON, await level("The engine's level")];
  return await choose(ask, "Your side", ["First", "Second"]) === 0 ? seats : seats.reverse();
}

async function run(flags: Flags): Promise<void> {
  const { p1, p2, rules, table = TABLE, delay, seed = Date.now() } = flags;
  const start = parsePosition(flags.position, rules);
  endWithReader();
  const ask = askOnStdin();
  const seats = (p1 ?? p2 ? [p1, p2] : await chooseSeats(ask)).map(seatOf);
  using engine = new Engine({ ...await openParts({ rules, table, hash: 32 }, flags.threads), keepsProofs: true });
  await new TerminalGame(engine, { start, seats, seed, delay }, ask).play();
}

export const play = defineCommand("play", {
  summary: "Play in the terminal. With neither --p1 nor --p2, a menu asks",
  examples: ["", "--p2 medium", "--p1 expert --p2 hard"],
  notes: `A side that is not named is a person.\n${PLAYERS_HELP}`,
}, [
  new Option("--p1 <player>", "who moves first: person, or a level"),
  new Option("--p2 <player>", "who moves second"),
  new Option("--position <position>", "where to start").default("start"),
  integerOption("--delay <ms>", "between the moves of two engines", 0, 60_000).default(700),
  integerOption(
    "--seed <n>",
    "makes the engine choose the same way each time (default: a new one each game)",
    0,
    Number.MAX_SAFE_INTEGER,
  ),
  "rules",
  "table",
  "threads",
]).action(run);
