// Turns a scanned game into moves. Programs and people number the pits in three ways, so each is replayed against
// the sides, marks and result that were written. If different readings fit, the game is refused, never guessed.
import { choice, wholeNumber } from "../../checks.ts";
import { InputError, oneOf, quote } from "../../errors.ts";
import { total } from "../../numbers.ts";
import { GameState, STONES, stonesInGame } from "../../rules/game_state.ts";
import { parseRules, RULE_SETS, RULES, type RulesName } from "../../rules/rule_sets.ts";
import { firstPitOf, MAX_STONES, opponentOf, type Side, sow, type Sowing, treasuryOf } from "../../rules/sowing.ts";
import { type Game, VERDICTS } from "../game.ts";
import { parsePosition } from "../position.ts";
import { type Fault, LIMITS, type ScannedGame, type WrittenMove } from "./scanner.ts";
import { parseDate } from "./tags.ts";
import { usualResult } from "./tokens.ts";

/** `index` is 0-5 and 7-12, `index+1` is 1-6 and 8-13, and `label` is 1-6 for both sides. */
export type PitNumbers = "index" | "index+1" | "label";
const PIT_NUMBERS: readonly PitNumbers[] = ["index", "index+1", "label"];

export interface ReadOptions {
  /** For games that have no `PitNumbers` tag. */
  pitNumbers?: PitNumbers;
  /** For games that have no `Rules` tag. A game whose tag says otherwise is rejected. */
  rules?: RulesName;
  /** In each pit at the start, for games that have no `Position` tag. The default is 4. */
  stones?: number;
}

export const READ_OPTIONS = { pitNumbers: choice(PIT_NUMBERS), rules: RULES, stones: STONES };

interface Interpretation {
  game: Game;
  last: GameState;
  /** Every numbering that gives these moves. */
  numberings: PitNumbers[];
}

/** How far a numbering got. */
type Replay = { numbering: PitNumbers; moves: number[] } & ({ last: GameState } | { fault: Fault });

function pitOf(number: number, numbering: PitNumbers, player: Side): number {
  return numbering === "index" ? number : numbering === "index+1" ? number - 1 : firstPitOf(player) + number - 1;
}

function falseMark({ extraTurn, capture }: WrittenMove, sowing: Sowing, player: Side): string | undefined {
  if (extraTurn && sowing.path.at(-1) !== treasuryOf(player)) return "is marked as an extra turn, but earns none";
  if (capture !== undefined && capture !== sowing.capture) {
    return `is marked +${capture}, but captures ${sowing.capture}`;
  }
}

function contradiction(result: string, last: GameState): string | undefined {
  const score = last.score.join("-");
  const verdict = VERDICTS.get(result);
  if (result === "*" || result === score || (verdict && (!last.gameOver || verdict === last.winner))) return;
  return `the result is ${result}, but the moves ${last.gameOver ? "end" : "stop"} at ${score}`;
}

function tryNumbering(scanned: ScannedGame, start: GameState, numbering: PitNumbers, results: string[]): Replay {
  const board = [...start.pits];
  const rules = RULE_SETS[start.rules];
  const moves: number[] = [];
  let { player, gameOver } = start;
  for (const entry of scanned.entries) {
    const pit = pitOf(entry.number, numbering, player);
    let cause;
    if (gameOver) cause = "comes after the end of the game";
    else if (entry.side && entry.side !== player) cause = `is out of turn: P${player} is to move`;
    else if (pit < firstPitOf(player) || pit >= treasuryOf(player)) cause = `is not one of P${player}'s pits`;
    else if (board[pit] === 0) cause = "is empty";
    else {
      const sowing = sow(board, pit, rules);
      cause = falseMark(entry, sowing, player);
      gameOver = sowing.gameOver;
      if (!sowing.extraTurn && !gameOver) player = opponentOf(player);
    }
    if (cause) {
      const written = `${entry.side ? `P${entry.side} ` : ""}pit ${entry.number}`;
      return { numbering, moves, fault: { line: entry.line, cause: `move ${moves.length + 1} (${written}) ${cause}` } };
    }
    moves.push(pit);
  }
  const last = GameState.from(board, player, start.rules);
  const cause = results.map((result) => contradiction(result, last)).find(Boolean);
  return cause
    ? { numbering, moves, fault: { line: scanned.entries.at(-1)?.line ?? scanned.line, cause } }
    : { numbering, moves, last };
}

const starts = new Map<string, GameState>();

function startOf({ Rules, Position }: Record<string, string>, options: ReadOptions): GameState {
  const rules = Rules ? parseRules(Rules) : options.rules ?? "mangala";
  if (options.rules && rules !== options.rules) {
    throw new InputError(`the game's rules are ${rules}, not ${options.rules}: use --rules ${rules}`);
  }
  const key = `${rules} ${options.stones}`;
  if (!starts.has(key)) starts.set(key, GameState.start(rules, options.stones));
  return Position ? parsePosition(Position, rules, options.stones) : starts.get(key)!;
}

/** A final score tells how many stones a game had, which is the likeliest cause if they are not the start's. */
function otherStartHint(start: GameState, results: string[]): string {
  const sums = results.map((result) => total(result.split("-").map(Number)));
  const stones = sums.find((sum) => sum % 12 === 0 && sum > 0 && sum <= MAX_STONES && sum !== stonesInGame(start));
  return stones
    ? `. Its result counts ${stones} stones: if it began with ${stones / 12} a pit, say so with --stones`
    : "";
}

function numberingsFor({ PitNumbers: tag }: Record<string, string>, options: ReadOptions): readonly PitNumbers[] {
  if (!tag) return options.pitNumbers ? [options.pitNumbers] : PIT_NUMBERS;
  const named = PIT_NUMBERS.filter((name) => name === tag.replace(/\s/g, "").toLowerCase());
  if (named.length === 0) throw new InputError(`PitNumbers must be ${oneOf(PIT_NUMBERS)}, not ${quote(tag)}`);
  return named;
}

/** What the tag and the end of the moves say, leaving out `*`. */
function statedResults({ tags, ending, entries }: ScannedGame): string[] {
  const tag = /^[\s?-]*$/.test(tags.Result ?? "") ? "*" : usualResult(tags.Result);
  if (!tag) throw new InputError(`cannot read the result ${quote(tags.Result)}`);
  if (entries.length === 0 && !ending) throw new InputError("the game has tags, but no moves and no result after them");
  const results = [...new Set([tag, ending ?? "*"])].filter((result) => result !== "*");
  if (results.filter((result) => VERDICTS.has(result)).length > 1) {
    throw new InputError(`the Result tag says ${tag}, but ${ending} follows the moves`);
  }
  return results;
}

function choose(scanned: ScannedGame, options: ReadOptions, earlier: ReadonlySet<PitNumbers>): Interpretation | Fault {
  const { comments } = scanned, tags = { ...scanned.tags };
  if (scanned.fault) return scanned.fault;
  const start = startOf(tags, options);
  if (tags.GivenMoves) wholeNumber("GivenMoves", tags.GivenMoves, 0, LIMITS.sowings);
  const results = statedResults(scanned);
  const replays = numberingsFor(tags, options).map((numbering) => tryNumbering(scanned, start, numbering, results));
  let fitting = replays.filter((attempt) => "last" in attempt);
  if (fitting.length === 0) {
    const failed = replays.filter((attempt) => "fault" in attempt);
    const { line, cause } = failed.reduce((a, b) => b.moves.length > a.moves.length ? b : a).fault;
    return { line, cause: cause + (tags.Position ? "" : otherStartHint(start, results)) };
  }
  const differ = (): boolean => fitting.some(({ moves }) => moves.some((pit, ply) => pit !== fitting[0].moves[ply]));
  const choices = oneOf(fitting.map(({ numbering }) => numbering));
  if (differ()) fitting = fitting.filter(({ numbering }) => earlier.has(numbering));
  if (fitting.length === 0 || differ()) {
    throw new InputError(`the pits could be numbered as ${choices}: say which with --pit-numbers or a PitNumbers tag`);
  }

  const [{ moves, last }] = fitting;
  tags.Result = results.find((result) => VERDICTS.has(result)) ?? results[0] ??
    (last.gameOver ? last.score.join("-") : "*");
  if (tags.Date) tags.Date = parseDate(tags.Date) ?? tags.Date;
  return { game: { tags, start, moves, comments }, last, numberings: fitting.map(({ numbering }) => numbering) };
}

/** `earlier` holds the numberings of the file's earlier games, which break a tie. */
export function interpret(
  scanned: ScannedGame,
  options: ReadOptions,
  earlier: ReadonlySet<PitNumbers>,
): Interpretation | Fault {
  const { line, tags, fault, unreadStart = "" } = scanned;
  const isChess = ("White" in tags && "Black" in tags) || /^N?[a-h][1-8]\b/.test(unreadStart);
  if (fault && isChess) return { line, cause: "this is a chess game in PGN, not a Mangala game" };
  try {
    return choose(scanned, options, earlier);
  } catch (error) {
    if (error instanceof InputError) return { line, cause: error.message };
    throw error;
  }
}
