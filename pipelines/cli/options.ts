// Options that several commands share, so that they mean and read the same everywhere.
import { Command, Option } from "commander";
import { wholeNumber } from "../../engine/checks.ts";
import { InputError, oneOf, quote } from "../../engine/errors.ts";
import { DEFAULT_SEED } from "../../engine/random.ts";
import { parseRules, RULES_NAMES, type RulesName } from "../../engine/rules/rule_sets.ts";
import { MAX_STONES } from "../../engine/rules/sowing.ts";
import { defaultThreads, MAX_HASH, MAX_THREADS } from "../host/open_engine.ts";
import { DEFAULT_TABLE } from "../host/tablebase.ts";

export interface CommonFlags {
  rules: RulesName;
  threads: number;
  seed: number;
  table?: number;
  json?: boolean;
}

export interface OwnFiles {
  net?: string;
  book?: string | false;
}

export const PLAYERS_HELP =
  `Players: random, greedy, easy (depth 2), medium (depth 5), hard (1 s), expert (2.5 s), perfect.
Settings follow a colon: depth, nodes, time (ms), quiescence=on|off, book=on|off. For example, expert:time=100.`;

export const POSITIONS_HELP = `A position is "start", pits played from it such as "4 11 5", or text such as
4,4,4,4,4,4/0/4,4,4,4,4,4/0/1. Pits are 0-5 for P1 and 7-12 for P2.`;

export function integerOption(flags: string, description: string, least: number, most: number): Option {
  return new Option(flags, description).argParser((text) => wholeNumber(flags.split(" ")[0], text, least, most));
}

/** Reads a fixed number of numbers with commas between. */
export function numberList(flag: string, text: string, names: string): number[] {
  const parts = text.split(",");
  if (parts.length !== names.split(",").length || parts.some((part) => !/^[-+]?\d*\.?\d+$/.test(part.trim()))) {
    throw new InputError(`${flag} takes the numbers ${names}, not ${quote(text)}`);
  }
  return parts.map(Number);
}

const SHARED = {
  rules: () => new Option("--rules <name>", oneOf(RULES_NAMES)).argParser(parseRules).default("mangala"),
  threads: () =>
    integerOption("--threads <n>", "threads to use", 1, MAX_THREADS).default(defaultThreads(), "every core"),
  seed: () =>
    integerOption("--seed <n>", "decides all that is random", 0, Number.MAX_SAFE_INTEGER).default(DEFAULT_SEED),
  table: () =>
    integerOption(
      "--table <stones>",
      `size of the tablebase, up to 26 (default: at most ${DEFAULT_TABLE})`,
      0,
      MAX_STONES,
    ),
  hash: () => integerOption("--hash <MB>", "memory for remembering proofs", 1, MAX_HASH),
  net: () => new Option("--net <file>", "a net to use in place of the shipped one"),
  book: () => new Option("--book <file>", "an opening book to use in place of the shipped one"),
  out: () => new Option("--out <folder>", "where results go; the same command resumes there (default: under runs/)"),
  json: () => new Option("--json", "print JSON Lines"),
};

export interface CommandText {
  summary: string;
  /** Each is what follows the command's name. */
  examples: string[];
  /** More for `--help` to say. */
  notes?: string;
}

/** A command with its help text, its own options, and then shared ones by name. */
export function defineCommand(
  name: string,
  { summary, examples, notes }: CommandText,
  options: (Option | keyof typeof SHARED)[],
): Command {
  const command = new Command(name).description(summary);
  for (const option of options) command.addOption(typeof option === "string" ? SHARED[option]() : option);
  return command.addHelpText("after", () => {
    const path = command.parent?.parent ? `${command.parent.name()} ${name}` : name;
    const lines = examples.map((example) => `  mangala ${path} ${example}`.trimEnd());
    return `${notes ? `\n${notes}\n` : ""}\nExample${lines.length > 1 ? "s" : ""}:\n${lines.join("\n")}`;
  });
}
