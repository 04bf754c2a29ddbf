// The one MPGN reader. It streams, so memory does not grow with the size of an archive.
import { checkOptions, TEXT, warnSparingly } from "../../checks.ts";
import { InputError } from "../../errors.ts";
import type { GameState } from "../../rules/game_state.ts";
import type { Game } from "../game.ts";
import { READ_OPTIONS, type ReadOptions, type TaggedAccount } from "./account.ts";
import { type Interpretation, Interpreter, type Rejection } from "./interpret.ts";
import { Scanner } from "./scanner.ts";
import { ScoreSheets } from "./score_sheet.ts";
import type { Remark, Scanned, WrittenGame } from "./written.ts";

/** A game with its last position, or why it was rejected. `number` counts the file's games from 1. */
export type Reading =
  & { number: number; line: number }
  & ({ game: Game; last: GameState; cause?: undefined } | { game?: undefined; cause: string; account?: TaggedAccount });

export interface ReaderOptions extends ReadOptions {
  /** Hears of what was skipped or settled on thin evidence, where no game was rejected for it. */
  onRemark?: (remark: Remark) => void;
}

/** The text has nothing in it that even looks like a game. */
export class NoGamesError extends InputError {}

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

  constructor(options: ReaderOptions) {
    this.#interpreter = new Interpreter(options);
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
      this.#remark({
        line: written.line,
        cause: "this game has only tags, so it counts by its Result. Were its moves cut off?",
      });
    }
    this.#hadMoves = written.entries.length > 0;
    const games = spansLines && !("game" in found && found.remarks.length === 0) && this.#sheets.splitTagged(written);
    if (games) yield* games.map((game) => this.#reading(game));
    else yield this.#reading(written, found);
  }

  *#readUntagged(written: WrittenGame): Generator<Reading> {
    const { line, entries, ending, faults, isDeclared, tags } = written;
    if (entries.length === 1 && !ending && !isDeclared && !tags.Result && faults.length === 0) {
      return this.#remark({
        line,
        cause: `skipped the lone number ${entries[0].number}. A game of one move ends in *`,
      });
    }
    if (entries.length === 0 && ending && !tags.Player1) {
      this.#remark({ line, cause: `the result ${ending} follows no moves, so it counts as a game of its own` });
    }
    const reading = this.#reading(written);
    // Whole games have been told from their numbers by playing them. For others, there is only the counting to go by.
    const mayBeNumber = entries[0]?.number === this.#lastFirst + 1 && !entries[0].side && !entries[0].moveNumber;
    this.#lastFirst = mayBeNumber && !(reading.game && reading.last.gameOver) ? this.#lastFirst + 1 : 0;
    if (this.#lastFirst === 2) {
      this.#remark({
        line,
        cause: "the games begin with 1, then 2, which were played as moves. To number games, write 2)",
      });
    }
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

function* readToEnd(scanner: Scanner, reader: GameReader): Generator<Reading> {
  yield* reader.read(scanner.feed(null));
  if (reader.games === 0) throw new NoGamesError(scanner.sawText ? "it holds no MPGN games" : "it is empty");
}

/** Reads pieces of text whose lines end in "\n". It throws only if there is no game at all, good or bad. */
export async function* readMpgn(pieces: AsyncIterable<string>, options: ReaderOptions = {}): AsyncGenerator<Reading> {
  const scanner = new Scanner(), reader = new GameReader(options);
  for await (const piece of pieces) yield* reader.read(scanner.feed(piece));
  yield* readToEnd(scanner, reader);
}

/** As `readMpgn`, for text that is all in memory. */
export function readMpgnText(text: string, options: ReaderOptions = {}): Reading[] {
  const scanner = new Scanner(), reader = new GameReader(options);
  return [...reader.read(scanner.feed(text.replace(/\r\n?/g, "\n"))), ...readToEnd(scanner, reader)];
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
  const onRemark = ({ line, cause }: Remark): void => warnSparingly(`line ${line}: ${cause}`);
  return readMpgnText(TEXT.read("MPGN", text), { ...settings, onRemark }).map(({ game, line, number, cause }) => {
    if (!game) throw new InputError(`line ${line}, game ${number}: ${cause}`);
    return game;
  });
}
