// Plays a file's written games, whether they came from MPGN, a score sheet or a table.
import { checkOptions, TEXT, warnSparingly } from "../../checks.ts";
import { InputError } from "../../errors.ts";
import { type Message, worded } from "../../messages/coded.ts";
import { message } from "../../messages/message.ts";
import type { GameState } from "../../rules/game_state.ts";
import { type Game, isOwnRecord } from "../game.ts";
import { type AccountOptions, READ_OPTIONS, type ReadOptions, type TaggedAccount } from "./account.ts";
import { Conventions, type Evidence } from "./conventions.ts";
import { type Interpretation, Interpreter, type OnPlay, type Rejection } from "./interpret.ts";
import { Scanner } from "./scanner.ts";
import { ScoreSheets } from "./score_sheet.ts";
import type { Remark, Scanned, WrittenGame } from "./written.ts";

/** A game with its last position, or why it was rejected. `number` counts the file's games from 1. */
export type Reading =
  & { number: number; line: number }
  & (
    | { game: Game; last: GameState; cause?: undefined }
    | { game?: undefined; cause: Message | string; account?: TaggedAccount }
  );

export interface ReaderOptions extends AccountOptions {
  /** Hears of what was skipped or settled on thin evidence, where no game was rejected for it. */
  onRemark?: (remark: Remark) => void;
}

/** The text has nothing in it that even looks like a game. */
export class NoGamesError extends InputError {}

const SAMPLE_GAMES = 3000;

/** Settles how a file is written, by playing its first games in every way that they may be meant. */
export function conventionsOf(sample: Scanned[], options: AccountOptions): Conventions {
  // Our own records say it all, and replaying them would only cost time.
  const others = sample.filter((item) => "entries" in item && !(isOwnRecord(item.tags) && item.isTagged));
  const evidence: Evidence[] = [];
  const onPlay: OnPlay = (account, trials) => evidence.push({ account, trials, date: account.tags.Date });
  const reader = new GameReader({ ...options, onRemark: undefined }, new Conventions([], options), onPlay);
  Array.from(reader.read(others.slice(0, SAMPLE_GAMES)));
  return new Conventions(evidence, options);
}

/** Plays one file's written games, and numbers them. */
export class GameReader {
  readonly #interpreter: Interpreter;
  readonly #sheets: ScoreSheets;
  readonly #remark: (remark: Remark) => void;
  /** Whether the last game with tags had moves too. */
  #hadMoves = false;
  /** How far the first numbers of the latest games have counted, from 1. */
  #lastFirst = 0;
  games = 0;

  constructor(options: ReaderOptions, conventions: Conventions, onPlay?: OnPlay) {
    this.#interpreter = new Interpreter(options, conventions, onPlay);
    this.#sheets = new ScoreSheets(this.#interpreter);
    this.#remark = options.onRemark ?? (() => {});
  }

  #reading(written: WrittenGame, found: Interpretation | Rejection = this.#interpreter.interpret(written)): Reading {
    const number = ++this.games;
    if ("cause" in found) return { number, ...found };
    found.remarks.forEach((remark) => this.#remark(remark));
    return { number, line: written.line, game: found.game, last: found.last };
  }

  *#readTagged(written: WrittenGame): Generator<Reading> {
    const spansLines = written.entries[0]?.line !== written.entries.at(-1)?.line;
    const found = this.#interpreter.interpret(written);
    if (this.#hadMoves && written.entries.length === 0 && !written.ending && "game" in found) {
      this.#remark({ line: written.line, cause: message("onlyTags") });
    }
    this.#hadMoves = written.entries.length > 0;
    const games = spansLines && !("game" in found && found.remarks.length === 0) && this.#sheets.splitTagged(written);
    if (games) yield* games.map((game) => this.#reading(game));
    else yield this.#reading(written, found);
  }

  *#readUntagged(written: WrittenGame): Generator<Reading> {
    const { line, entries, ending, faults, isDeclared, tags } = written;
    if (entries.length === 1 && !ending && !isDeclared && !tags.Result && faults.length === 0) {
      return this.#remark({ line, cause: message("loneNumber", entries[0].number) });
    }
    if (entries.length === 0 && ending && !tags.Player1) {
      this.#remark({ line, cause: message("loneResult", ending) });
    }
    const reading = this.#reading(written);
    // Whole games have been told from their numbers by playing them. For others, there is only the counting to go by.
    const mayBeNumber = entries[0]?.number === this.#lastFirst + 1 && !entries[0].side && !entries[0].moveNumber;
    this.#lastFirst = mayBeNumber && !(reading.game && reading.last.gameOver) ? this.#lastFirst + 1 : 0;
    if (this.#lastFirst === 2) this.#remark({ line, cause: message("countingGames") });
    yield reading;
  }

  *read(found: Scanned[]): Generator<Reading> {
    for (const item of found) {
      if ("cause" in item) this.#remark(item);
      else if (item.isTagged) yield* this.#readTagged(item);
      else {
        for (const part of this.#sheets.split(item)) {
          if ("cause" in part) this.#remark(part);
          else yield* this.#readUntagged(part);
        }
      }
    }
  }
}

/** Each game of a text, good or bad. It throws only if there is none at all. */
export function readMpgnText(text: string, options: ReaderOptions = {}): Reading[] {
  const scanner = new Scanner(), scanned = [...scanner.feed(text.replace(/\r\n?/g, "\n")), ...scanner.feed(null)];
  const readings = [...new GameReader(options, conventionsOf(scanned, options)).read(scanned)];
  if (readings.length === 0) throw new NoGamesError(message(scanner.sawText ? "noGames" : "empty"));
  return readings;
}

/**
 * Every game in a text. It throws at the first bad one, and warns of text that it skips though it may hold moves.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * const [game] = parseGames("1. P1 pit 4 ↺ extra turn 1. P1 pit 6 P2 pit 13 *");
 * assert.deepEqual(game.moves, [3, 5, 12]);
 * ```
 */
export function parseGames(text: string, options: ReadOptions = {}): Game[] {
  const settings = checkOptions("parseGames", READ_OPTIONS, options);
  const onRemark = ({ line, cause }: Remark): void => warnSparingly(`line ${line}: ${worded(cause)}`);
  return readMpgnText(TEXT.read("MPGN", text), { ...settings, onRemark }).map(({ game, line, number, cause }) => {
    if (!game) throw new InputError(message("at", message("line", line, number), cause));
    return game;
  });
}
