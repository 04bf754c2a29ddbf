import { InputError } from "../../../engine/errors.ts";
import { plain } from "../../../engine/text.ts";
import { MUI_OPTIONS, serveMui } from "../../frontends/mui.ts";
import { checkEngine } from "../../players/conformance.ts";
import { commandWords } from "../../players/engine_spec.ts";
import { endWithReader, print, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { exitOnInterrupt } from "../interrupt.ts";

async function printFindings(command: string[], json?: boolean): Promise<void> {
  exitOnInterrupt();
  for await (const finding of checkEngine(command)) {
    const { check, required, problem } = finding;
    const verdict = !problem ? "ok" : required ? "FAILS" : "lacks";
    if (problem && required) Deno.exitCode = 1;
    if (json) printJson(finding);
    else print(plain(`${verdict.padEnd(6)}${required ? "" : "(optional) "}${check}${problem ? `: ${problem}` : ""}`));
  }
}

async function run(args: string[], flags: Flags<typeof MUI_OPTIONS> & { check?: string }): Promise<void> {
  const { json, check, ...options } = flags;
  endWithReader();
  if (check !== undefined && options.engine !== undefined) throw new InputError("give either --check or --engine");
  if (check !== undefined && (options.rules !== "mangala" || options.stones)) {
    throw new InputError("--check tries only the usual game, so it takes no --rules or --stones");
  }
  if (check !== undefined) return await printFindings([...commandWords(check), ...args], json);
  if (args.length > 0) throw new InputError("arguments are only for the engine of --check");
  if (options.engine !== undefined) exitOnInterrupt();
  Deno.exitCode = await serveMui(options);
}

export const muiCommand = defineCommand("mui", {
  summary: "Speak the MUI engine protocol on stdin and stdout, or check another engine's",
  examples: ["", "--engine name=mine,module=./bot.ts", `--check "python3 bot.py --mui"`],
  checks: MUI_OPTIONS,
  flags: {
    "--check <command>": "report how this engine departs from the protocol and the rules",
    "--engine <definition>": "speak for a module, and not for our engine: name=mine,module=./bot.ts",
  },
}).argument("[argument...]").action(run);
