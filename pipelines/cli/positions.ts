// The positions that `analyze` and `solve` are asked about, and how large an engine they call for.
import { type Command, Option } from "commander";
import { Engine, type EngineParts } from "../../engine/engine.ts";
import { InputError } from "../../engine/errors.ts";
import { parsePosition } from "../../engine/notation/position.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { parseRules, type RulesName } from "../../engine/rules/rule_sets.ts";
import { DEFAULT_TABLE } from "../host/tablebase.ts";
import { readText, sourceName } from "../system/files/text.ts";
import { boardText } from "../system/terminal/format.ts";
import { endWithReader, print, printJson } from "../system/terminal/output.ts";

const MOST_FILE_BYTES = 64e6;

export const fileOption = (): Option =>
  new Option("--file <file>", "positions, one a line: text, or JSON with a `position` and any `rules`; - is stdin");

/** Forgives what JSON Lines and one-column spreadsheets put around a position. */
function fieldsOf(line: string): { position: string; rules?: unknown } {
  if (!line.startsWith("{")) return { position: line.replace(/[,;\s]+$/, "").replace(/^"(.*)"$/, "$1") };
  try {
    const fields = JSON.parse(line);
    return { position: fields.position.trim(), rules: fields.rules ?? fields.Rules };
  } catch {
    throw new InputError(`expected JSON with a "position"`);
  }
}

/** A line's own rules hold, unless `--rules` was given and says otherwise. */
function positionIn(line: string, asked?: RulesName): GameState {
  const { position, rules: named } = fieldsOf(line);
  const rules = parseRules(String(named ?? asked ?? "mangala"));
  if (asked && rules !== asked) {
    throw new InputError(`this position is for ${rules}, not ${asked}: leave out --rules to follow each line's own`);
  }
  return parsePosition(position, rules);
}

async function positionsInFile(path: string, rules?: RulesName): Promise<GameState[]> {
  const lines = (await readText(path, MOST_FILE_BYTES)).split("\n").map((line) => line.trim());
  const states = lines.flatMap((line, index) => {
    if (/^(#|[,;\s]*$)/.test(line) || (index === 0 && /^"?positions?"?$/i.test(line))) return [];
    try {
      return [positionIn(line, rules)];
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${sourceName(path)}:${index + 1}: ${error.message}`) : error;
    }
  });
  if (states.length === 0) throw new InputError(`${sourceName(path)} holds no positions`);
  return states;
}

/** Reads them all before any work starts. With none given, it is the start. */
export async function readPositions(texts: string[], command: Command): Promise<GameState[]> {
  const flags = command.opts<{ file?: string; rules: RulesName }>();
  const askedRules = command.getOptionValueSource("rules") === "default" ? undefined : flags.rules;
  const given = texts.filter((text) => text !== "-").map((text) => parsePosition(text, flags.rules));
  const file = flags.file ?? texts.find((text) => text === "-");
  if (file !== undefined) return [...given, ...await positionsInFile(file, askedRules)];
  return given.length > 0 ? given : [parsePosition("start", flags.rules)];
}

/** Opens an engine for one rule set at a time, and shows the answers in the order that the positions came. */
export async function answerEach<Answer extends object>(
  states: GameState[],
  { json }: { json?: boolean },
  steps: {
    open(states: GameState[], rules: RulesName): Promise<EngineParts>;
    answer(engine: Engine, state: GameState): Answer;
    /** What is printed under the board. */
    report(state: GameState, answer: Answer): string;
  },
): Promise<void> {
  function show(index: number, answer: Answer): void {
    const state = states[index];
    if (json) printJson(withRules(state.rules, answer));
    else print(`${index > 0 ? "\n" : ""}${positionText(state)}\n\n${steps.report(state, answer)}`);
  }

  const answers = new Map<number, Answer>();
  let shown = 0;
  endWithReader();
  for (const [rules, group] of Map.groupBy(states.entries(), ([, state]) => state.rules)) {
    using engine = new Engine(await steps.open(group.map(([, state]) => state), rules));
    for (const [index, state] of group) {
      answers.set(index, steps.answer(engine, state));
      for (; answers.has(shown); answers.delete(shown++)) show(shown, answers.get(shown)!);
    }
  }
}

/** A line of JSON about a position names any rules but the default, so that `--file` reads it back under them. */
export const withRules = (rules: RulesName, line: object): object => rules === "mangala" ? line : { ...line, rules };

/** The position as text and as a board. */
function positionText(state: GameState): string {
  return `${state}${state.rules === "mangala" ? "" : ` (${state.rules})`}\n\n${boardText(state)}`;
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
