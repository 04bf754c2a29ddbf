// Plays written moves under one way of numbering the pits, against the sides, marks and results beside them.
import type { Message } from "../../messages/coded.ts";
import { message } from "../../messages/message.ts";
import { total } from "../../numbers.ts";
import { GameState, stonesInGame } from "../../rules/game_state.ts";
import { RULE_SETS } from "../../rules/rule_sets.ts";
import { firstPitOf, opponentOf, ownerOf, type Side, sow, type Sowing, treasuryOf } from "../../rules/sowing.ts";
import { freshBoardSize } from "../game.ts";
import { stonesOf, VERDICTS, winnerByStones } from "../results.ts";
import type { Remark, WrittenMove } from "./written.ts";

/**
 * `index` is 0-5 and 7-12, `index+1` is 1-6 and 8-13, and `1-12` is 1-6 and 7-12. `label` is 1-6 for both sides, and
 * `mirrored` is the same with P2's running the other way.
 */
export type PitNumbers = "index" | "index+1" | "label" | "mirrored" | "1-12";

/** Those that are tried unasked. Each one more would make more short games ambiguous. */
export const USUAL_NUMBERINGS: readonly PitNumbers[] = ["index", "index+1", "label"];
export const NUMBERINGS: readonly PitNumbers[] = [...USUAL_NUMBERINGS, "mirrored", "1-12"];

export function pitOf(
  { number, isLabel }: Pick<WrittenMove, "number" | "isLabel">,
  numbering: PitNumbers,
  player: Side,
): number {
  if (numbering === "mirrored" && player === 2) return 13 - number;
  if (isLabel || numbering === "label" || numbering === "mirrored") return firstPitOf(player) + number - 1;
  return numbering === "index" || (numbering === "1-12" && number > 6) ? number : number - 1;
}

/** All that decides whether a game's moves are legal. */
export interface Account {
  entries: WrittenMove[];
  start: GameState;
  /** Unless tags have said who begins, the first move may show that P2 does. */
  eitherMayBegin: boolean;
  /** Those that were stated, without `*`. */
  results: string[];
  line: number;
}

/** How far a numbering got. `last` is the position after the legal `moves`. */
export interface Trial {
  numbering: PitNumbers;
  start: GameState;
  moves: number[];
  last: GameState;
  fault?: Remark;
}

const moveNamed = ({ number, side }: WrittenMove, count: number): Message => message("move", count, number, side);

/** `count` is the move's place in the game, from 1. */
function falseMark(entry: WrittenMove, count: number, sowing: Sowing, player: Side): Message | undefined {
  const { extraTurn, capture } = entry;
  if (extraTurn && sowing.path.at(-1) !== treasuryOf(player)) return message("noExtraTurn", moveNamed(entry, count));
  if (capture !== undefined && capture !== sowing.capture) {
    return message("otherCapture", moveNamed(entry, count), capture, sowing.capture);
  }
}

/** Where only the result was recorded, the stones need only be possible, and agree with any verdict. */
function impossibleScore(result: string, results: string[], last: GameState): Message | undefined {
  const score = stonesOf(result), stones = stonesInGame(last);
  if (!score) return undefined;
  if (total(score) > stones) return message("tooManyStones", result, stones);
  const winner = winnerByStones(score, stones);
  const other = results.find((other) =>
    other !== result && (stonesOf(other) || (winner && winner !== VERDICTS.get(other)))
  );
  return other ? message("twoResults", result, other) : undefined;
}

function contradiction(result: string, results: string[], last: GameState): Message | undefined {
  if (freshBoardSize(last)) return impossibleScore(result, results, last);
  const score = last.score.join("-");
  const verdict = VERDICTS.get(result);
  if (result === score || (verdict && (!last.gameOver || verdict === last.winner))) return undefined;
  return message("otherScore", result, score, last.gameOver);
}

export const withMover = ({ pits, rules }: GameState, player: Side): GameState => GameState.from(pits, player, rules);

export function tryNumbering(account: Account, numbering: PitNumbers): Trial {
  const { entries, results } = account, [first] = entries;
  const isLabel = numbering === "label" || numbering === "mirrored";
  const beginner = first?.side ?? (first && !isLabel ? ownerOf(pitOf(first, numbering, 1)) : 1);
  const start = account.eitherMayBegin && beginner === 2 ? withMover(account.start, 2) : account.start;
  const board = [...start.pits], rules = RULE_SETS[start.rules];
  const moves: number[] = [];
  let { player, gameOver } = start;
  for (const entry of entries) {
    const pit = pitOf(entry, numbering, player), count = moves.length + 1;
    let cause, isSown = false;
    if (gameOver) cause = message("afterEnd", moveNamed(entry, count));
    else if (entry.side && entry.side !== player) cause = message("outOfTurn", moveNamed(entry, count), player);
    else if (pit < firstPitOf(player) || pit >= treasuryOf(player)) {
      cause = message("notOwnPit", moveNamed(entry, count), player);
    } else if (board[pit] === 0) cause = message("emptyPit", moveNamed(entry, count));
    else {
      const sowing = sow(board, pit, rules);
      isSown = true;
      cause = falseMark(entry, count, sowing, player);
      gameOver = sowing.gameOver;
      if (!sowing.extraTurn && !gameOver) player = opponentOf(player);
    }
    if (cause) {
      const fault = { line: entry.line, cause };
      // A false mark shows only after its move, which is then on the board.
      const last = isSown ? start.after(...moves) : GameState.from(board, player, start.rules);
      return { numbering, start, moves, last, fault };
    }
    moves.push(pit);
  }
  const last = GameState.from(board, player, start.rules);
  const cause = results.map((result) => contradiction(result, results, last)).find(Boolean);
  return {
    numbering,
    start,
    moves,
    last,
    ...cause && { fault: { line: entries.at(-1)?.line ?? account.line, cause } },
  };
}
