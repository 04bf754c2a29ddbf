// `node check_certificate.mjs FILE` checks a proof of a Mangala position's value. docs/certificate.md has the format.
//
// This file stands alone, and believes nothing that a certificate says. A certificate only suggests moves: for each
// player, a strategy. If one gets its player at least +v whatever the replies, and the other gets the opponent at least
// -v, then the value is v. A bad suggestion can make the check fail, but never pass.
// @ts-check
import { existsSync, readFileSync, realpathSync } from "node:fs";
import process from "node:process";

/** @typedef {{ board: number[], player: number }} Position The stones in 14 slots, and who moves: 1 or 2. */
/** @typedef {Record<string, string>} Rules The setting of each switch. */
/** @typedef {(position: Position, side: number) => number} Margin A side's final treasury, less the other's. */

// ---- The rules. Every game ends, since a move either banks a stone or only advances stones in the mover's row. ----
//        12 11 10  9  8  7        player 2's pits
//    13                     6     the treasuries: player 2's, player 1's
//         0  1  2  3  4  5        player 1's pits

const PITS = /** @type {Record<number, number[]>} */ ({ 1: [0, 1, 2, 3, 4, 5], 2: [7, 8, 9, 10, 11, 12] });
const TREASURY = /** @type {Record<number, number>} */ ({ 1: 6, 2: 13 });

/** @type {(player: number) => number} */
const other = (player) => 3 - player;
/** @type {(board: number[], player: number) => number} */
const stonesInRow = (board, player) => PITS[player].reduce((sum, pit) => sum + board[pit], 0);
/** @type {(board: number[]) => number} */
const stonesInPlay = (board) => stonesInRow(board, 1) + stonesInRow(board, 2);
/** @type {(board: number[], player: number) => number} */
const leadOf = (board, player) => board[TREASURY[player]] - board[TREASURY[other(player)]];
/** @type {(position: Position) => number[]} */
const legalPits = ({ board, player }) => PITS[player].filter((pit) => board[pit] > 0);

/** @type {(board: number[], pits: number[], player: number) => void} */
function take(board, pits, player) {
  for (const pit of pits) {
    board[TREASURY[player]] += board[pit];
    board[pit] = 0;
  }
}

/** @type {(position: Position, pit: number, rules: Rules) => Position} */
function play(position, pit, rules) {
  const { player } = position;
  const board = position.board.slice();

  // Sow counterclockwise, past the opponent's treasury. With leave-one, one of several stones stays behind.
  let inHand = rules["leave-one"] === "on" && board[pit] > 1 ? board[pit] - 1 : board[pit];
  board[pit] -= inHand;
  let last = pit;
  while (inHand > 0) {
    last = (last + 1) % 14;
    if (last === TREASURY[other(player)]) continue;
    board[last]++;
    inHand--;
  }

  // The last stone may capture an opposing pit that it made even or, from an own empty pit, the facing one.
  const facing = 12 - last;
  if (PITS[other(player)].includes(last)) {
    if (rules["even-capture"] === "on" && board[last] % 2 === 0) take(board, [last], player);
  } else if (PITS[player].includes(last) && board[last] === 1) {
    if (board[facing] > 0 || rules["lone-capture"] === "on") take(board, [last, facing], player);
  }

  // An empty row ends the game, and somebody takes what is left. So while stones are in play, there is a legal move.
  for (const emptied of [1, 2]) {
    if (stonesInRow(board, emptied) > 0) continue;
    const taker = rules.sweep === "empty-row" ? emptied : rules.sweep === "last-mover" ? player : other(emptied);
    take(board, PITS[other(emptied)], taker);
  }

  // A last stone in the own treasury earns another turn.
  return { board, player: last === TREASURY[player] ? player : other(player) };
}

// ---- Remembering positions ----
// The treasuries never affect play, and the rules treat both players alike. So what a mover can add to their lead
// depends only on the twelve pits as they see them, and is remembered under one number for those pits.

/** Pascal's triangle: CHOOSE[n][k] is the number of ways to pick k things from n. */
const CHOOSE = [[1, ...Array(12).fill(0)]];
for (let n = 1; n <= 72 + 12; n++) CHOOSE[n] = CHOOSE[n - 1].map((ways, k, above) => ways + (above[k - 1] ?? 0));

/**
 * Write the pits as a row of stones, with a bar after each. If bar k is in place p, add CHOOSE[p][k + 1]. This is the
 * combinatorial number system: no two rows get one sum, and those of up to n stones get less than CHOOSE[n + 12][12].
 * @type {(position: Position) => number}
 */
function numberOf({ board, player }) {
  let number = 0, stones = 0;
  for (let bar = 0; bar < 12; bar++) {
    stones += board[bar < 6 ? PITS[player][bar] : PITS[other(player)][bar - 6]];
    number += CHOOSE[stones + bar][bar + 1];
  }
  return number;
}

// ---- The proof ----

/** Best play by both, in endings of up to so many stones. @type {(endings: number, rules: Rules) => Margin} */
function minimaxFor(endings, rules) {
  const UNKNOWN = 127; // No gain is this large, since endings have at most 26 stones.
  const gains = new Int8Array(CHOOSE[endings + 12][12]).fill(UNKNOWN);
  gains[0] = 0; // With no stones in play, the game is over.
  return function minimax(position, side) {
    const { board, player } = position;
    const number = numberOf(position);
    if (gains[number] === UNKNOWN) {
      let best = -Infinity;
      for (const pit of legalPits(position)) best = Math.max(best, minimax(play(position, pit, rules), player));
      gains[number] = best - leadOf(board, player);
    }
    return leadOf(board, side) + (side === player ? gains[number] : -gains[number]);
  };
}

/** Why a certificate proves nothing. Its `cause` is the line of play that shows it, if there is one. */
class Flaw extends Error {}

/**
 * Plays a strategy for `side` against every reply, and throws unless each game ends with a margin of `target` or more.
 * @param {{ start: Position, rules: Rules, endings: number, minimax: Margin }} game
 * @param {{ side: number, target: number, moves: Iterator<string> }} strategy
 */
function checkStrategy({ start, rules, endings, minimax }, { side, target, moves }) {
  // The positions that have passed with `side` to move, and what they are sure to add to the lead.
  const sureGains = Array.from({ length: 72 + 1 }, () => new Map()); // By stones in play, since one Map would fill.
  const line = /** @type {number[]} */ ([]);
  const flaw = (/** @type {string} */ how) => new Flaw(`P${side} needs ${target} or more, but ${how}`, { cause: line });

  /** Returns a final margin that `side` is sure of, and never one below the target. @type {(at: Position) => number} */
  function sureMargin(position) {
    const lead = leadOf(position.board, side), stones = stonesInPlay(position.board);

    // 1. Even losing every stone that is left would do.
    if (lead - stones >= target) return lead - stones;

    // 2. The game is over, or is small enough to work out.
    if (stones <= endings) {
      const margin = minimax(position, side);
      if (margin < target) throw flaw(`gets ${margin} with best play after this line`);
      return margin;
    }

    // 3. The opponent moves, and may choose any pit.
    if (position.player !== side) return Math.min(...legalPits(position).map((pit) => marginAfter(position, pit)));

    // 4. These pits have passed before, and what they gain is enough here too.
    const number = numberOf(position), gain = sureGains[stones].get(number);
    if (gain !== undefined && lead + gain >= target) return lead + gain;

    // 5. Otherwise the strategy's next move is for this position.
    const { done, value: digit } = moves.next(), pit = PITS[side][Number(digit)];
    if (done || position.board[pit] === 0) throw flaw("the strategy has no legal move after this line");
    const margin = marginAfter(position, pit);
    sureGains[stones].set(number, margin - lead);
    return margin;
  }

  /** @type {(position: Position, pit: number) => number} */
  function marginAfter(position, pit) {
    line.push(pit);
    const margin = sureMargin(play(position, pit, rules));
    line.pop();
    return margin;
  }

  sureMargin(start);
}

// ---- Reading a certificate ----

const NAMED_RULES = new Map([
  ["mangala", "leave-one=on,even-capture=on,lone-capture=off,sweep=empty-row"],
  ["mangala-last-mover", "leave-one=on,even-capture=on,lone-capture=off,sweep=last-mover"],
  ["kalah", "leave-one=off,even-capture=off,lone-capture=off,sweep=owner"],
  ["kalah-empty-capture", "leave-one=off,even-capture=off,lone-capture=on,sweep=owner"],
]);
const SWITCH = /^((leave-one|even-capture|lone-capture)=(on|off)|sweep=(empty-row|last-mover|owner))$/;

/** Reads a name such as `mangala`, or one with changes such as `kalah:sweep=owner`. @type {(text: string) => Rules} */
function readRules(text) {
  const [name, afterColon] = text.split(/:(.*)/s); // At the first colon.
  const usual = NAMED_RULES.get(name)?.split(","), changes = afterColon?.split(",") ?? [];
  if (!usual || !changes.every((change) => SWITCH.test(change))) throw new Flaw("its rules are unknown");
  const switches = new Set(changes.map((change) => change.split("=")[0]));
  if (switches.size < changes.length) throw new Flaw("its rules set a switch twice");
  return Object.fromEntries([...usual, ...changes].map((setting) => setting.split("=")));
}

/** Reads slots 0 to 13 and who moves, as in 4,4,4,4,4,4/0/4,4,4,4,4,4/0/1. @type {(text: string) => Position} */
function readPosition(text) {
  if (!/^((\d+,){5}\d+\/\d+\/){2}[12]$/.test(text)) throw new Flaw("its position is not 14 counts and a player");
  const numbers = text.split(/[,/]/).map(Number), board = numbers.slice(0, 14);
  if (board.reduce((sum, count) => sum + count) > 72) throw new Flaw("its position has over 72 stones");
  if ((stonesInRow(board, 1) === 0) !== (stonesInRow(board, 2) === 0)) throw new Flaw("its position has one empty row");
  return { board, player: numbers[14] };
}

/** A digit is a move, by the pit's place in its row. @type {(lines: unknown) => Iterator<string>} */
function readMoves(lines) {
  const areDigits = Array.isArray(lines) && lines.every((line) => typeof line === "string" && !/[^0-5]/.test(line));
  if (!areDigits) throw new Flaw("each strategy must be a list of strings of the digits 0 to 5");
  if (lines.join("").length > 30e6) throw new Flaw("a strategy has over 30 million moves");
  return lines.join("")[Symbol.iterator]();
}

/** Gives what a certificate claims, and whether it proves that. @param {string} text */
export function verdictOn(text) {
  const verdict = { position: null, rules: null, value: null, valid: false, reason: null, line: null };
  try {
    const { format, version, position, rules, value, endings, atLeast, atMost } = JSON.parse(text.trim()) ?? {};
    if (format !== "mangala-certificate" || version !== 1) throw new Flaw("it is not a certificate of version 1");
    if (typeof position !== "string" || typeof rules !== "string") throw new Flaw("it lacks a position or rules");
    if (!Number.isInteger(value)) throw new Flaw("its value is not a whole number");
    if (!Number.isInteger(endings) || endings < 0 || endings > 26) throw new Flaw("its endings are not 0 to 26 stones");
    const game = { start: readPosition(position), rules: readRules(rules), endings };
    Object.assign(verdict, { position, rules, value });

    const strategies = [
      { side: game.start.player, target: value, moves: readMoves(atLeast) },
      { side: other(game.start.player), target: -value, moves: readMoves(atMost) },
    ];
    const minimax = minimaxFor(Math.min(endings, stonesInPlay(game.start.board)), game.rules);
    for (const strategy of strategies) checkStrategy({ ...game, minimax }, strategy);
    if (strategies.some(({ moves }) => !moves.next().done)) throw new Flaw("it has moves that are never played");
    return { ...verdict, valid: true };
  } catch (error) {
    if (error instanceof SyntaxError) return { ...verdict, reason: "it is cut short, or is not JSON text" };
    if (error instanceof Flaw) return { ...verdict, reason: error.message, line: error.cause ?? null };
    throw error;
  }
}

// Unless another program imported this file, check the certificate that the command line names.
const [, program = "", ...paths] = process.argv;
if (import.meta.main ?? (existsSync(program) && realpathSync(program) === realpathSync(new URL(import.meta.url)))) {
  try {
    if (paths.length !== 1) throw new Error("name one certificate, as in: node check_certificate.mjs FILE");
    const verdict = verdictOn(readFileSync(paths[0], "utf8"));
    for (const [name, found] of Object.entries(verdict)) if (found !== null) console.log(`${name}:`, ...[found].flat());
    process.exitCode = verdict.valid ? 0 : 1;
  } catch (error) {
    console.error(`${error}`);
    process.exitCode = 2;
  }
}
