// What the columns of a table of games hold, decided once from their names and all the first rows.
import { InputError } from "../../engine/errors.ts";
import { type Message, message } from "../../engine/messages/message.ts";
import { sideNamed } from "../../engine/notation/mpgn/account.ts";
import { isHeading, looksLikeMoves } from "../../engine/notation/mpgn/prose.ts";
import { headingKey, meaningOf } from "../../engine/notation/mpgn/tags.ts";
import { cellAt, type Columns, mostly, type Vocabulary } from "../tables/columns.ts";
import type { Row } from "../tables/table.ts";
import { isPoints, isSets, isStones, type Pair, pairIn, pointsIn, readsAsResult } from "./row_results.ts";

const POINTS = "(score|skoru?|puani?|points|pts|stones|tas|hazine|treasury)";
const NAME = "(adi?|ismi|name)?";
const SEATS = [
  "(oyuncu1|1oyuncu|player1|p1|white|beyaz|oyuncua|playera|home|evsahibi)",
  "(oyuncu2|2oyuncu|player2|p2|black|siyah|oyuncub|playerb|away|deplasman)",
];

/** Beside the names of tags. `Player` and `Points` do not say whose they are. */
const NAMES = Object.entries({
  Moves: String.raw`moves|movelist|movetext|notation|m?pgn|hamleler|hamlelistesi|notasyon|(move|hamle)\d+|\d+hamle`,
  Player1: SEATS[0] + NAME,
  Player2: SEATS[1] + NAME,
  Player: `(oyuncu|sporcu|player|rakip|opponent)${NAME}|name|isim|adi?soyadi?`,
  Score1: `${POINTS}1|${SEATS[0]}${POINTS}`,
  Score2: `${POINTS}2|${SEATS[1]}${POINTS}`,
  Points: "puan|points|pts",
  Winner: "winner|(kazanan|galip)(oyuncu)?",
  Set: String.raw`\d(st|nd|rd|th)?(set|game|oyun)|(set|game|oyun)\d`,
  Position: "start|baslangic",
}).map(([role, names]) => ({ role, pattern: new RegExp(`^(${names})$`) }));

/** Each gives its cell to the tag of its name. */
export const TAG_ROLES = (
  "Event Site Date Round Player1 Player2 Rules Position PitNumbers GivenMoves Starter FirstMove TimeControl Termination"
).split(" ");
/** `Sets` is a `Result` that is known to count sets. */
const RESULT_ROLES = ["Result", "Sets", "Set", "Winner"];

export const GAME_VOCABULARY: Vocabulary = {
  roles: [...TAG_ROLES, ...RESULT_ROLES, "Score1", "Score2", "Moves"],

  roleOf(name: string): string | undefined {
    const key = headingKey(name);
    return NAMES.find(({ pattern }) => pattern.test(key))?.role ?? meaningOf(name);
  },

  isHeader(roles: (string | undefined)[], names: string[]): boolean {
    const has = (...some: string[]): boolean => some.some((role) => roles.includes(role));
    if (/^\W*(%|# ?\p{L}{3})/u.test(names[0])) return false;
    if (has("Moves")) return true;
    const hasPlayers = has("Player1") ? has("Player2") : roles.filter((role) => role === "Player").length === 2;
    // Columns called only P1 and P2 may be a score sheet's, with a turn in each row.
    return hasPlayers && (has(...RESULT_ROLES, "Score1", "Points") || !names.some((name) => headingKey(name) === "p1"));
  },
};

/** Only the tables that our own commands write have these three. */
export const isOwnTable = (names: string[]): boolean =>
  ["plies", "score1", "winner"].every((one) => names.includes(one));

export interface GameLayout {
  /** For each result or set, its columns: `1`, `-` and `0` may be three. */
  results: number[][];
  sets: number[][];
  /** Whether a result such as 2-1 with no moves counts sets. */
  countsSets: boolean;
  /** What a result of only `0` means, if the column's other cells show it. */
  zero?: string;
  /** Columns in which a blank repeats the cell above, as merged cells do in CSV. */
  merged: number[];
  /** Whether the names of the columns said it all. */
  isPlain: boolean;
  /** What was decided, beside the columns. */
  findings: Message[];
}

const isMoves = (cell: string): boolean => cell.length > 8 && !readsAsResult(cell) && looksLikeMoves(cell);
const isNumber = (cell: string): boolean => pointsIn(cell) !== undefined;

/** A column named for one thing may plainly hold another. */
function checkNames(columns: Columns): void {
  const { roles, names, sample } = columns, filled = (at: number): string[] => columns.filled(at);
  const numbered = columns.all(undefined).filter((at) => /^\d+\.?$/.test(names[at]));
  if (numbered.length > 5 && !columns.isChosen("Moves")) { for (const at of numbered) roles[at] = "Moves"; }

  const [moves, more] = columns.all("Moves");
  const isCount = moves !== undefined && more === undefined && names[moves + 1] !== "" &&
    mostly(filled(moves), (cell) => /^\d{1,3}$/.test(cell)) &&
    sample.every(({ cells }) => cells.length <= names.length);
  if (isCount && !columns.isChosen("Moves")) roles[moves] = undefined;

  const players = columns.all("Player");
  const areSeats = players.length === 2 && columns.all("Player1", "Player2").length === 0;
  players.forEach((at, seat) => roles[at] = areSeats ? `Player${seat + 1}` : undefined);

  const seatsOf = (row: Row) => ({
    Player1: cellAt(row, columns.one("Player1")),
    Player2: cellAt(row, columns.one("Player2")),
  });
  for (const at of columns.isChosen("Position") ? [] : columns.all("Position")) {
    if (filled(at).some((cell) => /,.*\/|^start/.test(cell)) || /fen/i.test(names[at])) continue;
    const isStarter = mostly(
      sample.filter((row) => cellAt(row, at)),
      (row) => sideNamed(cellAt(row, at), seatsOf(row)),
    );
    roles[at] = isStarter ? "Starter" : undefined;
  }
}

/** Gives a role that no column is named for to one whose cells fit it. */
function findByCells(columns: Columns, role: string, fits: (cell: string) => boolean): void {
  if (columns.isChosen(role)) return;
  for (const at of columns.all(undefined, "Points")) if (mostly(columns.filled(at), fits)) columns.roles[at] = role;
  columns.one(role);
}

/** Whether two columns of numbers could be what games or matches ended at, and not points in a standing. */
function areResults(pairs: Pair[]): boolean {
  const matches = pairs.filter(isSets);
  const commonest = (measure: (pair: Pair) => number): number =>
    Math.max(0, ...Map.groupBy(matches, measure).values().map(({ length }) => length));
  // Matches have either so many sets, or so many wins.
  const alike = Math.max(commonest(([a, b]) => a + b), commonest((pair) => Math.max(...pair)));
  return pairs.filter((pair) => isPoints(pair) || isWholeGame(pair)).length + alike >= 0.8 * pairs.length;
}

const isWholeGame = (pair: Pair): boolean =>
  isStones(pair) && ((pair[0] + pair[1]) % 12 === 0 || Math.max(...pair) > 24);

/** A column of points for each player is the result, unless it is their standing. */
function settleScores(columns: Columns): void {
  const { roles, names, sample } = columns;
  const lone = columns.all("Result", "Points").filter((at) => columns.filled(at).every(isNumber));
  const [twins] = Map.groupBy(lone, (at) => headingKey(names[at]).replace(/\d$/, "")).values().filter(({ length }) =>
    length === 2
  );
  if (twins && columns.all("Score1", "Score2").length === 0) {
    twins.forEach((at, seat) => roles[at] = `Score${seat + 1}`);
  }
  const hasResult = columns.all(...RESULT_ROLES, "Moves").length > 0;
  for (const at of columns.all("Points")) roles[at] = hasResult || twins ? undefined : "Result";

  const [first, second] = [columns.one("Score1"), columns.one("Score2")];
  if (columns.isChosen("Score1") || isOwnTable(names) || (first ?? second) === undefined) return;
  const pairs = sample.flatMap((row) => [pairIn(`${cellAt(row, first)}-${cellAt(row, second)}`)]).filter((pair) =>
    !!pair
  );
  const isResultNamed = columns.all("Result", "Sets", "Set").length > 0;
  if (isResultNamed ? mostly(pairs, isWholeGame) : areResults(pairs) && second !== undefined && first !== undefined) {
    return;
  }
  if (!hasResult && first !== undefined && second !== undefined) {
    const remedy = message("chooseScores", first + 1, second + 1);
    throw new InputError(message("mayBeStandings", columns.label(first), columns.label(second), remedy));
  }
  for (const at of columns.all("Score1", "Score2")) roles[at] = undefined;
}

/** Each column of a role, with the unnamed ones after it that hold the rest of its cell. */
function spansOf(columns: Columns, ...wanted: string[]): number[][] {
  const { roles, names } = columns;
  return columns.all(...wanted).map((first) => {
    const isRest = (at: number): boolean =>
      names[at] === "" && !roles[at] &&
      (wanted[0] === "Moves" ||
        [first, at].every((one) => columns.filled(one).every((cell) => isNumber(cell) || /^[+:]$/.test(cell))));
    const span = [first];
    for (let at = first + 1; isRest(at); at++) roles[span[span.push(at) - 1]] = roles[first];
    return span;
  });
}

/** A merged cell is saved as its text and then blanks, so no text comes twice in a row, and half the cells are blank. */
function isMerged(columns: Columns, at: number): boolean {
  const cells = columns.sample.filter(({ cells }) => cells.filter(Boolean).length > 1).map((row) => cellAt(row, at));
  const filled = cells.filter(Boolean);
  return Boolean(cells[0]) && filled.every((cell, row) => cell !== filled[row + 1]) &&
    2 * filled.length <= cells.length;
}

export const textIn = (row: Row, span: number[]): string => span.map((at) => cellAt(row, at)).filter(Boolean).join(" ");

/** Settles `columns.roles`. It throws if the evidence conflicts. */
export function gameLayout(columns: Columns): GameLayout {
  const { roles, sample } = columns, named = [...roles];
  checkNames(columns);
  spansOf(columns, "Moves");
  if (columns.all("Moves").length === 0) findByCells(columns, "Moves", (cell) => isMoves(cell) && !isHeading(cell));
  if (columns.all(...RESULT_ROLES).length === 0) findByCells(columns, "Result", readsAsResult);
  settleScores(columns);
  const sets = spansOf(columns, "Set"), results = spansOf(columns, "Result", "Sets");
  for (const role of [...TAG_ROLES, "Winner"]) columns.one(role);

  const scores = [...columns.all("Score1"), ...columns.all("Score2")];
  const moves = columns.all("Moves"), unplayed = sample.filter((row) => textIn(row, moves) === "");
  const cells = unplayed.flatMap((row) => [...results, scores].map((span) => textIn(row, span)));
  const pairs = cells.map((cell) => pairIn(cell.split("(")[0])).filter((pair) => pair !== undefined);
  const [inSets, inStones] = [isSets, isStones].map((kind) => pairs.filter(kind).length);
  const countsSets = roles.includes("Sets") || columns.isChosen("Score1") ||
    (!isOwnTable(columns.names) && inSets >= inStones + Math.sign(inStones));
  const kind = countsSets && inSets > 0 ? "sets" : inStones > 0 ? "stones" : "points";

  const lone = new Set(results.flatMap((span) => sample.map((row) => pointsIn(textIn(row, span)))));
  const zero = lone.has(0.5) === lone.has(2) ? undefined : lone.has(2) ? "1/2-1/2" : "0-1";
  const merged = columns.all("Date", "Round", "Event", "Site").filter((at) =>
    !sample[0]?.values && isMerged(columns, at)
  );
  const findings = [
    ...sets.length > 0 ? [message("setColumns")] : pairs.length > 0 ? [message("resultKind", kind)] : [],
    ...merged.map((at) => message("filledDown", roles[at]!)),
  ];
  const isPlain = `${named}` === `${roles}` && kind !== "sets" && sets.length === 0 && merged.length === 0;
  return { results, sets, countsSets, zero, merged, findings, isPlain };
}
