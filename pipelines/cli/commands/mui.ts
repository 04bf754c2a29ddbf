import { Option } from "commander";
import { InputError } from "../../../engine/errors.ts";
import { checkEngine } from "../../players/conformance.ts";
import { EngineFault } from "../../players/engine_process.ts";
import { commandWords } from "../../players/engine_spec.ts";
import { endWithReader, plain, print, printJson } from "../../system/terminal/output.ts";
import { exitOnInterrupt } from "../interrupt.ts";
import { type CommonFlags, defineCommand } from "../options.ts";

interface Flags extends CommonFlags {
  check?: string;
  hash?: number;
  net?: string;
  book?: string;
}

/** An arena runs several engines at once, so each takes less than other commands do. */
const DEFAULTS = { table: 20, hash: 16 };

async function check(command: string[], json?: boolean): Promise<void> {
  exitOnInterrupt();
  try {
    for await (const finding of checkEngine(command)) {
      const { check, required, problem } = finding;
      const verdict = !problem ? "ok" : required ? "FAILS" : "lacks";
      if (problem && required) Deno.exitCode = 1;
      if (json) printJson(finding);
      else print(plain(`${verdict.padEnd(6)}${required ? "" : "(optional) "}${check}${problem ? `: ${problem}` : ""}`));
    }
  } catch (error) {
    throw error instanceof EngineFault ? new InputError(`${command.join(" ")} ${error.message}`) : error;
  }
}

async function run(args: string[], flags: Flags): Promise<void> {
  endWithReader();
  if (flags.check !== undefined) return await check([...commandWords(flags.check), ...args], flags.json);
  if (args.length > 0) throw new InputError("arguments are only for the engine of --check");
  const { rules, table = DEFAULTS.table, hash = DEFAULTS.hash, seed, net, book } = flags;
  await (await import("../../frontends/mui/serve_mui.ts")).serveMui({ rules, table, hash, seed, net, book });
}

export const mui = defineCommand("mui", {
  summary: "Speak the MUI engine protocol on stdin and stdout, or check another engine's",
  examples: ["", `--check "python3 bot.py --mui"`],
}, [
  new Option("--check <command>", "report how this engine departs from the protocol and the rules"),
  "rules",
  "table",
  "hash",
  "net",
  "book",
  "seed",
  "json",
]).argument("[argument...]").action(run);
