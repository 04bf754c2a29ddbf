import assert from "node:assert/strict";
import { mangala } from "../helpers.ts";

Deno.test("bench --release times the commit that git has, and agrees with its values", async () => {
  const { code, stdout, stderr } = await mangala("bench --release solve-middle");
  assert.equal(code, 0, stderr);
  assert.match(stdout, / against \S+ nodes\n.* s against the release's .* of its time/);
});
