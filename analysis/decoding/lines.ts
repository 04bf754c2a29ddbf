// Text as lines, a batch at a time.
import { InputError } from "../../engine/errors.ts";
import { message } from "../../engine/messages/message.ts";

export interface LineBatch {
  lines: string[];
  /** The first line's number, from 1. */
  first: number;
  isLast: boolean;
}

/** A text file, or a sheet whose rows are lines with tabs between their cells. */
export interface TextPart {
  /** The first lines, to decide by. */
  head: LineBatch;
  /** All the lines, those of `head` too. */
  batches: AsyncIterable<LineBatch>;
  /** If it was detected, and is not UTF-8. */
  encoding?: string;
  sheet?: Sheet;
}

export interface Sheet {
  name: string;
  isOnly: boolean;
  /** For a cell that is merged over several rows, the line of the first. */
  mergedFrom(line: number, column: number): number | undefined;
}

/** So much of a file shows how all of it is laid out: some thousands of rows. */
export const SAMPLE_CHARACTERS = 1e6;
const MOST_LINE_MEGABYTES = 16;

/** The first batch has at least `headLength` characters, or all. Later lines come as soon as they are whole. */
export async function* lineBatches(
  pieces: AsyncIterable<string> | Iterable<string>,
  headLength = 0,
): AsyncGenerator<LineBatch> {
  let lines: string[] = [], unended = "", first = 1, length = 0;
  try {
    for await (const piece of pieces) {
      const parts = piece.split("\n");
      parts[0] = unended + parts[0];
      if (parts[0].length > MOST_LINE_MEGABYTES * 1e6) {
        throw new InputError(message("lineTooLong", first + lines.length, MOST_LINE_MEGABYTES));
      }
      unended = parts.pop()!;
      lines = lines.concat(parts);
      length += piece.length;
      if (lines.length === 0 || length - unended.length < headLength) continue;
      const batch = { lines, first, isLast: false };
      [lines, first] = [[], first + lines.length];
      yield batch;
    }
  } catch (error) {
    // What came before the damage can still be read.
    if (lines.length > 0) yield { lines, first, isLast: false };
    throw error;
  }
  yield { lines: unended === "" ? lines : [...lines, unended], first, isLast: true };
}

/** The items of an iterator whose first has been taken out already. */
export async function* withFirst<T>(first: T, rest: AsyncIterable<T> | Iterable<T>): AsyncGenerator<T> {
  yield first;
  yield* rest;
}
