// Which of a folder's files may hold games.

export const ARCHIVE_KINDS = ".mpgn, .pgn, .txt, .csv, .tsv or .gz";

export const JOURNAL_NAME = "journal.jsonl";

export const isArchiveName = (name: string): boolean => /\.(mpgn|pgn|txt|csv|tsv)(\.gz)?$|^[^.]*\.gz$/i.test(name);
export const isTableName = (name: string): boolean => /\.[ct]sv(\.gz)?$/i.test(name);

export const ANNOTATED_NAME = "annotated.mpgn";

/** A review's games are copies of those that it was given. */
export const isReviewFolder = (names: string[]): boolean =>
  names.includes(JOURNAL_NAME) && names.includes(ANNOTATED_NAME);

export const inNaturalOrder = (a: string, b: string): number => a.localeCompare(b, "en", { numeric: true });

/** A table that one of our runs wrote. Its games are in the MPGN beside it, or came from there. */
export function isOwnTable(name: string, siblings: string[]): boolean {
  if (!/^((games|positions)(-\w+)*|moves|players)\.csv$/.test(name)) return false;
  return [JOURNAL_NAME, name.replace(/csv$/, "mpgn")].some((other) => siblings.includes(other));
}
