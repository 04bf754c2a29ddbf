// What a folder's files are to a reader of games. Each is read by its contents, unless one of our own runs wrote it.

export const JOURNAL_NAME = "journal.jsonl";
export const ANNOTATED_NAME = "annotated.mpgn";

/** All that a run writes beside its journal, but for the games that it played. */
const OUTPUT = new RegExp(
  [
    String.raw`journal\.jsonl|\.mangala(\.lock|-(outputs|run|site)\.json)|(summary|manifest|puzzles)\.json|README\.md`,
    String.raw`annotated\.mpgn|(games|moves|players|standings)\.csv|(report(-\d+)?|worksheet|index)\.html`,
    String.raw`(games|positions)(-\w+)?-\d{5}\.(csv|jsonl|parquet)|worst-.*\.jsonl|dialogue\.log|.*\.book`,
  ].map((names) => `^(${names})$`).join("|"),
);

/** The viewer, and the pages in a season's site. There are thousands of these, so a reader passes over them by name. */
export const OWN_PAGE = /^(mangala|game-[\da-f]{8,}|.+-[\da-f]{8}-(page|worksheet))\.html$/;

export interface FoundFile {
  /** It is left out in silence if it is a table with our own columns. */
  mayBeOutput: boolean;
  /** It is beside a journal too, or is the `.gitignore` of `runs/`, so it need not hold games. */
  mayBeRunsOwn: boolean;
  /** A review's copy of the games that it was given. */
  isAnnotated: boolean;
  isOwnPage: boolean;
  /** An earlier version of a file, which we kept, or a draft that a killed command left. */
  isBackup: boolean;
  /** What its name leads one to expect. That decides only whether failing to read it is a fault. */
  expected?: "mpgn" | "text" | "table";
}

function expectedOf(name: string): FoundFile["expected"] {
  // macOS and Excel leave such files beside the real ones.
  if (/^(\._|~\$)/.test(name)) return undefined;
  const ending = /\.(\w+)$/.exec(name.toLowerCase().replace(/\.gz$/, ""))?.[1] ?? "";
  if (/^m?pgn$/.test(ending)) return "mpgn";
  if (ending === "txt") return "text";
  if (/^([ct]sv|xlsx?|ods)$/.test(ending)) return "table";
}

/** `siblings` are all the names in its folder. */
export function foundFile(name: string, siblings: ReadonlySet<string>): FoundFile {
  const isInRun = siblings.has(JOURNAL_NAME), isBesideGames = siblings.has(name.replace(/\.\w+$/, ".mpgn"));
  const original = name.replace(/\.\d+\.bak$/, "");
  return {
    mayBeOutput: (isInRun || isBesideGames) && OUTPUT.test(name),
    mayBeRunsOwn: (isInRun && OUTPUT.test(name)) || name === ".gitignore",
    isAnnotated: isInRun && name === ANNOTATED_NAME,
    isOwnPage: OWN_PAGE.test(name),
    isBackup: (original !== name && (isInRun || siblings.has(original))) || /^\..+\.[\da-f]{8}\.draft$/.test(name),
    expected: expectedOf(name),
  };
}

/** Those under a folder that are to be read. A review's own folder stands for its games, if it holds nothing else. */
export function worthReading<File extends FoundFile>(found: File[], isAtTop: (file: File) => boolean): File[] {
  const current = found.filter(({ isBackup, isOwnPage }) => !isBackup && !isOwnPage);
  const isOnlyRun = current.every(({ mayBeOutput }) => mayBeOutput);
  return current.filter((file) => !file.isAnnotated || (isOnlyRun && isAtTop(file)));
}

export const inNaturalOrder = (a: string, b: string): number => a.localeCompare(b, "en", { numeric: true });
