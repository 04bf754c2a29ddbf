// The positions that `analyze` and `solve` are asked about, and how large an engine they call for.
import { Option } from "commander";
import { InputError } from "../../engine/errors.ts";
import { parsePosition } from "../../engine/notation/position.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { DEFAULT_TABLE } from "../engine/tablebase.ts";
import { readText, sourceName } from "../files/text.ts";

const MOST_FILE_BYTES = 64e6;

export const fileOption = (): Option =>
  new Option("--file <file>", "positions, one a line, as text or as JSON with a `position`; - is stdin");

/** Forgives what JSON Lines and one-column spreadsheets put around a position. */
function positionIn(line: string): string {
  if (!line.startsWith("{")) return line.replace(/[,;\s]+$/, "").replace(/^"(.*)"$/, "$1");
  try {
    return JSON.parse(line).position.trim();
  } catch {
    throw new InputError(`expected JSON with a "position"`);
  }
}

async function positionsInFile(path: string, rules: RulesName): Promise<GameState[]> {
  const lines = (await readText(path, MOST_FILE_BYTES)).split("\n").map((line) => line.trim());
  const states = lines.flatMap((line, index) => {
    if (/^(#|[,;\s]*$)/.test(line) || (index === 0 && /^"?positions?"?$/i.test(line))) return [];
    try {
      return [parsePosition(positionIn(line), rules)];
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${sourceName(path)}:${index + 1}: ${error.message}`) : error;
    }
  });
  if (states.length === 0) throw new InputError(`${sourceName(path)} holds no positions`);
  return states;
}

/** Reads them all before any work starts. With none given, it is the start. */
export async function readPositions(texts: string[], flags: { file?: string; rules: RulesName }): Promise<GameState[]> {
  const given = texts.filter((text) => text !== "-").map((text) => parsePosition(text, flags.rules));
  const file = flags.file ?? texts.find((text) => text === "-");
  if (file !== undefined) return [...given, ...await positionsInFile(file, flags.rules)];
  return given.length > 0 ? given : [parsePosition("start", flags.rules)];
}

export const mostStones = (states: GameState[]): number =>
  states.reduce((most, state) => Math.max(most, state.stonesInPlay), 0);

/** A proof this far above the table is quicker than loading a larger one, unless there are many to do. */
const QUICK_HEIGHT = 16;
const INSTANT_TABLE = 16;
const MANY = 10;

/** The table that gets these positions proven soonest. */
export function tableFor(states: GameState[]): number {
  const stones = mostStones(states);
  return Math.min(
    stones,
    DEFAULT_TABLE,
    states.length > MANY ? Infinity : Math.max(stones - QUICK_HEIGHT, INSTANT_TABLE),
  );
}

/** Megabytes of hash. Every one of them must be cleared first, so a small proof gets few. */
export function hashFor(states: GameState[], table: number): number {
  const height = mostStones(states) - table + Math.log2(states.length);
  return height <= 18 ? 8 : height <= 23 ? 64 : 256;
}
