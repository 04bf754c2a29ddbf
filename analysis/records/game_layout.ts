// What the columns of a table of games hold, decided once from their names and all the first rows.
import { InputError } from "../../engine/errors.ts";
import type { Message } from "../../engine/messages/coded.ts";
import { message } from "../../engine/messages/message.ts";
import { sideNamed } from "../../engine/notation/mpgn/account.ts";
import { looksLikeMoves } from "../../engine/notation/mpgn/prose.ts";
import { headingKey } from "../../engine/notation/mpgn/tags.ts";
import { isRules } from "../../engine/rules/rule_sets.ts";
import { cellAt, type Columns, mostly } from "../tables/columns.ts";
import type { Row } from "../tables/table.ts";
import { isOwnTable, RESULT_ROLES, TAG_ROLES } from "./game_columns.ts";
import {
  areResults,
  isFinalScore,
  isSets,
  isStones,
  type Pair,
  pairIn,
  pointsIn,
  readsAsResult,
} from "./row_results.ts";

export interface GameLayout {
  /** For each result, its columns: `1`, `-` and `0` may be three. */
  results: number[][];
  sets: number[][];
  /** None, or one for each player. */
  scores: number[];
  /** Whether a result such as 2-1 with no moves counts sets. */
  countsSets: boolean;
  /** What a result of only `0` means, if the column's other cells show it. */
  zero?: string;
  /** Columns in which a blank repeats the cell above, as merged cells do in CSV. */
  merged: number[];
  /** What was decided, beside the columns. */
  findings: Message[];
  /** Whether the names of the columns said it all. */
  isPlain: boolean;
}

export const textIn = (row: Row, span: number[]): string => span.map((at) => cellAt(row, at)).filter(Boolean).join(" ");

const isNumber = (cell: string): boolean => pointsIn(cell) !== undefined;
/** Eight or more, which no date, time or position is. */
const isMoves = (cell: string): boolean =>
  /^[^/:]*$/.test(cell) && looksLikeMoves(cell) && /(\d\D*){8}/.test(cell) && !/^\d{4}\D/.test(cell);

const pairsIn = ({ sample }: Pick<Columns, "sample">, span: number[]): Pair[] =>
  sample.map((row) => pairIn(textIn(row, span).split("(")[0])).filter((pair) => pair !== undefined);

/** Each column of a role, with the unnamed ones after it that hold the rest of its cell. */
function spansOf(columns: Columns, wanted: string[], isPiece: (cell: string) => boolean): number[][] {
  const { roles, names } = columns, holdsPieces = (at: number): boolean => columns.filled(at).every(isPiece);
  return columns.all(...wanted).map((first) => {
    const span = [first];
    for (let at = first + 1; names[at] === "" && !roles[at] && holdsPieces(first) && holdsPieces(at); at++) {
      span.push(at);
      roles[at] = roles[first];
    }
    return span;
  });
}

/** Two columns such as Player and Opponent are the seats, in their order. */
function settlePlayers(columns: Columns): void {
  const players = columns.all("Player"), areSeats = players.length === 2 && !columns.has("Player1", "Player2");
  players.forEach((at, seat) => columns.roles[at] = areSeats ? `Player${seat + 1}` : undefined);
}

/** Moves may fill numbered columns, and one column called Moves may only count them. */
function settleMoves(columns: Columns): void {
  const { roles, names, sample } = columns;
  const numbered = columns.all(undefined).filter((at) => /^\d+\.?$/.test(names[at]));
  if (numbered.length > 5 && !columns.isChosen("Moves")) numbered.forEach((at) => roles[at] = "Moves");
  const [only, another] = spansOf(columns, ["Moves"], () => true).flat();
  if (only === undefined) columns.findByCells("Moves", isMoves);
  else if (another === undefined && !columns.isChosen("Moves")) {
    const runsOn = sample.some(({ cells }) => cells.length > names.length);
    if (!runsOn && mostly(columns.filled(only), (cell) => /^\d{1,3}$/.test(cell))) roles[only] = undefined;
  }
}

/** A column called Start may hold a position, who began, or the time of day. */
function settleStart(columns: Columns): void {
  const [first, second] = [columns.one("Player1"), columns.one("Player2")];
  for (const at of columns.isChosen("Position") ? [] : columns.all("Position")) {
    if (columns.filled(at).some((cell) => /,.*\/|^start/.test(cell)) || /fen/i.test(columns.names[at])) continue;
    const namesSide = (row: Row): unknown =>
      sideNamed(cellAt(row, at), { Player1: cellAt(row, first), Player2: cellAt(row, second) });
    columns.roles[at] = mostly(columns.sample.filter((row) => cellAt(row, at)), namesSide) ? "Starter" : undefined;
  }
}

/** Two columns of numbers with one name, such as Points, are the two players'. One by itself may be the result. */
function pairPoints(columns: Columns): void {
  const { roles, names } = columns;
  const numbers = columns.all("Result", "Points").filter((at) => columns.filled(at).every(isNumber));
  const byName = Map.groupBy(numbers, (at) => headingKey(names[at]).replace(/\d$/, ""));
  const twins = byName.values().find(({ length }) => length === 2);
  if (!columns.has("Score1", "Score2")) twins?.forEach((at, seat) => roles[at] = `Score${seat + 1}`);
  const isNeeded = !columns.has(...RESULT_ROLES, "Moves", "Score1");
  for (const at of columns.all("Points")) roles[at] = isNeeded ? "Result" : undefined;
}

/** The columns of the two players' scores, unless those are their points in the standings. */
function settleScores(columns: Columns): number[] {
  pairPoints(columns);
  const scores = [columns.one("Score1"), columns.one("Score2")].filter((at) => at !== undefined);
  const pairs = pairsIn(columns, scores), isKnown = columns.isChosen("Score1") || isOwnTable(columns.names);
  const fits = columns.has("Result", "Sets", "Set") ? mostly(pairs, isFinalScore) : areResults(pairs);
  if (scores.length === 2 && (isKnown || fits)) return scores;
  if (scores.length === 2 && !columns.has(...RESULT_ROLES, "Moves")) {
    const [first, second] = scores, remedy = message("chooseScores", first + 1, second + 1);
    throw new InputError(message("mayBeStandings", columns.label(first), columns.label(second), remedy));
  }
  for (const at of scores) columns.roles[at] = undefined;
  return [];
}

/** A merged cell is saved as its text and then blanks, so no text comes twice in a row, and half the cells are blank. */
function isMerged({ sample }: Columns, at: number): boolean {
  const cells = sample.filter(({ cells }) => cells.filter(Boolean).length > 1).map((row) => cellAt(row, at));
  const filled = cells.filter(Boolean), repeats = filled.some((cell, row) => cell === filled[row + 1]);
  return Boolean(cells[0]) && !sample[0].values && !repeats && 2 * filled.length <= cells.length;
}

/** Of the results that have no moves to go by. */
function resultKind(columns: Columns, spans: number[][]): "sets" | "stones" | "points" | undefined {
  const moves = columns.all("Moves"), sample = columns.sample.filter((row) => textIn(row, moves) === "");
  const pairs = spans.flatMap((span) => pairsIn({ sample }, span));
  const [inSets, inStones] = [isSets, isStones].map((kind) => pairs.filter(kind).length);
  if (pairs.length === 0) return undefined;
  if (isOwnTable(columns.names)) return "stones";
  const isChosen = columns.has("Sets") || (columns.isChosen("Score1") && inSets > 0);
  return isChosen || inSets > inStones ? "sets" : inStones > 0 ? "stones" : "points";
}

/** Settles `columns.roles`. It throws if the evidence conflicts. */
export function gameLayout(columns: Columns): GameLayout {
  const { roles, sample } = columns, named = `${roles}`;
  settlePlayers(columns);
  settleMoves(columns);
  settleStart(columns);
  if (!columns.has(...RESULT_ROLES)) columns.findByCells("Result", readsAsResult, "Points");
  if (!columns.has("Rules")) columns.findByCells("Rules", isRules);
  const scores = settleScores(columns), isPiece = (cell: string): boolean => isNumber(cell) || /^[+:]$/.test(cell);
  const sets = spansOf(columns, ["Set"], isPiece), results = spansOf(columns, ["Result", "Sets"], isPiece);
  for (const role of [...TAG_ROLES, "Winner"]) columns.one(role);

  const kind = resultKind(columns, [...results, scores]);
  const lone = new Set(results.flatMap((span) => sample.map((row) => pointsIn(textIn(row, span)))));
  const zero = lone.has(0.5) === lone.has(2) ? undefined : lone.has(2) ? "1/2-1/2" : "0-1";
  const merged = columns.all("Date", "Round", "Event", "Site").filter((at) => isMerged(columns, at));
  const findings = [
    ...sets.length > 0 ? [message("setColumns")] : kind ? [message("resultKind", kind)] : [],
    ...merged.map((at) => message("filledDown", roles[at]!)),
  ];
  const isPlain = named === `${roles}` && kind !== "sets" && sets.length + merged.length === 0;
  return { results, sets, scores, countsSets: kind !== "stones", zero, merged, findings, isPlain };
}
