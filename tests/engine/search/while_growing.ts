// Run by a test, with an empty cache. It solves the positions on stdin, again and again, while other threads build the
// tablebase, and prints each value with the size that the table had.
import { setImmediate } from "node:timers/promises";
import { openGrowingEngine } from "../../../pipelines/host/open_engine.ts";

const TABLE = 19;
const positions = (await new Response(Deno.stdin.readable).text()).split("\n");
const { engine, complete } = await openGrowingEngine({ table: TABLE, hash: 1, book: false });
for (let turn = 0; engine.tableStones < TABLE; turn++) {
  const began = engine.tableStones;
  const position = positions[turn % positions.length];
  let values;
  for (const _pause of engine.valueMoves(position, { slice: 2000 }, (now) => values = now)) await setImmediate();
  const proven = Object.entries(values.moves).filter(([, { exact }]) => exact).map(([pit, { value }]) => [pit, value]);
  const moves = Object.fromEntries(proven);
  console.log(JSON.stringify({ ...values, position, moves, tables: [began, engine.tableStones] }));
  await setImmediate();
}
await complete;
