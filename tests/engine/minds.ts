import { Kernel, shareKernel } from "../../engine/kernel/kernel.ts";
import { importNet } from "../../engine/kernel/net_file.ts";
import { Engine } from "../../engine/engine.ts";
import { RULES_NAMES } from "../../engine/mod.ts";
import { finish } from "../../engine/search/budget.ts";
import { Prover } from "../../engine/search/prover.ts";
import { ROOT } from "../helpers.ts";

/** An engine and its parts, with a table built in memory. */
export async function freshMind(rules, table, hashBytes = 1 << 20) {
  const kernel = new Kernel(await shareKernel({ rules, table, threads: 1, hash: 16, sharedHash: true }));
  importNet(kernel, Deno.readFileSync(`${ROOT}data/nets/${rules}.net`));
  finish(kernel.buildTable());
  const prover = new Prover(kernel, { address: kernel.regions.proofHash.address, bytes: hashBytes });
  prover.forget();
  return { kernel, prover, engine: new Engine({ kernel, prover }) };
}

/** One for each rule set, by name. */
export async function everyMind(table, hashBytes) {
  return Object.fromEntries(
    await Promise.all(RULES_NAMES.map(async (rules) => [rules, await freshMind(rules, table, hashBytes)])),
  );
}
