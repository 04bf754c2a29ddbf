import assert from "node:assert/strict";
import { Journal } from "../../../pipelines/jobs/journal.ts";
import { runJobs } from "../../../pipelines/jobs/run_jobs.ts";
import { tempFolder } from "../../helpers.ts";
import { CRASHING_JOB } from "./crashing_job.ts";

const identity = {
  command: "squares",
  settings: { seed: 1 },
  needs: { rules: "mangala", table: 0, hash: 1 },
  traits: {},
};
const numbers = (count) => Array.from({ length: count }, (_, i) => i);

/** Squares numbers, the later ones sooner, and notes which it was asked for. */
async function square(folder, count, work = (n) => n * n, of = identity) {
  using journal = new Journal(folder.root, of);
  await journal.load();
  const store = {
    take: (job) => journal.read(job)?.result,
    record: (job, n, result) => journal.record({ job, key: `${n}`, result }),
  };
  const asked = [], results = [];
  const run = async (n) => {
    asked.push(n);
    await new Promise((resolve) => setTimeout(resolve, 3 - n % 4));
    return work(n);
  };
  const runner = () => Promise.resolve({ capacity: 4, run });
  for await (const { result } of runJobs(numbers(count), { store, runner })) results.push(result);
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

Deno.test("a line counts only if it is as it was written, and in the run that wrote it", async () => {
  using folder = tempFolder(), other = tempFolder();
  await square(folder, 4);
  await square(other, 4, (n) => -n, { ...identity, settings: { seed: 2 } });
  const lineOf = (from, job) =>
    from.read("journal.jsonl").split("\n").find((line) => line.startsWith(`{"job":${job},`));
  const header = folder.read("journal.jsonl").split("\n")[0];
  const lines = [
    lineOf(folder, 0),
    lineOf(folder, 1).replace(`"result":1`, `"result":4`),
    JSON.stringify({ job: 2, result: 5 }),
    lineOf(other, 3),
    lineOf(folder, 0).replace(`"job":0`, `"job":4`),
  ];
  folder.write("journal.jsonl", [header, ...lines, ""].join("\r\n"));
  assert.deepEqual(await square(folder, 5), { asked: [1, 2, 3, 4], results: [0, 1, 4, 9, 16] });
});

Deno.test("a journal is refused, and left as it is, if it is in use, edited at its head, or not ours", async () => {
  using folder = tempFolder();
  await square(folder, 2);
  const open = () => new Journal(folder.root, identity);
  {
    using _first = open();
    assert.throws(open, /another run is using/);
  }
  const whole = folder.read("journal.jsonl");
  for (
    const [text, message] of [
      [whole.replace('mangala","table', 'kalah","table'), /header that is damaged or was edited/],
      [whole.replace(`"version":2`, `"version":1`), /header that is damaged or was edited/],
      [whole.replace(`"version":2`, `"version":3`), /not a journal that this version can read/],
      [`{"diary":"one line, with no end"}`, /not a journal/],
    ]
  ) {
    folder.write("journal.jsonl", text);
    assert.throws(open, message);
    assert.equal(folder.read("journal.jsonl"), text);
  }
  folder.write("journal.jsonl", whole.slice(0, 60));
  assert.deepEqual((await square(folder, 2)).asked, [0, 1]);
});

Deno.test("a signal is heard while stored results are replayed", async () => {
  const stop = new AbortController();
  setTimeout(() => stop.abort());
  let replayed = 0;
  const jobs = (function* () {
    for (let job = 0; job < 5e6; job++) yield job;
  })();
  for await (const _ of runJobs(jobs, { store: { take: () => 0 }, signal: stop.signal })) replayed++;
  assert(replayed < 5e6);
});

Deno.test("a thread that crashes is replaced, and its job is done", async () => {
  await using runner = await openLocalRunner(CRASHING_JOB, identity.needs, { threads: 2 });
  const jobs = ["throw", "exit", "throw"].map((how) => ({ how, tries: new Int32Array(new SharedArrayBuffer(4)) }));
  const finished = await Array.fromAsync(runJobs(jobs, { runner: () => Promise.resolve(runner) }));
  assert.deepEqual(finished.map(({ result }) => result), ["throw", "exit", "throw"]);
});

Deno.test("a live run leaves its journal free to be read, and no lock behind", () => {
  using folder = tempFolder();
  const journal = new Journal(folder.root, identity);
  const isFree = (name, alone) => {
    using file = Deno.openSync(folder.path(name));
    return file.tryLockSync(alone);
  };
  assert.deepEqual([isFree("journal.jsonl", false), isFree(".mangala.lock", false)], [true, false]);
  journal[Symbol.dispose]();
  assert.deepEqual([...Deno.readDirSync(folder.root)].map(({ name }) => name), ["journal.jsonl"]);
});
