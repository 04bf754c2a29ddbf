// A book's proofs as a binary file, which is a third of its text's size and opens in milliseconds. It is a line of
// JSON, and then the table of `packed_gains.ts`.
import { checksumOf } from "../checksum.ts";
import { parseRules, switchesOf } from "../rules/rule_sets.ts";
import { Book, type BookHeader, bookHeaderIn, checkIntact } from "./book.ts";
import { PackedGains, packGains } from "./packed_gains.ts";

export const PACKED_BOOK_FORMAT = "mangala-packed-book";
const VERSION = 1;
const NEWLINE = 10;

const packedChecksum = ({ version, rules, switches }: BookHeader, table: Uint8Array): number =>
  checksumOf([`${version} ${rules} ${switches}`, table]);

/** Estimates are left out. */
export function packedFileOf(book: Book): Uint8Array {
  const proofs = [...book.entries()].filter(([, { exact }]) => exact);
  const table = packGains(proofs.map(([key, { value }]) => [key, value]));
  const header = { format: PACKED_BOOK_FORMAT, version: VERSION, rules: book.rules, switches: switchesOf(book.rules) };
  const line = new TextEncoder().encode(`${JSON.stringify({ ...header, checksum: packedChecksum(header, table) })}\n`);
  const file = new Uint8Array(line.length + table.length);
  file.set(line);
  file.set(table, line.length);
  return file;
}

/** Reads a book's file, whether it is packed or text. */
export function bookIn(file: Uint8Array): Book {
  const decoder = new TextDecoder(), tableAt = file.indexOf(NEWLINE) + 1;
  const header = bookHeaderIn(decoder.decode(file.subarray(0, tableAt)), PACKED_BOOK_FORMAT, VERSION);
  if (!header) return Book.parse(decoder.decode(file));
  const rules = parseRules(String(header.rules)), table = file.subarray(tableAt);
  checkIntact(header, packedChecksum(header, table), rules);
  return new Book(rules, new PackedGains(table));
}
