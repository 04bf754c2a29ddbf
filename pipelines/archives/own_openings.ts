// The user's own openings: `--openings FILE`, `--position P`, or a list in memory.
import { findHeader, gameColumn, namesGames } from "../../analysis/records/columns.ts";
import { readRecords } from "../../analysis/records/read_records.ts";
import { Check, type Checked, checkThat, listOf, whole } from "../../engine/checks.ts";
import { InputError, withPlace } from "../../engine/errors.ts";
import { finalState, type Game, givenMoves, type Line, unusualStones } from "../../engine/notation/game.ts";
import { READ_OPTIONS, type ReadOptions } from "../../engine/notation/mpgn/account.ts";
import { LIMITS, type Remark } from "../../engine/notation/mpgn/written.ts";
import { lineOf, parseLine, POSITION, type Position } from "../../engine/notation/position.ts";
import { GameState } from "../../engine/rules/game_state.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { checkRules } from "../host/shipped.ts";
import { PATH } from "../system/files/errors.ts";
import { isParquet } from "../system/files/parquet.ts";
import { ENCODING, readText, sourceName } from "../system/files/text.ts";
import { shortHash } from "../system/hashes.ts";
import { count, plural } from "../system/terminal/format.ts";
import { note } from "../system/terminal/output.ts";
import { isOpeningsJson, parsePositionList, positionsInFile } from "./position_list.ts";
import { headerOfPositions } from "./position_table.ts";

/** Sowings in the shipped openings. */
export const USUAL_LENGTH = 6;

const MOST_LIST_BYTES = 64e6;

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
  /** The path of a file of them, or a list of positions, lines of pits or games. */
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
function holdsGames(text: string): boolean {
  const lines = text.split("\n");
  if (findHeader(lines, (names) => namesGames(names) && names.map(gameColumn).includes("Player1"))) return true;
  return !isOpeningsJson(text) && !headerOfPositions(lines) && lines.some(isMpgnLine);
}

async function gamesIn(text: string, source: string, options: ReadOptions): Promise<Placed[]> {
  const onRemark = ({ line, cause }: Remark): void => note(`${source}:${line}: ${cause}`);
  const readings = await Array.fromAsync(readRecords(ReadableStream.from([text]), { ...options, onRemark })).catch(
    (error) => {
      throw error instanceof InputError ? new InputError(`cannot use ${source}: ${error.message}`) : error;
    },
  );
  return readings.map(({ game, line, number, cause }) => {
    if (!game) throw new InputError(`${source}:${line}: game ${number}: ${cause}`);
    return { ...game, place: `${source}:${line}` };
  });
}

async function openingsInFile(path: string, settings: OpeningSettings): Promise<Placed[]> {
  const { rules, stones, pitNumbers } = settings;
  if (isParquet(path)) return (await Array.fromAsync(positionsInFile(path, { rules, stones, pitNumbers }))).flat();
  const text = await readText(path, MOST_LIST_BYTES, settings.encoding);
  return await (holdsGames(text) ? gamesIn : parsePositionList)(text, sourceName(path), { rules, stones, pitNumbers });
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
    ? await openingsInFile(openings, settings)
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
