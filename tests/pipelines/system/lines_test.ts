import assert from "node:assert/strict";
import { TemporaryLines } from "../../../pipelines/system/files/lines.ts";

Deno.test("temporary lines can be read again while an earlier reading is under way", () => {
  using lines = new TemporaryLines();
  const written = Array.from({ length: 3000 }, (_, i) => `${i}`.repeat(20));
  for (const line of written) lines.add(line);
  const first = Iterator.from(lines), head = first.next().value;
  assert.deepEqual([...lines], written);
  assert.deepEqual([head, ...first], written);
});
