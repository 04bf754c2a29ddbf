import { Engine } from "../../engine/engine.ts";
import { Kernel, shareKernel } from "../../engine/kernel/kernel.ts";
import { RULES_NAMES } from "../../engine/mod.ts";
import { finish } from "../../engine/search/budget.ts";
import { loadNet } from "../../pipelines/host/open_engine.ts";
import { ROOT } from "../helpers.ts";

export const CHECKED = Deno.readFileSync(`${ROOT}tests/engine/checked.wasm`);

/** An engine and its kernel, with a table built in memory. It is the checked build, so a false assertion traps. */
export async function freshEngine(rules, table, hashBytes = 1 << 20) {
  const kernel = new Kernel(await shareKernel({ rules, table, threads: 1, hash: 16, sharedHash: true }, CHECKED));
  loadNet(kernel);
  finish(kernel.buildTable());
  return { kernel, engine: new Engine({ kernel, hash: { ...kernel.regions.proofHash, bytes: hashBytes } }) };
}

/** One for each rule set, by name. */
export async function everyEngine(table, hashBytes, names = RULES_NAMES) {
  return Object.fromEntries(
    await Promise.all(names.map(async (rules) => [rules, await freshEngine(rules, table, hashBytes)])),
  );
}
