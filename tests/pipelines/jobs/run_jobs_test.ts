import assert from "node:assert/strict";
import { sizeFor } from "../../../pipelines/host/sizes.ts";
import { openRun } from "../../../pipelines/jobs/open_run.ts";
import { runJobs } from "../../../pipelines/jobs/run_jobs.ts";
import { resourcesWith } from "../../../pipelines/players/resources.ts";
import { checksumsIn, editHeader, tempFolder, withNotes } from "../../helpers.ts";
import { CRASHING_JOB, SQUARE_JOB } from "./test_jobs.ts";

const PLAN = { command: "squares", title: "", settings: { seed: 1 } };
const OPTIONS = { size: sizeFor("plainPlay", { rules: "mangala" }), resources: resourcesWith({}), threads: 2 };
const counter = () => new Int32Array(new SharedArrayBuffer(4));
const numbers = (count) => Array.from({ length: count }, (_, i) => i);
const squares = (count) => numbers(count).map((n) => n * n);
const open = (folder, plan) => openRun({ ...PLAN, ...plan }, { ...OPTIONS, out: folder.root });

/** Squares numbers in a run's folder, and tells which of them had to be worked out. */
async function square(folder, jobs, plan) {
  using journal = await open(folder, plan);
  const list = (Array.isArray(jobs) ? jobs : numbers(jobs)).map((job) => typeof job === "number" ? { n: job } : job);
  const finished = await Array.fromAsync(runJobs(SQUARE_JOB, list, { ...OPTIONS, journal, gamesIn: (jobs) => jobs }));
  const asked = finished.filter(({ fresh }) => fresh).map(({ job }) => job.n);
  return { asked, results: finished.map(({ result }) => result) };
}

const lineWith = (folder, result) =>
  folder.read("journal.jsonl").split("\n").find((line) => line.includes(`"result":${result},`));

Deno.test("results come in job order, and are found again by their questions alone", async () => {
  using folder = tempFolder();
  assert.deepEqual((await square(folder, 10)).results, squares(10));
  assert.deepEqual(await square(folder, 12), { asked: [10, 11], results: squares(12) });
  assert.deepEqual(await square(folder, [20, 7, 3]), { asked: [20], results: [400, 49, 9] });
});

Deno.test("jobs run with no journal too", async () => {
  const finished = await Array.fromAsync(runJobs(SQUARE_JOB, [{ n: 3 }, { n: 3 }], OPTIONS));
  assert.deepEqual(finished.map(({ result, fresh }) => [result, fresh]), [[9, true], [9, true]]);
});

Deno.test("a torn or damaged journal line costs only its own job", async () => {
  using folder = tempFolder();
  await square(folder, 8);
  const lines = folder.read("journal.jsonl").trimEnd().split("\n");
  const lost = [lines[3], lines[8]].map((line) => Math.sqrt(JSON.parse(line).result));
  folder.write("journal.jsonl", lines.with(3, "\0\0garbage").join("\n").slice(0, -4));
  const { result, stderr } = await withNotes(() => square(folder, 8));
  assert.deepEqual(result, { asked: lost.sort(), results: squares(8) });
  assert.match(stderr, /last line .* was cut short.*\n.*ignored 1 damaged or edited line .* from line 4\n/);
  assert.deepEqual((await square(folder, 8)).asked, []);
});

Deno.test("a job is tried three times, and then ends the run clearly, with finished work kept", async () => {
  using folder = tempFolder();
  const failing = (failures) => [...numbers(9), { n: 9, failures, tries: counter() }];
  await assert.rejects(square(folder, failing(3)), /job 10 failed 3 times: no square. Finished work is kept/);
  const { asked, results } = await square(folder, failing(2));
  assert(asked.includes(9) && !asked.includes(0));
  assert.deepEqual(results, squares(10));
});

Deno.test("a line counts only if it is as it was written, and in the run that wrote it", async () => {
  using folder = tempFolder(), other = tempFolder();
  await square(folder, 4);
  await square(other, 4, { settings: { seed: 2 } });
  const lines = [
    folder.read("journal.jsonl").split("\n")[0],
    lineWith(folder, 0),
    lineWith(folder, 1).replace(`"result":1`, `"result":4`),
    JSON.stringify({ job: 2, result: 5 }),
    lineWith(other, 9),
  ];
  folder.write("journal.jsonl", [...lines, ""].join("\r\n"));
  assert.deepEqual(await square(folder, 4), { asked: [1, 2, 3], results: squares(4) });
});

Deno.test("a journal is refused, and left as it is, if it is in use, another run's, edited or not ours", async () => {
  using folder = tempFolder();
  await square(folder, 2);
  {
    using _first = await open(folder);
    await assert.rejects(open(folder), /another run is using/);
  }
  await assert.rejects(open(folder, { settings: { seed: 2 } }), /different run \(its seed is 1, not 2\)/);
  const whole = folder.read("journal.jsonl");
  for (
    const [text, message] of [
      [whole.replace('mangala","table', 'kalah","table'), /header that is damaged or was edited/],
      [whole.replace(`"version":3`, `"version":1`), /header that is damaged or was edited/],
      [whole.replace(`"version":3`, `"version":2`), /header that is damaged or was edited/],
      [whole.replace(`"version":3`, `"version":4`), /not a journal that this version can read/],
      [`{"diary":"one line, with no end"}`, /not a journal/],
    ]
  ) {
    folder.write("journal.jsonl", text);
    await assert.rejects(open(folder), message);
    assert.equal(folder.read("journal.jsonl"), text);
  }
  folder.write("journal.jsonl", whole.slice(0, 60));
  assert.deepEqual((await square(folder, 2)).asked, [0, 1]);
});

Deno.test("under another fingerprint a run is read-only, and says why, unless it has only proofs", async () => {
  const changes = [
    [{ play: 0 }, "it was made by another release"],
    [{ net: "other" }, "the net has changed"],
    [{ files: { "the file own.book": "other" } }, "the file own.book has changed"],
    [{ net: "other", book: "other" }, "the net and the book have changed"],
  ];
  for (const [change, why] of changes) {
    using folder = tempFolder();
    await square(folder, 3);
    editHeader(folder, "", ({ fingerprint }) => Object.assign(fingerprint, change));
    const before = checksumsIn(folder.root);
    const { result, stderr } = await withNotes(() => square(folder, 3));
    assert.deepEqual(result, { asked: [], results: squares(3) });
    assert.match(stderr, new RegExp(`^warning: these are stored results: .* is read-only, since ${why}\n$`));
    await assert.rejects(square(folder, 5), new RegExp(`read-only, since ${why}.* --games 3 shows it`));
    assert.deepEqual(checksumsIn(folder.root), before);

    const grown = await withNotes(() => square(folder, 5, { onlyProofs: true }));
    assert.deepEqual([grown.result.asked, grown.stderr], [[3, 4], ""]);
  }
});

Deno.test("a run with no results takes today's fingerprint", async () => {
  using folder = tempFolder();
  await square(folder, 0);
  editHeader(folder, "", ({ fingerprint }) => fingerprint.net = "other");
  await square(folder, 2);
  assert.deepEqual((await square(folder, 3)).asked, [2]);
});

Deno.test("a run that cannot begin leaves no folder", async () => {
  using folder = tempFolder();
  const check = () => Promise.reject(new Error("no such engine"));
  await assert.rejects(openRun({ ...PLAN, check }, { ...OPTIONS, out: folder.path("run") }), /no such engine/);
  assert.deepEqual([...Deno.readDirSync(folder.root)], []);
});

Deno.test("a signal is heard while stored results are replayed", async () => {
  const stop = new AbortController();
  setTimeout(() => stop.abort());
  let replayed = 0;
  const jobs = (function* () {
    for (let n = 0; n < 5e6; n++) yield { n };
  })();
  for await (const _ of runJobs(SQUARE_JOB, jobs, { journal: { find: () => 0 }, signal: stop.signal })) replayed++;
  assert(replayed < 5e6);
});

Deno.test("a thread that crashes is replaced, and its job is done", async () => {
  const jobs = ["throw", "exit", "throw"].map((how) => ({ how, tries: counter() }));
  const finished = await Array.fromAsync(runJobs(CRASHING_JOB, jobs, OPTIONS));
  assert.deepEqual(finished.map(({ result }) => result), ["throw", "exit", "throw"]);
});

Deno.test("a live run leaves its journal free to be read, and no lock behind", async () => {
  using folder = tempFolder();
  const journal = await open(folder);
  const isFree = (name) => {
    using file = Deno.openSync(folder.path(name));
    return file.tryLockSync(true);
  };
  assert.deepEqual([isFree("journal.jsonl"), isFree(".mangala.lock")], [true, false]);
  journal[Symbol.dispose]();
  assert.deepEqual([...Deno.readDirSync(folder.root)].map(({ name }) => name), ["journal.jsonl"]);
});
