import assert from "node:assert/strict";
import { Engine } from "../../../engine/engine.ts";
import { weightsIn } from "../../../engine/kernel/net_file.ts";
import { netPath, shippedProofNets } from "../../../pipelines/host/engine_files.ts";
import { openParts } from "../../../pipelines/host/open_engine.ts";
import { freshEngine } from "../../engine/engines.ts";
import { readCases, ROOT } from "../../helpers.ts";

Deno.test("a net for proofs serves only its own rules and its own size", async () => {
  const { kernel } = await freshEngine("kalah", 0), netFor = shippedProofNets(kernel);
  const [four, six] = [4, 6].map((size) => weightsIn(kernel, Deno.readFileSync(`${ROOT}data/nets/kalah-${size}.net`)));
  assert.deepEqual([30, 48, 49, 60, 61, 72].map(netFor), [four, four, undefined, undefined, six, six]);
  const borrowed = shippedProofNets((await freshEngine("kalah:even-capture=on", 0)).kernel);
  assert.deepEqual([48, 72].map(borrowed), [undefined, undefined]);
});

Deno.test("a net for proofs changes the size of a race, and no value, estimate or limited proof", async () => {
  const { kernel } = await freshEngine("mangala", 12, 16 << 20);
  const blank = new Uint8Array(kernel.net.length);
  const { position, value } = readCases("positions.jsonl").find(({ stones }) => stones === 24);
  const [before, after] = [undefined, () => blank].map((proofNets) => {
    const engine = new Engine({ kernel, proofNets });
    const { value, nodes } = engine.solve(position);
    const limited = engine.solve(position, { nodes: 1e6 }).nodes;
    return { nodes, same: { value, limited, estimate: engine.estimate(position) } };
  });
  assert.deepEqual([after.same, after.same.value], [before.same, value]);
  assert(after.nodes > before.nodes, `${after.nodes} against ${before.nodes}`);
});

Deno.test("the user's own net takes the place of the nets for proofs too", async () => {
  const partsWith = (net) => openParts({ table: 0, hash: 1, net });
  assert((await partsWith()).proofNets(48).length > 0);
  assert.equal((await partsWith(netPath("mangala"))).proofNets, undefined);
});
