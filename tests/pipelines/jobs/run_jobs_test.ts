import assert from "node:assert/strict";
import { Journal } from "../../../pipelines/jobs/journal.ts";
import { runJobs } from "../../../pipelines/jobs/run_jobs.ts";
import { tempFolder } from "../../helpers.ts";

const identity = { command: "squares", seed: 1, inputs: "abc" };
const numbers = (count) => Array.from({ length: count }, (_, i) => i);

/** Squares numbers, the later ones sooner, and notes which it was asked for. */
async function square(folder, count, work = (n) => n * n) {
  using journal = new Journal(folder.root, identity, ["squares.csv"]);
  const asked = [], results = [];
  const run = async (n) => {
    asked.push(n);
    await new Promise((resolve) => setTimeout(resolve, 3 - n % 4));
    return work(n);
  };
  const runner = () => Promise.resolve({ capacity: 4, run });
  for await (const { result } of runJobs(numbers(count), { journal, runner })) results.push(result);
  return { asked, results };
}

Deno.test("results come in job order, and a longer run does only the new jobs", async () => {
  using folder = tempFolder();
  assert.deepEqual((await square(folder, 10)).results, numbers(10).map((n) => n * n));
  assert.deepEqual(await square(folder, 12), { asked: [10, 11], results: numbers(12).map((n) => n * n) });
  assert.deepEqual((await square(folder, 5)).asked, []);
});

Deno.test("a torn or damaged journal line costs only its own job", async () => {
  using folder = tempFolder();
  await square(folder, 8);
  const lines = folder.read("journal.jsonl").trimEnd().split("\n");
  const lost = [lines[3], lines[8]].map((line) => JSON.parse(line).job);
  folder.write("journal.jsonl", lines.with(3, "\0\0garbage").join("\n").slice(0, -4));
  assert.deepEqual(await square(folder, 8), { asked: lost.sort(), results: numbers(8).map((n) => n * n) });
  assert.deepEqual((await square(folder, 8)).asked, []);
});

Deno.test("a job that always fails ends the run clearly, and finished work is kept", async () => {
  using folder = tempFolder();
  const failing = (n) => n === 9 ? Promise.reject(new Error("no square")) : n * n;
  await assert.rejects(square(folder, 10, failing), /job 10 failed 3 times: no square. Finished work is kept/);
  assert.deepEqual((await square(folder, 10)).asked, [9]);
});

Deno.test("a job that fails once is tried again", async () => {
  using folder = tempFolder();
  let failures = 0;
  assert.deepEqual((await square(folder, 3, (n) => failures++ ? n : Promise.reject(new Error("once")))).results, [
    0,
    1,
    2,
  ]);
});

Deno.test("a folder is refused if it is in use, or holds another run or someone's files", async () => {
  using folder = tempFolder(), other = tempFolder();
  await square(folder, 2);
  const before = folder.read("journal.jsonl");
  const open = (changes) => new Journal(folder.root, { ...identity, ...changes }, []);
  assert.throws(() => open({ seed: 2 }), /holds a different run \(its seed is 1, not 2\)/);
  assert.throws(() => open({ inputs: "abd" }), /its input files have changed/);
  {
    using _first = open();
    assert.throws(open, /another run is using/);
  }
  assert.equal(folder.read("journal.jsonl"), before);
  other.write("squares.csv", "mine");
  await assert.rejects(square(other, 1), /already holds squares.csv/);
});
