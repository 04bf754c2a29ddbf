// How a file was read, and what became of its games, in English.
import { oneOf, quote } from "../text.ts";

const count = (number: number): string => number.toLocaleString("en");
const some = (number: number, noun: string): string => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

const ORDERS = { dmy: "day first", mdy: "month first", ymd: "year first" };
const RESULTS = { stones: "stones", points: "points", sets: "sets won, and each set is a game" };

export const READINGS = {
  clauses: (...clauses: string[]) => clauses.join("; "),
  list: (...items: string[]) => items.join(", "),

  readAs: (kind: string, encoding?: string) => `read as ${kind}${encoding ? ` in ${encoding}` : ""}`,
  moveText: () => "MPGN or a score sheet",
  table: (separator: string) => `a table with ${separator === "\t" ? "tabs" : quote(separator)} between cells`,
  sheet: () => "a workbook's sheet",
  header: (line?: number) => line ? `the header is line ${line}` : "there is no header",
  column: (number: number, name: string) => `column ${number}${name ? ` ${quote(name)}` : ""}`,
  name: (name: string) => quote(name),
  role: (role: string, columns: string) => `${role} = ${columns}`,
  columns: (numbers: number[]) =>
    `columns ${numbers.length > 5 ? `${numbers[0]} to ${numbers.at(-1)}` : oneOf(numbers, "and")}`,
  asTags: (columns: string, more: number) => `only kept as tags: ${columns}${more > 0 ? ` and ${more} more` : ""}`,
  notKept: (columns: number) => `the last ${some(columns, "column")} are not kept`,
  filledDown: (role: string) => `a blank ${role} is the one above it`,
  setColumns: () => "each set is a game",
  resultKind: (kind: keyof typeof RESULTS) => `results are ${RESULTS[kind]}`,
  resultCodes: (meanings: string[]) => `in results, ${meanings.join(", ")} (assumed)`,
  dateOrder: (order: keyof typeof ORDERS, isAssumed: boolean) =>
    `dates are ${ORDERS[order]}${isAssumed ? " (assumed)" : ""}`,
  datesInDoubt: (setting: string) => `the order of day, month and year is in doubt: say which with ${setting}`,
  numberedAs: (numberings: string[], isAssumed: boolean) =>
    `pits are numbered as ${oneOf(numberings)}${isAssumed ? " (assumed from the moves)" : ""}`,
  playedUnder: (rules: string[], isAssumed: boolean) =>
    `the rules are ${oneOf(rules, "and")}${isAssumed ? " (assumed)" : ""}`,
  firstBegins: (isAssumed: boolean) => `Player1 moves first${isAssumed ? " (assumed)" : ""}`,
  secondBeginsSome: () => "Player2 moves first in some games",
  allTagged: () => "the games' tags give their pit numbers, rules and start",

  skipped: () => "skipped",
  rejected: (game?: number) => game ? `game ${game} rejected` : "rejected",
  andMore: (places: string, more: number) => `${places} and ${count(more)} more`,
  moreSkipped: (files: number) => `Skipped ${some(files, "more file")} with no games`,
  backupsSkipped: (files: number, example: string) => `Skipped ${some(files, "backup")} of ours, such as ${example}`,
  lacksTag: (games: number, tag: "date" | "round" | "event", places: string) =>
    `${some(games, "game")} left out, with no ${tag === "date" ? "date that can be read" : tag}: ${places}`,
  duplicates: (games: number, places: string) => `${some(games, "duplicate")} left out: ${places}`,
  examples: (tag: "round" | "event", examples: string[]) => `The ${tag}s include ${examples.map(quote).join(", ")}`,
  noSuchPlayer: (name: string, examples: string[]) =>
    `no game has the player ${quote(name)}; the names include ${examples.map(quote).join(", ")}`,
  similarNames: () =>
    "These names count as different players. If they are not, put these lines in a file, and give it as --aliases:",
  tally: (read: number, kept: number, rejected: number, leftOut: number, unreadable: number) =>
    `${some(read, "game")} read, ${count(kept)} kept, ${count(rejected)} rejected` +
    (leftOut > 0 ? `, ${count(leftOut)} left out` : "") +
    (unreadable > 0 ? `, ${some(unreadable, "file")} unreadable` : ""),
};
