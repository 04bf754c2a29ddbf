// The one MPGN reader. It streams, so memory does not grow with the size of an archive.
import { checkOptions, TEXT } from "../../checks.ts";
import { InputError } from "../../errors.ts";
import type { GameState } from "../../rules/game_state.ts";
import type { Game } from "../game.ts";
import { interpret, type PitNumbers, READ_OPTIONS, type ReadOptions } from "./interpret.ts";
import { Scanner } from "./scanner.ts";

/** A game with its last position, or why it was rejected. `number` counts the file's games from 1. */
export type Reading =
  & { number: number; line: number }
  & ({ game: Game; last: GameState; cause?: undefined } | { game?: undefined; cause: string });

/** The text has nothing in it that even looks like a game. */
export class NoGamesError extends InputError {}

class Reader {
  readonly #scanner = new Scanner();
  readonly #numberings = new Set<PitNumbers>();
  #games = 0;

  constructor(private readonly options: ReadOptions) {}

  /** Takes more text, or null at the end. */
  feed(piece: string | null): Reading[] {
    const readings = this.#scanner.feed(piece).map((scanned): Reading => {
      const number = ++this.#games;
      const found = interpret(scanned, this.options, this.#numberings);
      if ("cause" in found) return { number, ...found };
      // A game that reads the same in every numbering says nothing about the file's.
      if (found.game.moves.length > 0) found.numberings.forEach((numbering) => this.#numberings.add(numbering));
      return { number, line: scanned.line, game: found.game, last: found.last };
    });
    if (piece === null && this.#games === 0) {
      throw new NoGamesError(this.#scanner.sawText ? "it holds no MPGN games" : "it is empty");
    }
    return readings;
  }
}

/** Reads pieces of text whose lines end in "\n". It throws only if there is no game at all, good or bad. */
export async function* readMpgn(pieces: AsyncIterable<string>, options: ReadOptions = {}): AsyncGenerator<Reading> {
  const reader = new Reader(options);
  for await (const piece of pieces) yield* reader.feed(piece);
  yield* reader.feed(null);
}

/** As `readMpgn`, for text that is all in memory. */
export function readMpgnText(text: string, options: ReadOptions = {}): Reading[] {
  const reader = new Reader(options);
  return [...reader.feed(text.replace(/\r\n?/g, "\n")), ...reader.feed(null)];
}

export const describeRejection = ({ line, number, cause }: Reading): string => `line ${line}, game ${number}: ${cause}`;

/**
 * Every game in a text. It throws at the first bad one.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * const [game] = parseGames("1. P1 pit 4 ↺ extra turn 1. P1 pit 6 P2 pit 13 *");
 * assert.deepEqual(game.moves, [3, 5, 12]);
 * ```
 */
export function parseGames(text: string, options: ReadOptions = {}): Game[] {
  const settings = checkOptions("parseGames", READ_OPTIONS, options);
  return readMpgnText(TEXT.read("MPGN", text), settings).map((reading) => {
    if (!reading.game) throw new InputError(describeRejection(reading));
    return reading.game;
  });
}
