// Run by a test, with an empty cache. It solves the positions on stdin, again and again, while other threads build the
// tablebase, and prints each value with the size that the table had.
import { setImmediate } from "node:timers/promises";
import { parsePosition } from "../../../engine/mod.ts";
import { solve } from "../../../engine/search/solving.ts";
import { openGrowingMind } from "../../../pipelines/host/open_engine.ts";

const TABLE = 19;
const positions = (await new Response(Deno.stdin.readable).text()).split("\n");
using mind = await openGrowingMind({ table: TABLE, hash: 1, book: false });
for (let turn = 0; mind.kernel.tableStones < TABLE; turn++) {
  const began = mind.kernel.tableStones;
  const task = solve(mind, parsePosition(positions[turn % positions.length]), { moves: true, slice: 2000 });
  let step;
  while (!(step = task.next()).done) await setImmediate();
  console.log(JSON.stringify({ ...step.value, tables: [began, mind.kernel.tableStones] }));
  await setImmediate();
}
await mind.complete;
