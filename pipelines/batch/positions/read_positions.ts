// The positions that `analyze` and `solve` are asked about.
import type { Checked } from "../../../engine/checks.ts";
import { InputError, withPlace } from "../../../engine/errors.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import { parseRules, RULES, type RulesName } from "../../../engine/rules/rule_sets.ts";
import { PATH } from "../../system/files/errors.ts";
import { ENCODING, readText, sourceName } from "../../system/files/text.ts";

const MOST_FILE_BYTES = 64e6;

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

async function positionsInFile(path: string, rules?: RulesName, encoding?: string): Promise<GameState[]> {
  const lines = (await readText(path, MOST_FILE_BYTES, encoding)).split("\n").map((line) => line.trim());
  const states = lines.flatMap((line, index) => {
    if (/^(#|[,;\s]*$)/.test(line) || (index === 0 && /^"?positions?"?$/i.test(line))) return [];
    return [withPlace(`${sourceName(path)}:${index + 1}`, () => positionIn(line, rules))];
  });
  if (states.length === 0) throw new InputError(`${sourceName(path)} holds no positions`);
  return states;
}

export const POSITION_OPTIONS = {
  /** Without it, a line of a file may name its own. */
  rules: RULES,
  file: PATH,
  encoding: ENCODING,
};

/** Reads them all before any work starts. With none given, it is the start. */
export async function readPositions(texts: string[], settings: Checked<typeof POSITION_OPTIONS>): Promise<GameState[]> {
  const { rules, encoding, file = texts.find((text) => text === "-") } = settings;
  const given = texts.filter((text) => text !== "-").map((text) => parsePosition(text, rules));
  if (file !== undefined) return [...given, ...await positionsInFile(file, rules, encoding)];
  return given.length > 0 ? given : [GameState.start(rules)];
}
