// A command's flags are its function's options. Their limits, choices and defaults come from that function's checks.
import { Command, Option } from "commander";
import type { Checked, Checks } from "../../engine/checks.ts";
import { TABLE, THREADS } from "../host/open_engine.ts";
import { DEFAULT_TABLE } from "../host/tablebase.ts";
import { SHARED_FLAGS } from "./shared_flags.ts";

/** What a command gets from commander. */
export type Flags<C extends Checks> = Checked<C> & { json?: boolean };

interface CommandPlan {
  summary: string;
  /** Each is what follows the command's name. */
  examples: string[];
  /** More for `--help` to say. */
  notes?: string;
  checks?: Checks;
}

/** A shared flag's name, flags with their descriptions, or an option that needs more than that. */
type FlagEntry = keyof typeof SHARED_FLAGS | Record<string, string> | Option;

function optionsOf(entry: FlagEntry): Option[] {
  if (entry instanceof Option) return [entry];
  const described = typeof entry === "string" ? [SHARED_FLAGS[entry]] : Object.entries(entry);
  return described.map(([flags, description]) => new Option(flags, description));
}

function applyCheck(option: Option, check: Checks[string]): void {
  if (!option.required || option.parseArg) return;
  if (check.choices) option.choices(check.choices);
  else if (!option.variadic) option.argParser((text) => check.read(option.long!, text));
  if (check.fallback !== undefined) option.default(check.fallback, check === THREADS ? "every core" : undefined);
  else if (check === TABLE) option.description += ` (default: at most ${DEFAULT_TABLE})`;
}

export function defineCommand(name: string, plan: CommandPlan, flags: readonly FlagEntry[] = []): Command {
  const { summary, examples, notes, checks = {} } = plan;
  const command = new Command(name).description(summary);
  for (const option of flags.flatMap(optionsOf)) {
    if (option.attributeName() in checks) applyCheck(option, checks[option.attributeName()]);
    command.addOption(option);
  }
  return command.addHelpText("after", () => {
    const path = command.parent?.parent ? `${command.parent.name()} ${name}` : name;
    const lines = examples.map((example) => `  mangala ${path} ${example}`.trimEnd());
    return `${notes ? `\n${notes}\n` : ""}\nExample${lines.length > 1 ? "s" : ""}:\n${lines.join("\n")}`;
  });
}
