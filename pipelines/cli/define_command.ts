// A command's flags are its function's options. Their limits, choices and defaults come from that function's checks.
import { Command, Option } from "commander";
import type { Checked, Checks } from "../../engine/checks.ts";
import { InputError } from "../../engine/errors.ts";
import { quote } from "../../engine/text.ts";
import { THREADS } from "../host/open_engine.ts";
import { DEFAULT_TABLE, MODEST_TABLE, TABLE, TABLE_FOR_PLAY } from "../host/sizes.ts";
import { columnFlag, RULES_HELP, SHARED_FLAGS } from "./shared_flags.ts";

/** What a command gets from commander. */
export type Flags<C extends Checks> = Checked<C> & { json?: boolean };

interface CommandPlan {
  summary: string;
  /** Each is what follows the command's name. */
  examples: string[];
  /** More for `--help` to say. */
  notes?: string;
  /** Each one that is among the shared flags gets that flag, unless the command has its own. */
  checks?: Checks;
  /** Flags with their descriptions. */
  flags?: Record<string, string>;
  /** Flags that need more than that. */
  options?: Option[];
  /** False for a command that has no `--json`. */
  json?: false;
  subcommands?: Command[];
}

const optionsOf = (flags: object): Option[] => Object.entries(flags).map(([flag, text]) => new Option(flag, text));

function applyCheck(option: Option, check: Checks[string]): void {
  if (!option.required || option.parseArg) return;
  if (check.choices) option.choices(check.choices);
  else if (!option.variadic) option.argParser((text) => check.read(option.long!, text));
  if (check.fallback !== undefined) option.default(check.fallback, check === THREADS ? "every core" : undefined);
  else if (check === TABLE) option.description += ` (default: at most ${DEFAULT_TABLE})`;
  else if (check === TABLE_FOR_PLAY) option.description += ` (default: at most ${MODEST_TABLE})`;
}

/** Commander would keep the last of two values, and drop the first in silence. A flag that takes a list gathers both. */
function refuseRepeats(command: Command): void {
  const given = new Map<string, string>();
  for (
    const option of command.options.filter(({ variadic, defaultValue }) => !variadic && !Array.isArray(defaultValue))
  ) {
    command.on(`option:${option.name()}`, (value?: string | null) => {
      const text = typeof value === "string" ? `${option.long} ${quote(value)}` : option.long!;
      const first = given.getOrInsert(option.attributeName(), text);
      if (first !== text) throw new InputError(`${first} and ${text} cannot both be given: keep one`);
    });
  }
}

export function defineCommand(name: string, plan: CommandPlan): Command {
  const { summary, examples, notes, checks = {}, flags = {}, options = [], subcommands, json = !subcommands } = plan;
  const command = new Command(name).description(summary);
  const own = [...optionsOf(flags), ...options, ..."column" in checks ? [columnFlag()] : []];
  const shared = optionsOf(SHARED_FLAGS).filter((option) =>
    option.attributeName() in checks && !own.some(({ long }) => long === option.long)
  );
  for (const option of [...own, ...shared]) {
    if (option.attributeName() in checks) applyCheck(option, checks[option.attributeName()]);
    command.addOption(option);
  }
  if (json) command.option("--json", "print JSON Lines");
  refuseRepeats(command);
  for (const subcommand of subcommands ?? []) command.addCommand(subcommand);
  return command.addHelpText("after", () => {
    const path = command.parent?.parent ? `${command.parent.name()} ${name}` : name;
    const lines = examples.map((example) => `  mangala ${path} ${example}`.trimEnd());
    const paragraphs = [notes, "rules" in checks && RULES_HELP].filter(Boolean).map((text) => `\n${text}\n`);
    return `${paragraphs.join("")}\nExample${lines.length > 1 ? "s" : ""}:\n${lines.join("\n")}`;
  });
}
