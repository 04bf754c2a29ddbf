// Starts the terminal game, asking who plays if the caller has not said.
import process from "node:process";
import { createInterface } from "node:readline";
import { LANGUAGE } from "../../../analysis/review/words.ts";
import { checkOptions, type OptionsFor, TEXT, whole } from "../../../engine/checks.ts";
import { Engine } from "../../../engine/engine.ts";
import { parseLine } from "../../../engine/notation/position.ts";
import { STONES } from "../../../engine/rules/game_state.ts";
import { RULES } from "../../../engine/rules/rule_sets.ts";
import { openParts, THREADS } from "../../host/open_engine.ts";
import { sizeFor, TABLE_FOR_PLAY } from "../../host/sizes.ts";
import { SIGNAL } from "../../jobs/run_jobs.ts";
import { Guests } from "../../players/guests.ts";
import { PLAYER_LIST_OPTIONS, PlayerList } from "../../players/player_list.ts";
import { Seat } from "../../players/seat.ts";
import { print, printRaw } from "../../system/terminal/output.ts";
import { type Ask, TerminalGame } from "./game.ts";

export const PLAY_OPTIONS = {
  ...PLAYER_LIST_OPTIONS,
  p1: TEXT,
  p2: TEXT,
  position: TEXT.or("start"),
  delay: whole(0, 60_000).or(700),
  seed: whole(0, Number.MAX_SAFE_INTEGER),
  rules: RULES.or("mangala"),
  stones: STONES,
  table: TABLE_FOR_PLAY,
  threads: THREADS,
  lang: LANGUAGE,
  signal: SIGNAL,
};

const PERSON = "person";
const LEVELS = ["easy", "medium", "hard", "expert", "perfect"];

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
    const index = choices.findIndex((choice, i) => ["", `${i + 1}`, choice.toLowerCase()].includes(answer));
    if (index >= 0) return index;
  }
}

async function chooseSeats(ask: Ask, guests: string[]): Promise<string[]> {
  const levels = [...LEVELS, ...guests];
  const level = async (title: string): Promise<string> => levels[await choose(ask, title, levels)];
  const mode = await choose(ask, "Mangala", ["You against the engine", "Two people", "Engine against engine"]);
  if (mode === 1) return [PERSON, PERSON];
  if (mode === 2) return [await level("P1's level"), await level("P2's level")];
  const seats = [PERSON, await level("The engine's level")];
  return await choose(ask, "Your side", ["First", "Second"]) === 0 ? seats : seats.reverse();
}

export async function playInTerminal(options: OptionsFor<typeof PLAY_OPTIONS>): Promise<void> {
  const settings = checkOptions("playInTerminal", PLAY_OPTIONS, options);
  const { p1, p2, position, rules, stones, threads, book, delay, signal, seed = Date.now() } = settings;
  const opening = parseLine(position, rules, stones);
  const playerList = new PlayerList(settings);
  const ask = askOnStdin();
  const names = p1 ?? p2 ? [p1, p2] : await chooseSeats(ask, playerList.definedNames);
  const entrants = names.map((name = PERSON) => /^(person|human)$/i.test(name) ? null : playerList.enter(name));
  await playerList.check({ lines: [opening] });
  const { table, hash } = sizeFor("interactive", settings);
  using engine = new Engine({ ...await openParts({ rules, table, book, hash }, threads), keepsProofs: true });
  await using guests = new Guests(rules, playerList);
  const stop = (): boolean => signal?.aborted ?? false;
  const seats = entrants.map((entrant, side) =>
    entrant && new Seat(entrant, { engine, guest: guests.playing(entrant, side), stop })
  );
  const game = new TerminalGame(engine, { opening, seats, seed, delay, lang: settings.lang, stop }, ask);
  if (!stop()) await Promise.race([game.play(), new Promise((resolve) => signal?.addEventListener("abort", resolve))]);
}
