// The user's own openings: `--openings FILE`, `--position P`, or a list in memory.
import type { TextPart } from "../../analysis/decoding/lines.ts";
import { GAME_VOCABULARY } from "../../analysis/records/game_columns.ts";
import { isJsonLines } from "../../analysis/tables/json_rows.ts";
import { csvTable } from "../../analysis/tables/read_table.ts";
import type { Table } from "../../analysis/tables/table.ts";
import { Check, type Checked, checkThat, listOf, whole } from "../../engine/checks.ts";
import { InputError, withPlace } from "../../engine/errors.ts";
import {
  finalState,
  type Game,
  givenMoves,
  type Line,
  unusualStones,
  type Variation,
} from "../../engine/notation/game.ts";
import { READ_OPTIONS } from "../../engine/notation/mpgn/account.ts";
import { LIMITS } from "../../engine/notation/mpgn/written.ts";
import { lineOf, parseLine, POSITION, type Position } from "../../engine/notation/position.ts";
import { GameState } from "../../engine/rules/game_state.ts";
import { checkRules, type RulesName } from "../../engine/rules/rule_sets.ts";
import { sharpOpeningsPath } from "../host/engine_files.ts";
import { PATH, statOrNull } from "../system/errors.ts";
import { ENCODING, sourceName } from "../system/files/text.ts";
import { shortHash } from "../system/hashes.ts";
import { count, plural } from "../system/terminal/format.ts";
import { note } from "../system/terminal/output.ts";
import { COLUMN } from "./column_option.ts";
import { type ListOptions, positionsInFile } from "./position_list.ts";
import { POSITION_VOCABULARY } from "./position_table.ts";

/** Sowings in the shipped openings. */
export const USUAL_LENGTH = 6;

const MOST_OPENINGS = 2e6;

export const SHARP = "sharp";

export const hasSharpOpenings = (rules: RulesName, stones?: number): boolean =>
  !unusualStones(stones) && statOrNull(sharpOpeningsPath(rules)) !== null;

/** A position, pits from the start, or a game. */
export type Opening = Position | number[] | (Line & Partial<Pick<Game, "tags">>);

const isLine = (given: unknown): given is Line =>
  (given as Line)?.start instanceof GameState && Array.isArray((given as Line).moves);

const OPENING = checkThat<Opening>(
  "a position, a list of pits or a game",
  (given) => typeof given === "string" || given instanceof GameState || Array.isArray(given) || isLine(given),
);

/** The option `opening`: how many sowings are made at random, after the given opening or the start. */
export const RANDOM_SOWINGS: Check<number> = whole(0, 20);

export const OWN_OPENINGS_OPTIONS = {
  /** The path of a file of them, `sharp` for the shipped draws that are hard to hold, or a list of positions, lines of pits or games. */
  openings: new Check<string | Opening[]>((name, given) =>
    typeof given === "string" || given instanceof URL ? PATH.read(name, given) : listOf(OPENING).read(name, given)
  ),
  /** One opening. */
  position: POSITION,
  /** Keeps only so many of each one's first moves. */
  sowings: whole(0, LIMITS.sowings),
  /** In each pit at the start: 1 to 6, and 4 by default. */
  stones: READ_OPTIONS.stones,
  pitNumbers: READ_OPTIONS.pitNumbers,
  encoding: ENCODING,
  column: COLUMN,
};

type OpeningSettings = Checked<typeof OWN_OPENINGS_OPTIONS> & { rules: RulesName };

/** A game has tags. */
type Placed = Line & Partial<Pick<Game, "tags">> & { place: string };

/** A tag, a side or the word pit, a move number, a comment or a result: nothing that a list of positions has. */
function isMpgnLine(line: string): boolean {
  const text = line.split(/\s#/)[0].trim();
  return /^\[\s*\p{L}/u.test(text) ||
    (!/^[#{/]/.test(text) && /\b(p[12]|pit|[dh][1-6])\b|\d\.\s|\d-\d|\*|\{/i.test(text));
}

/** A table is one of games if it names their players. */
function holdsGames(part: TextPart | Table, column?: string[]): boolean {
  const hasPlayers = (names: string[]): boolean => names.map(GAME_VOCABULARY.roleOf).includes("Player1");
  if (!("head" in part)) return hasPlayers(part.names!);
  if (column?.some((choice) => GAME_VOCABULARY.roleOf(choice.split("=")[0]) === "Player1")) return true;
  if (isJsonLines(part)) return /"player1":/.test(part.head.lines[0]);
  const header = csvTable(part, GAME_VOCABULARY, [])?.header;
  return header
    ? hasPlayers(header.cells)
    : !csvTable(part, POSITION_VOCABULARY, []) && part.head.lines.some(isMpgnLine);
}

/** The main line, and then each variation with the moves that lead to it. */
function linesOf({ moves, variations = {} }: Pick<Variation, "moves" | "variations">): number[][] {
  const others = Object.entries(variations).flatMap(([ply, lines]) =>
    lines.flatMap(linesOf).map((line) => [...moves.slice(0, Number(ply) - 1), ...line])
  );
  return [moves, ...others];
}

async function openingsInFile(path: string, settings: OpeningSettings): Promise<Placed[]> {
  const { rules, stones, pitNumbers, encoding, column } = settings, openings: Placed[] = [];
  const options: ListOptions = {
    rules,
    stones,
    pitNumbers,
    encoding,
    column,
    holdsGames: (part) => holdsGames(part, column),
  };
  for await (const batch of positionsInFile(path, options)) {
    for (const listed of batch) {
      const { start, tags, place } = listed;
      for (const moves of linesOf(listed)) openings.push({ start, moves, tags, place });
    }
    if (openings.length > MOST_OPENINGS) {
      throw new InputError(`${sourceName(path)} has over ${count(MOST_OPENINGS)} openings`);
    }
  }
  return openings;
}

/** What `--openings sharp` stands for: the shipped set, unless the user has a file of that name. */
function sharpFile({ rules, stones }: OpeningSettings): string {
  if (statOrNull(SHARP)?.isFile) return SHARP;
  if (hasSharpOpenings(rules, stones)) return sharpOpeningsPath(rules);
  throw new InputError("sharp openings are shipped only for the usual game: make others with `book openings --sharp`");
}

function placed(opening: Opening, place: string, { rules, stones }: OpeningSettings): Placed {
  return withPlace(place, () => {
    const line = Array.isArray(opening)
      ? parseLine(`start ${opening.join(" ")}`, rules, stones)
      : isLine(opening)
      ? opening
      : lineOf(opening, rules, stones);
    checkRules(finalState(line), rules);
    return { ...line, place };
  });
}

/** A game that was played to a result, and does not say where its opening ends. */
const isWholeGame = ({ tags, ...line }: Placed): boolean =>
  tags !== undefined && !tags.GivenMoves && ((tags.Result ?? "*") !== "*" || finalState(line).gameOver);

function cut(opening: Placed, sowings?: number): Line {
  const { start, moves, tags = {}, place } = opening;
  const length = sowings ?? (isWholeGame(opening) ? USUAL_LENGTH : tags.GivenMoves ? givenMoves({ tags }) : Infinity);
  const line = { start, moves: moves.slice(0, length) };
  if (!finalState(line).gameOver) return line;
  const remedy = moves.length > 0 ? ": --sowings N keeps only its first moves" : "";
  throw new InputError(`${place}: the game is over there, so it is no opening${remedy}`);
}

/** Each reaches another position. Undefined if the user gave none. */
export async function readOwnOpenings(settings: OpeningSettings): Promise<Line[] | undefined> {
  const { openings, position, sowings } = settings;
  if (openings !== undefined && position !== undefined) throw new InputError("give either --openings or --position");
  if (position !== undefined) return [cut(placed(position, "--position", settings), sowings)];
  if (openings === undefined) {
    if (sowings !== undefined) throw new InputError("--sowings needs --openings");
    return undefined;
  }
  const given = typeof openings === "string"
    ? await openingsInFile(openings === SHARP ? sharpFile(settings) : openings, settings)
    : openings.map((opening, index) => placed(opening, `opening ${index + 1}`, settings));
  if (given.length === 0) throw new InputError("the list of openings is empty");

  const distinct = new Map<string, Line>();
  for (const line of given.map((opening) => cut(opening, sowings))) distinct.getOrInsert(`${finalState(line)}`, line);
  if (sowings === undefined && given.some(isWholeGame)) {
    note(`The opening of a finished game is its first ${USUAL_LENGTH} sowings. --sowings N takes more or fewer.`);
  }
  if (distinct.size < given.length) {
    note(
      `The ${count(given.length)} openings reach ${plural(distinct.size, "distinct position")}, and each counts once.`,
    );
  }
  return [...distinct.values()];
}

/** Where a run's games begin, as far as it tells the run from another. The user's own openings hold their starts. */
export function startSettings(lines?: Line[], stones?: number): { openings?: string; stones?: number } {
  if (!lines) return { stones: unusualStones(stones) };
  return { openings: shortHash(lines.map(({ start, moves }) => `${start} ${moves}`).join("\n")) };
}
