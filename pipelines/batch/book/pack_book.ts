import { bookIn, PACKED_BOOK_FORMAT, packedFileOf } from "../../../engine/search/packed_book.ts";
import { bookAt } from "../../host/engine_files.ts";
import { writeAtomically } from "../../system/files/atomic.ts";
import { guardOutput, storedKind } from "../../system/files/output_guard.ts";

/** Writes a book's proofs as a packed book, and counts them and the estimates that it leaves out. */
export function packBook(path: string, out: string): { positions: number; leftOut: number; out: string } {
  guardOutput(out, storedKind(PACKED_BOOK_FORMAT, "a packed book"), [path]);
  const book = bookAt(path), file = packedFileOf(book);
  writeAtomically(out, file);
  const positions = bookIn(file).size;
  return { positions, leftOut: book.size - positions, out };
}
