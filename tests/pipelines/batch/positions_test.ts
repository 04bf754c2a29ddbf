import assert from "node:assert/strict";
import { solvePositions } from "../../../pipelines/batch/positions/solve_positions.ts";
import { analyzePositions } from "../../../pipelines/mod.ts";
import { casePath, readCases, tempFolder, withNotes } from "../../helpers.ts";

/** Each solution with its rules, the count of bad lines, and what was said about them. */
async function solve(positions, options) {
  const { result, stderr } = await withNotes(async () => {
    const lines = [];
    const onSolution = ({ rules }, solution) => lines.push({ ...solution, rules });
    return { lines, badLines: await solvePositions(positions, { threads: 1, ...options }, { onSolution }) };
  });
  return { ...result, stderr };
}

Deno.test("every move of the variants has its proven value", async () => {
  const { lines } = await solve([], { file: casePath("variants.jsonl"), moves: true, table: 14 });
  assert.deepEqual(
    lines.map(({ rules, position, value, exact, moves }) => ({ rules, position, value, exact, moves })),
    readCases("variants.jsonl").map(({ stones: _, ...known }) => ({ ...known, exact: true })),
  );
});

Deno.test("where the time runs out, a solution has bounds and is not exact", async () => {
  const { lines: [{ exact, low, high }] } = await solve(["start"], { book: false, table: 8, time: 20 });
  assert(!exact && low <= 0 && high >= 0);
});

Deno.test("a line's own rules hold, in order", async () => {
  using folder = tempFolder();
  const position = "2,2,2,2,2,2/0/2,2,2,2,2,2/0/1";
  const text = ["kalah", "kalah-empty-capture", "kalah", undefined].map((rules) => JSON.stringify({ position, rules }))
    .join("\n");
  const options = { file: folder.write("list", text), table: 12 };
  const { lines: [usual] } = await solve([position], { table: 12 });
  const expected = [["kalah", 6], ["kalah-empty-capture", 10], ["kalah", 6], ["mangala", usual.value]];
  const answers = ({ lines }) => lines.map(({ rules, value, exact }) => [rules, exact && value]);
  assert.deepEqual(answers(await solve([], options)), expected);
  const inKalah = solve([], { ...options, rules: "kalah" });
  await assert.rejects(inKalah, /list:2: this position is for kalah-empty-capture, not kalah/);

  folder.write("list", text.replace("kalah", "oware"));
  const unknown = await solve([], options);
  assert.deepEqual([unknown.badLines, answers(unknown)], [1, expected.slice(1)]);
  assert.match(unknown.stderr, /list:1: unknown rules "oware"/);
});

Deno.test("a wrong position, or a missing file, is refused", async () => {
  await assert.rejects(analyzePositions(["4,4,4,4,4,-4/0/4,4,4,4,4,4/0/1"]), /slot 5/);
  await assert.rejects(solve(["start", "9"]), /pit 9 is not a legal move/);
  await assert.rejects(solve([], { file: casePath("none.txt") }), /cannot read .*none.txt: no such file|cannot find/);
});
