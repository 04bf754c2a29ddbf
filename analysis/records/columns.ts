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

/** The first line that has several cells and names what is wanted, unless no line below it is parted as it is. */
export function findHeader(lines: string[], isHeader: (names: string[]) => boolean): TableHeader | undefined {
  for (const [index, line] of lines.slice(0, HEADER_LINES).entries()) {
    // MPGN and JSON Lines have no header.
    if (/^\s*[[{]/.test(line)) return undefined;
    if (line.length > LONGEST_HEADER) continue;
    const below = lines.slice(index + 1, index + HEADER_LINES).filter((other) => other.trim() !== "");
    if (/^\s*\[/.test(below[0] ?? "")) return undefined;
    const isUsed = (delimiter: string): boolean =>
      below.length === 0 || below.some((other) => other.includes(delimiter));
    const fitting = DELIMITERS.filter((mark) => line.includes(mark) && isUsed(mark) && isHeader(line.split(mark)));
    const [delimiter] = fitting.sort((a, b) => line.split(b).length - line.split(a).length);
    if (delimiter) return { index, delimiter };
  }
}

const POINTS = "(score|skoru?|puani?|points|stones|tas|hazine|treasury)";
const SEATS = [
  "(oyuncu1|1oyuncu|player1|p1|white|beyaz|oyuncua|playera)",
  "(oyuncu2|2oyuncu|player2|p2|black|siyah|oyuncub|playerb)",
];

/** The columns of games that are no tag, or have another name than theirs. */
const COLUMNS = Object.entries({
  moves: String.raw`moves|movelist|movetext|notation|m?pgn|hamleler|hamlelistesi|notasyon|(move|hamle)\d+|\d+hamle`,
  Player1: `${SEATS[0]}(adi?|ismi|name)?`,
  Player2: `${SEATS[1]}(adi?|ismi|name)?`,
  score1: `${POINTS}1|${SEATS[0]}${POINTS}`,
  score2: `${POINTS}2|${SEATS[1]}${POINTS}`,
  Result: "puan|points",
  winner: "winner|(kazanan|galip)(oyuncu)?",
  opening: "opening",
  start: "start",
  GivenMoves: "given",
}).map(([column, names]) => ({ column, pattern: new RegExp(`^(${names})$`) }));

/** A tag's name, or one of the above. */
export function gameColumn(name: string): string | undefined {
  const key = headingKey(name);
  return COLUMNS.find(({ pattern }) => pattern.test(key))?.column ?? meaningOf(name);
}

/** A table of games has both players, or else moves and some other column. A comment or a game is no header. */
export function namesGames(names: string[]): boolean {
  if (
    /^\W*(%|# ?\p{L}{3})/u.test(names[0]) || names.some((name) => /^\W*\d\d?([-:]\d\d?|( \d\d?){3,})\W*$/.test(name))
  ) return false;
  const columns = names.map(gameColumn);
  if (columns.includes("moves")) return names.filter((name) => name.trim() !== "").length > 1;
  // Columns called only P1 and P2 may be a score sheet's, with a turn in each row.
  const areSeats = names.some((name) => headingKey(name) === "p1") &&
    !columns.some((column) => /^(Result|score1|winner)$/.test(column!));
  return columns.includes("Player1") && columns.includes("Player2") && !areSeats;
}
