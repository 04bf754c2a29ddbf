// Flags and notes that several commands share, so that they read the same everywhere.
import { Option } from "commander";
import { SPRT_MODEL, type SprtBounds, type SprtModel } from "../../analysis/ratings/sprt.ts";
import { InputError } from "../../engine/errors.ts";
import { MAX_TABLE_STONES } from "../../engine/kernel/memory_map.ts";
import { RULES_NAMES } from "../../engine/rules/rule_sets.ts";
import { oneOf, quote } from "../../engine/text.ts";
import { COLUMN } from "../archives/column_option.ts";

export const PLAYERS_HELP =
  `Players: random, greedy, easy (depth 2), medium (depth 5), hard (1 s), expert (2.5 s), perfect.
Settings follow a colon: depth, nodes, time (ms), quiescence=on|off, book=on|off|FILE, net=FILE, repertoire=FILE.
For example, expert:time=100. --engine defines players of your own, which take depth, nodes and time.`;

export const POSITIONS_HELP = `A position is "start", pits played from it such as "4 11 5", or text such as
4,4,4,4,4,4/0/4,4,4,4,4,4/0/1. Pits are 0-5 for P1 and 7-12 for P2.`;

export const ARCHIVES_HELP =
  `Files are MPGN, score sheets, workbooks, or tables in CSV, Parquet or JSON Lines. Text may be gzipped.
Every file under a folder is read by its contents, and - is stdin.`;

export const QUEUE_HELP = "share the jobs with `mangala worker` processes, through redis://[USER@]HOST:PORT. " +
  "A password goes in the environment variable MANGALA_QUEUE_PASSWORD";

/** What `--help` adds for a command that takes `--rules`. */
export const RULES_HELP = `Switches change any rule set, as in --rules mangala:even-capture=off,sweep=owner:
leave-one, even-capture and lone-capture are on or off, and sweep is empty-row, last-mover or owner.`;

export const SHARED_FLAGS = {
  "--file <file>":
    "positions: one a line, as text or JSON, or a table with a `position` column; - is stdin, and suite our test suite",
  "--openings <file>":
    "begin from these: lines of positions or moves, MPGN, the JSON of `book openings`, or the word sharp for our hardest draws",
  "--position <position>": "begin from this one position",
  "--opening <sowings>": "add so many random sowings to --position or --openings, or else to the start",
  "--sowings <n>": "keep only so many of each opening's first moves (default: all, or 6 of a finished game)",
  "--grade": "prove the stones that each player loses a move, and write their worst positions",
  "--anchor <name[@elo]>": "fix this player's rating, at 0 or as given (default: the mean is 0)",
  "--tc <base+increment>": "a clock for each side in seconds, with loss on time",
  "--movetime <ms>": "a time limit for every player's moves",
  "--log [file]": "keep the dialogue with other engines, and their stderr (default: dialogue.log in the run's folder)",
  "--stats <file>": "statistics from `book stats --out` (default: the shipped ones, of engine games)",
  "--pit-numbers <numbering>": "how untagged games number their pits",
  "--date-order <order>":
    "of day, month and year, in dates such as 03/04/2026 (default: as the file's other dates show)",
  "--encoding <name>": "of the input, such as windows-1254 (default: detected)",
  "--lang <language>": "of the messages about the input",
  "--queue <url>": QUEUE_HELP,
  "--out <folder>": "where results go; the same command resumes there (default: under runs/)",
  "--note <text>": "what this run is for, to show in `mangala runs`",
  "--rules <name>": oneOf(RULES_NAMES),
  "--stones <n>": "in each pit at the start, 1 to 6 (default: 4)",
  "--table <stones>": `size of the tablebase, up to ${MAX_TABLE_STONES}`,
  "--hash <MB>": "memory for remembering proofs",
  "--net <file>": "a net to use in place of the shipped one",
  "--book <file>": "an opening book to add to the shipped one",
  "--threads <n>": "threads to use",
  "--seed <n>": "decides all that is random",
};

/** For a run that can do without a folder. */
export const FOLDER_FLAGS = {
  "--out <folder>": SHARED_FLAGS["--out <folder>"],
  "--no-out": "keep nothing, and only print the result",
};

/** For positions, where a line of a file may name its own rules unless this is given. */
export const POSITION_RULES = { "--rules <name>": `${oneOf(RULES_NAMES)} (default: mangala)` };

/** For archives, where a game's own `Position` tag holds. */
export const ARCHIVE_STONES = {
  "--stones <n>": "in each pit at the start of games whose tags do not give it (default: 4)",
};

/** Which of an archive's games to take. A flag such as `--from` means something else where there is no archive. */
export const ARCHIVE_FLAGS = {
  "--rules <name>": `of games with no Rules tag, and of all that are kept: ${oneOf(RULES_NAMES)} (default: mangala)`,
  "--player <name>": "only this player's games",
  "--from <date>": "only games on or after this day",
  "--to <date>": "only games on or before this day",
  "--event <name>": "only games of this event",
  "--round <round>": "only games of this round: 3 takes in 3.1",
  "--unique": "drop a second record of a game, as all commands but `games` do by default",
  "--keep-duplicates": "count every record of a game, though it has the same players, moves, result and occasion",
  "--aliases <file>": "merge players: on each line, a name = another spelling = another",
  "--keep-legal": "keep a game up to its first illegal move, with its recorded winner, instead of rejecting it",
};

export const columnFlag = (): Option =>
  new Option("--column <role=name>", "say which column of a table has a role, by its name or number, as in Result=Skor")
    .argParser((text, earlier: string[]) => COLUMN.read("--column", [...earlier, text])).default(
      [],
      "by names and cells",
    );

export const engineFlag = (
  description = "define a player: name=mine,module=./bot.ts, or for MUI name=mine,cmd=./bot[,arg=A][,dir=FOLDER]. " +
    "Both take [,tc=10+0.1][,timeout=MS][,option.NAME=VALUE]",
): Option =>
  new Option("--engine <definition>", description).argParser((text, earlier: string[]) => [...earlier, text]).default(
    [],
    "none",
  );

export const outFlag = (description: string): Option => new Option("--out <file>", description).makeOptionMandatory();

/** Reads a fixed number of numbers with commas between. */
export function numberList(flag: string, text: string, names: string): number[] {
  const parts = text.split(",");
  if (parts.length !== names.split(",").length || parts.some((part) => !/^[-+]?\d*\.?\d+$/.test(part.trim()))) {
    throw new InputError(`${flag} takes the numbers ${names}, not ${quote(text)}`);
  }
  return parts.map(Number);
}

export interface SprtFlags {
  sprt?: number[];
  model: SprtModel;
}

export const sprtFlags = (): Option[] => [
  new Option("--sprt <elo0,elo1>", "test ELO1 against ELO0, with 5% error each way")
    .argParser((text) => numberList("--sprt", text, "ELO0,ELO1")),
  new Option("--model <name>", "the kind of Elo in --sprt").choices(SPRT_MODEL.choices!).default(SPRT_MODEL.fallback),
];

export const sprtBounds = ({ sprt, model }: SprtFlags): SprtBounds | undefined =>
  sprt && { elo0: sprt[0], elo1: sprt[1], model };
