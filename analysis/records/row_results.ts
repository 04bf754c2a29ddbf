// What a table's cell says of a result, in any of the ways that people put it.
import { InputError } from "../../engine/errors.ts";
import { message } from "../../engine/messages/message.ts";
import { isDate } from "../../engine/notation/dates.ts";
import type { Tags } from "../../engine/notation/game.ts";
import { sideNamed } from "../../engine/notation/mpgn/account.ts";
import { forfeitResult } from "../../engine/notation/mpgn/tokens.ts";
import { type Winner, winnerByTermination } from "../../engine/notation/results.ts";
import { MAX_STONES } from "../../engine/rules/sowing.ts";
import { fold } from "../../engine/text.ts";
import { mostly } from "../tables/columns.ts";

/** The two players' stones, sets or points. */
export type Pair = [number, number];

/** No match has more sets, and no game ends with so few stones. */
const MOST_SETS = 9;
const POINTS = String.raw`\d{1,3}(?:[.,][05]|½)?|½|1[/⁄]2`;
const LONE = new RegExp(`^(?:${POINTS})$`);
const PAIR = new RegExp(String.raw`^(${POINTS})(?: ?[-‐‑‒–—−:] ?| )(${POINTS})$`);
const DRAW = /^(draw|tie|berabere|beraberlik|x|=)$/;
const FORFEIT = /^(hukmen|forfeit|walkover|w\/o|bye|bay)$/;

export const pointsIn = (text: string): number | undefined =>
  LONE.test(text) ? Number(text.replace(/½|1[/⁄]2/, ".5").replace(",", ".")) : undefined;

export function pairIn(text: string): Pair | undefined {
  const found = PAIR.exec(text.trim().replace(/\s+/g, " "));
  return found ? [pointsIn(found[1])!, pointsIn(found[2])!] : undefined;
}

export const isPoints = ([a, b]: Pair): boolean => a + b === 1;
export const isSets = ([a, b]: Pair): boolean => Number.isInteger(a + b) && a + b > 1 && a + b <= MOST_SETS;
export const isStones = (pair: Pair): boolean => pair.every(Number.isInteger) && pair[0] + pair[1] > MOST_SETS;

/** More stones than one game has. */
export const isMatchTotal = ([a, b]: Pair): boolean => a + b > MAX_STONES;

/** All of a start's stones, or more than half of the usual 48. */
export const isFinalScore = ([a, b]: Pair): boolean =>
  isStones([a, b]) && ((a + b) % 12 === 0 || (Math.max(a, b) > 24 && a + b < 48));

/** Whether two columns of numbers could be what games or matches ended at, and not points in a standing. */
export function areResults(pairs: Pair[]): boolean {
  const matches = pairs.filter(isSets);
  // A club's matches have either so many sets, or so many wins.
  const groups = [
    ...Map.groupBy(matches, ([a, b]) => a + b).values(),
    ...Map.groupBy(matches, (pair) => Math.max(...pair)).values(),
  ];
  const usual = new Set(groups.sort((a, b) => b.length - a.length)[0]);
  return pairs.length === 0 || mostly(pairs, (pair) => isPoints(pair) || isFinalScore(pair) || usual.has(pair));
}

/** The pair in a cell, unless that is the time of day or two moves. */
export const evidentPair = (cell: string): Pair | undefined =>
  /^\d\d?:\d\d$|^[\d\s]*$/.test(cell) ? undefined : pairIn(cell);

/** Whether a cell can only be a result. 2-1 may be a board's number or a standing, and 10-14 the hours. */
export function readsAsResult(cell: string): boolean {
  const pair = evidentPair(cell);
  return pair ? isPoints(pair) || (isFinalScore(pair) && Math.max(...pair) >= 24) : forfeitResult(cell) !== undefined;
}

/** What some cells mean in this file, such as `0` or `3-0`, as the winners that they stand for. */
export type Codes = Record<string, Winner>;

/** For the first player. */
const WIN = 1, LOSS = 2;

/** Lone numbers are the first player's points, or else name the winner, with 0 for a draw. */
export function loneCodes(cells: string[], arePoints: boolean): Codes {
  const seen = Map.groupBy(cells, pointsIn), win = [3, 2].find((points) => seen.has(points));
  // Draws are rare, so they are whichever of 0 and 1 is rarer.
  const [zeros, ones] = [0, 1].map((points) => seen.get(points)?.length ?? 0);
  if (win && (arePoints || zeros > ones)) return { [win]: WIN, 1: "draw", 0: LOSS };
  if (seen.has(2)) return seen.has(0.5) ? {} : { 1: WIN, 2: LOSS, 0: "draw" };
  return seen.has(0) && (arePoints || seen.has(0.5)) ? { 1: WIN, 0: LOSS } : {};
}

/** A league gives 2 or 3 points for a win, and 1 each for a draw. */
export function leagueCodes(pairs: Pair[]): Codes {
  const texts = pairs.map((pair) => pair.join("-")).filter((text) => text !== "0-0");
  const schemes = [2, 3].map((win): Codes => ({ [`${win}-0`]: WIN, [`0-${win}`]: LOSS, "1-1": "draw" }));
  const hasWin = texts.some((text) => text !== "1-1");
  return schemes.find((codes) => hasWin && texts.every((text) => text in codes)) ?? {};
}

export const winnerIn = ([a, b]: Pair): Winner => a > b ? 1 : a < b ? 2 : "draw";

const pairFor = (winner: Winner): Pair => winner === "draw" ? [0.5, 0.5] : winner === 1 ? [1, 0] : [0, 1];

/** Each set of a match. Their order is not known, so the first player's wins come first. */
export function setsIn([a, b]: Pair): Pair[] {
  const drawn: Winner[] = Number.isInteger(a) ? [] : ["draw"];
  return [...Array(Math.floor(a)).fill(1), ...Array(Math.floor(b)).fill(2), ...drawn].map(pairFor);
}

/** A pair, a winner's name or side, a sentence such as "Ege won", or a word for a draw. */
function oneResultIn(text: string, tags: Tags, codes: Codes): Pair {
  if (Object.hasOwn(codes, text)) return pairFor(codes[text]);
  const isDraw = DRAW.test(fold(text)) || pointsIn(text) === 0.5;
  const winner = sideNamed(text, tags) ?? winnerByTermination({ ...tags, Termination: text }) ?? (isDraw && "draw");
  const pair = pairIn(text) ?? (winner && pairFor(winner));
  if (pair && Number.isInteger(pair[0] + pair[1])) return pair;
  // Some count it as a loss, and some as a draw.
  if (text === "0") throw new InputError(message("bareZero"));
  const isMangled = isDate(text) || /^\d+:\d\d:\d\d$|^\d+[-.]\p{L}{3}$|^\p{L}{3}[-.]\d+$/u.test(text);
  throw new InputError(message(isMangled ? "dateForResult" : "badResult", text));
}

/** None for a game with no result, or two for `0-1 (20-28)`. How the game ended goes into its `Termination`. */
export function resultsIn(written: string, tags: Tags, codes: Codes): Pair[] {
  const cell = written.replace(/^(h[uü]kmen|forfeit) ([^()]+)$/i, "$2 ($1)").replace(
    /^([^()]+) (h[uü]kmen|forfeit)$/i,
    "$1 ($2)",
  );
  const forfeit = forfeitResult(cell) ??
    (pairIn(cell)?.join("-") === "0-0" || FORFEIT.test(fold(cell)) ? "*" : undefined);
  if (forfeit) {
    tags.Termination ??= "forfeit";
    return forfeit === "*" ? [] : [pairIn(forfeit)!];
  }
  if (/^[?*–-]*$/.test(cell)) return [];
  const [, result = cell, more] = /^([^()]+)\(([^()]+)\)$/.exec(cell) ?? [], inner = more && pairIn(more);
  if (more && !inner) tags.Termination ??= more;
  return [oneResultIn(result.trim(), tags, codes), ...inner ? [inner] : []];
}

/** As MPGN writes it. */
export const resultText = (pair: Pair): string => pair.map((points) => points === 0.5 ? "1/2" : points).join("-");
