import { NUMBER, TEXT } from "../../../engine/checks.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import { STONES } from "../../../engine/rules/game_state.ts";
import { RULES } from "../../../engine/rules/rule_sets.ts";
import { openEngine } from "../../host/open_engine.ts";
import { compact, count, duration } from "../../system/terminal/format.ts";
import { print, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { POSITIONS_HELP } from "../shared_flags.ts";

const CHECKS = { position: TEXT.or("start"), rules: RULES.or("mangala"), stones: STONES };

async function run(depthText: string, flags: Flags<typeof CHECKS>): Promise<void> {
  const depth = NUMBER.read("the depth", depthText);
  const state = parsePosition(flags.position, flags.rules, flags.stones);
  using engine = await openEngine({ rules: flags.rules, table: 0, hash: 1, book: false });
  const began = performance.now();
  const lines = engine.perft(state, depth);
  const seconds = (performance.now() - began) / 1000;
  if (flags.json) printJson({ depth, lines, seconds });
  else print(`${count(lines)} lines at depth ${depth}, in ${duration(seconds)} (${compact(lines / (seconds || 1))}/s)`);
}

export const perftCommand = defineCommand("perft", {
  summary: "Count the lines of play of a given length, on one thread",
  examples: ["10", `6 --position "4 11"`],
  notes: `A game that ends before the depth is not counted.\n\n${POSITIONS_HELP}`,
  checks: CHECKS,
  flags: { "--position <position>": "where to count from" },
}).argument("<depth>").action(run);
