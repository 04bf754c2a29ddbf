// What the columns of a table of games hold, decided once from their names and all the first rows.
import { InputError } from "../../engine/errors.ts";
import type { Message } from "../../engine/messages/coded.ts";
import { message } from "../../engine/messages/message.ts";
import { sideNamed } from "../../engine/notation/mpgn/account.ts";
import { looksLikeMoves } from "../../engine/notation/mpgn/prose.ts";
import { headingKey } from "../../engine/notation/mpgn/tags.ts";
import { verdictFor } from "../../engine/notation/results.ts";
import { isRules } from "../../engine/rules/rule_sets.ts";
import { cellAt, type Columns, mostly, textIn } from "../tables/columns.ts";
import type { Row } from "../tables/table.ts";
import { isOwnTable, RESULT_ROLES, TAG_ROLES } from "./game_columns.ts";
import {
  areResults,
  type Codes,
  evidentPair,
  isFinalScore,
  isMatchTotal,
  isPoints,
  isSets,
  isStones,
  leagueCodes,
  loneCodes,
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
  codes: Codes;
  /** Columns in which a blank repeats the cell above, as merged cells do in CSV. */
  merged: number[];
  /** What was decided, beside the columns. */
  findings: Message[];
  /** Whether the names of the columns said it all. */
  isPlain: boolean;
}

const isNumber = (cell: string): boolean => pointsIn(cell) !== undefined;
/** Eight or more, which no date, time or position is. */
const isMoves = (cell: string): boolean =>
  /^[^/:]*$/.test(cell) && looksLikeMoves(cell) && /(\d\D*){8}/.test(cell) && !/^\d{4}\D/.test(cell);

const pairsIn = ({ sample }: Pick<Columns, "sample">, span: number[]): Pair[] =>
  sample.map((row) => pairIn(textIn(row, span).split("(")[0])).filter((pair) => pair !== undefined);

const COLOUR = /^(white|black|beyaz|siyah|[wbs])$/i;

/** Whether each row is one player's view of a game: it gives their colour, or its round has it from the other side too. */
function isPlayersLog(columns: Columns, [first, second]: number[]): boolean {
  const hasColours = columns.all(undefined).some((at) => mostly(columns.filled(at), (cell) => COLOUR.test(cell)));
  const round = columns.all("Round"),
    pairings = new Set(columns.sample.map((row) => textIn(row, [...round, first, second])));
  const isMirrored = round.length > 0 &&
    mostly(columns.sample, (row) => pairings.has(textIn(row, [...round, second, first])));
  return hasColours || (isMirrored && /^(rakip|opponent)/.test(headingKey(columns.names[second])));
}

/** Two columns such as Player and Opponent are the seats, in their order. */
function settlePlayers(columns: Columns): void {
  const players = columns.all("Player"), areSeats = players.length === 2 && !columns.has("Player1", "Player2");
  if (areSeats && isPlayersLog(columns, players)) {
    const [first, second] = players, remedy = message("choosePair", "Player", first + 1, second + 1);
    throw new InputError(message("playersLog", columns.label(first), columns.label(second), remedy));
  }
  players.forEach((at, seat) => columns.roles[at] = areSeats ? `Player${seat + 1}` : undefined);
}

/** Moves may fill numbered columns, and one column called Moves may only count them. */
function settleMoves(columns: Columns): void {
  const { roles, names, sample } = columns;
  const numbered = columns.all(undefined).filter((at) => /^\d+\.?$/.test(names[at]));
  if (numbered.length > 5 && !columns.isChosen("Moves")) numbered.forEach((at) => roles[at] = "Moves");
  const [only, another] = columns.all("Moves").flatMap((at) => columns.span(at, () => true));
  if (only === undefined) columns.findByCells("Moves", isMoves);
  else if (another === undefined && !columns.isChosen("Moves")) {
    const runsOn = sample.some(({ cells }) => cells.length > names.length);
    if (!runsOn && mostly(columns.filled(only), (cell) => /^\d{1,3}$/.test(cell))) roles[only] = undefined;
  }
}

/** A column called Start may hold a position, who began, or the time of day. Fen is also a school subject. */
function settleStart(columns: Columns): void {
  const [first, second] = [columns.one("Player1"), columns.one("Player2")];
  for (const at of columns.isChosen("Position") ? [] : columns.all("Position")) {
    const cells = columns.filled(at), isFen = /fen/i.test(columns.names[at]) && !mostly(cells, isNumber);
    if (isFen || cells.some((cell) => /,.*\/|^start|^\d\d?([ ,]+\d\d?)+$/.test(cell))) continue;
    const namesSide = (row: Row): unknown =>
      sideNamed(cellAt(row, at), { Player1: cellAt(row, first), Player2: cellAt(row, second) });
    columns.roles[at] = mostly(columns.sample.filter((row) => cellAt(row, at)), namesSide) ? "Starter" : undefined;
  }
}

/** Two columns of numbers with one name, such as Points, are the two players'. */
function pairPoints(columns: Columns): void {
  const { roles, names } = columns;
  const numbers = columns.all("Result", "Points").filter((at) => columns.filled(at).every(isNumber));
  const byName = Map.groupBy(numbers, (at) => headingKey(names[at]).replace(/\d$/, ""));
  const twins = byName.values().find(({ length }) => length === 2);
  if (!columns.has("Score1", "Score2")) twins?.forEach((at, seat) => roles[at] = `Score${seat + 1}`);
}

/** The columns of the two players' scores, unless those are their points in the standings. */
function settleScores(columns: Columns): number[] {
  pairPoints(columns);
  const scores = [columns.one("Score1"), columns.one("Score2")].filter((at) => at !== undefined);
  const pairs = pairsIn(columns, scores), isKnown = columns.isChosen("Score1") || isOwnTable(columns.names);
  const fits = columns.has("Result", "Sets", "Set") ? mostly(pairs, isFinalScore) : areResults(pairs);
  if (scores.length === 2 && (isKnown || fits)) return scores;
  if (scores.length === 2 && !columns.has(...RESULT_ROLES, "Moves")) {
    const [first, second] = scores, remedy = message("choosePair", "Score", first + 1, second + 1);
    throw new InputError(message("mayBeStandings", columns.label(first), columns.label(second), remedy));
  }
  for (const at of scores) columns.roles[at] = undefined;
  return [];
}

/** With no other result, a column of points or of pairs such as 2-1 may be the result, or something else. */
function refuseVagueResult(columns: Columns): void {
  if (columns.has(...RESULT_ROLES, "Moves", "Score1") || columns.isChosen("Result")) return;
  const vague = columns.all("Points", undefined).find((at) =>
    mostly(columns.filled(at), (cell) => columns.roles[at] || evidentPair(cell))
  );
  if (vague === undefined) return;
  throw new InputError(message("mayBeResult", columns.label(vague), message("chooseColumn", "Result", vague + 1)));
}

/** Two columns for one set are the two players' scores in it. */
const joinTwins = ({ names }: Columns, spans: number[][]): number[][] =>
  Map.groupBy(spans, ([at]) => headingKey(names[at].replace(/(?<=\d.*)\.\d$/, "")) || at).values()
    .map((twins) => twins.flat()).toArray();

/** A merged cell is saved as its text and then blanks, so no text comes twice in a row, and half the cells are blank. */
function isMerged({ sample }: Columns, at: number): boolean {
  const cells = sample.filter(({ cells }) => cells.filter(Boolean).length > 1).map((row) => cellAt(row, at));
  const filled = cells.filter(Boolean), repeats = filled.some((cell, row) => cell === filled[row + 1]);
  return Boolean(cells[0]) && !sample[0].values && !repeats && 2 * filled.length <= cells.length;
}

/** Of the results that have no moves to go by. */
function resultKind(columns: Columns, spans: number[][]): "sets" | "stones" | "points" | undefined {
  const moves = columns.all("Moves"), sample = columns.sample.filter((row) => textIn(row, moves) === "");
  const pairs = spans.flatMap((span) => pairsIn({ sample }, span)).filter((pair) => !isMatchTotal(pair));
  const [inSets, inStones, inPoints] = [isSets, isStones, isPoints].map((kind) => pairs.filter(kind).length);
  if (pairs.length === 0) return undefined;
  if (isOwnTable(columns.names)) return "stones";
  const isChosen = columns.has("Sets") || (columns.isChosen("Score1") && inSets > 0);
  return isChosen || (inSets > inStones && inSets >= inPoints) ? "sets" : inStones > 0 ? "stones" : "points";
}

function codesOf(columns: Columns, spans: number[][], scores: number[]): Codes {
  const isForPoints = ([at]: number[]): boolean => /puan|points|pts/.test(headingKey(columns.names[at] ?? ""));
  const cells = spans.flatMap((span) => columns.sample.map((row) => textIn(row, span)));
  return {
    ...loneCodes(cells, spans.some(isForPoints)),
    ...isForPoints(scores) && leagueCodes(pairsIn(columns, scores)),
  };
}

/** Settles `columns.roles`. It throws if the evidence conflicts. */
export function gameLayout(columns: Columns): GameLayout {
  const { roles } = columns, named = `${roles}`;
  settlePlayers(columns);
  settleMoves(columns);
  settleStart(columns);
  if (!columns.has(...RESULT_ROLES)) columns.findByCells("Result", readsAsResult, "Points");
  if (!columns.has("Rules")) columns.findByCells("Rules", isRules);
  const scores = settleScores(columns), isPiece = (cell: string): boolean => isNumber(cell) || /^[+:]$/.test(cell);
  refuseVagueResult(columns);
  for (const at of columns.all("Points")) roles[at] = undefined;
  const spansOf = (...some: string[]): number[][] => columns.all(...some).map((at) => columns.span(at, isPiece));
  const sets = joinTwins(columns, spansOf("Set")), results = spansOf("Result", "Sets");
  for (const role of [...TAG_ROLES, "Winner"]) columns.one(role);

  const codes = codesOf(columns, [...results, ...sets], scores);
  const meanings = Object.entries(codes).map(([code, winner]) => `${code} = ${verdictFor(winner)}`);
  const kind = "1-1" in codes ? "points" : resultKind(columns, [...results, scores]);
  const merged = columns.all("Date", "Round", "Event", "Site").filter((at) => isMerged(columns, at));
  const findings = [
    ...sets.length > 0 ? [message("setColumns")] : kind ? [message("resultKind", kind)] : [],
    ...meanings.length > 0 ? [message("resultCodes", meanings)] : [],
    ...merged.map((at) => message("filledDown", roles[at]!)),
  ];
  const isPlain = named === `${roles}` && kind !== "sets" && sets.length + merged.length + meanings.length === 0;
  return { results, sets, scores, countsSets: kind === "sets", codes, merged, findings, isPlain };
}
