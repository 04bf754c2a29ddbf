import { signed } from "../../../analysis/figures.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { plain } from "../../../engine/text.ts";
import { CERTIFICATE_OPTIONS, checkCertificate, makeCertificate, type Verdict } from "../../batch/certificate.ts";
import { SAMPLE_OPTIONS, sampleProof } from "../../batch/positions/proof_top.ts";
import { boardText, count, duration, plural } from "../../system/terminal/format.ts";
import { print, printJson, showStatus } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { outFlag, POSITIONS_HELP } from "../shared_flags.ts";

async function make(text: string, flags: Flags<typeof CERTIFICATE_OPTIONS> & { out: string }): Promise<void> {
  const { json, ...options } = flags;
  const made = await makeCertificate(text, options);
  if (json) return printJson(made);
  const { position, rules, value, endings, moves, bytes, seconds, out } = made;
  print(`${position} (${rules}) has the value ${signed(value)}, proven in ${duration(seconds)}.`);
  print(`Wrote ${plural(moves, "move")} in ${count(bytes)} bytes to ${plain(out)}`);
  print(`A check will work out the endings of up to ${plural(endings, "stone")} itself.`);
}

/** The checker's own lines, and the board on which a strategy broke down. */
function verdictText(verdict: Verdict): string {
  const { position, rules, line } = verdict;
  const known = Object.entries(verdict).filter(([_, found]) => found !== null);
  const lines = known.map(([name, found]) => [`${name}:`, found].flat().join(" ")).join("\n");
  if (!line) return lines;
  const reached = parsePosition(position!, rules as RulesName).after(...line);
  return `${lines}\n\n${reached}\n\n${boardText(reached)}`;
}

async function check(path: string, { json }: { json?: boolean }): Promise<void> {
  showStatus("Trying every reply to both strategies…");
  const verdict = await checkCertificate(path);
  if (!verdict.valid) Deno.exitCode = 1;
  if (json) printJson(verdict);
  else print(verdictText(verdict));
}

async function sample(path: string, { json, ...options }: Flags<typeof SAMPLE_OPTIONS>): Promise<void> {
  const checked = await sampleProof(path, options);
  if (json) return printJson(checked);
  const { position, rules, value, best, claims, leaves, sampled, nodes } = checked;
  print(
    `${position} (${rules}) has the value ${signed(value)}${best.length > 0 ? `, by pit ${best.join(" or ")}` : ""}.`,
  );
  print(`That follows by the rules from ${plural(claims, "claim")}, of which ${count(leaves)} rest on a search.`);
  print(`Proved ${count(sampled)} of those again, in ${count(nodes)} nodes.`);
}

const SUBCOMMANDS = [
  defineCommand("make", {
    summary: "Prove a position's value, and write the two strategies that pin it",
    examples: [`"4 11 5" --out line.certificate`, "start --stones 3 --rules kalah --out kalah.certificate"],
    notes: POSITIONS_HELP,
    checks: CERTIFICATE_OPTIONS,
    flags: {
      "--table <stones>":
        "leave endings of this size to the checker, up to 26: more makes a smaller file and a longer check",
      "--threads <n>": "threads that build the tablebase",
    },
    options: [outFlag("where to write it")],
  }).argument("[position]", "", "start").action(make),

  defineCommand("check", {
    summary: "Check a certificate against every reply, with rules of its own and no solver",
    examples: ["data/mangala.certificate"],
    notes: "The checker is one file, which also runs alone: node pipelines/check_certificate.mjs FILE",
  }).argument("<file>").action(check),

  defineCommand("sample", {
    summary: "Check the top of a long proof, and prove some of its leaves again with the solver",
    examples: ["data/proofs/kalah-6.proof --leaves 20"],
    checks: SAMPLE_OPTIONS,
    flags: { "--leaves <n>": "how many to prove again" },
  }).argument("<file>").action(sample),
];

export const certificateCommand = defineCommand("certificate", {
  summary: "Make or check a proof that needs no trust in the solver",
  examples: ["check data/mangala.certificate"],
  subcommands: SUBCOMMANDS,
});
