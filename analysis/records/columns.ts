// Finds a table's header, under any title, by the names of its columns.
import { headingKey, meaningOf } from "../../engine/notation/mpgn/tags.ts";

export const DELIMITERS = [",", ";", "\t", "|"];
/** A header is among a file's first lines. */
export const HEADER_LINES = 30;
const LONGEST_HEADER = 20_000;

export interface TableHeader {
  /** Among the lines, from 0. */
  index: number;
  delimiter: string;
}

/** The first line that has several cells, and names what is wanted. */
export function findHeader(lines: string[], isHeader: (names: string[]) => boolean): TableHeader | undefined {
  for (const [index, line] of lines.slice(0, HEADER_LINES).entries()) {
    // MPGN and JSON Lines have no header.
    if (/^\s*[[{]/.test(line)) return undefined;
    if (line.length > LONGEST_HEADER) continue;
    const fitting = DELIMITERS.filter((delimiter) => line.includes(delimiter) && isHeader(line.split(delimiter)));
    const [delimiter] = fitting.sort((a, b) => line.split(b).length - line.split(a).length);
    if (delimiter) return { index, delimiter };
  }
}

/** The columns of games that are no tag, or have another name than theirs. */
const COLUMNS: [string, RegExp][] = [
  ["moves", /^(moves|movelist|movetext|notation|mpgn|pgn|hamleler|hamlelistesi|notasyon|(move|hamle)\d+|\d+hamle)$/],
  ["score1", /^((score|skor|puan|points|hazine|treasury)1|p1(score|skor))$/],
  ["score2", /^((score|skor|puan|points|hazine|treasury)2|p2(score|skor))$/],
  ["winner", /^(winner|kazanan|galip)$/],
  ["opening", /^opening$/],
  ["start", /^start$/],
  ["GivenMoves", /^given$/],
];

/** A tag's name, or one of the above. */
export function gameColumn(name: string): string | undefined {
  const key = headingKey(name);
  return COLUMNS.find(([, pattern]) => pattern.test(key))?.[0] ?? meaningOf(name);
}

/** A table of games has both players, or else moves and some other column. */
export function namesGames(names: string[]): boolean {
  const columns = names.map(gameColumn);
  if (columns.includes("moves")) return names.filter((name) => name.trim() !== "").length > 1;
  // Columns called only P1 and P2 may be a score sheet's, with a turn in each row.
  const areSeats = names.some((name) => headingKey(name) === "p1") &&
    !columns.some((column) => /^(Result|score1|winner)$/.test(column!));
  return columns.includes("Player1") && columns.includes("Player2") && !areSeats;
}
