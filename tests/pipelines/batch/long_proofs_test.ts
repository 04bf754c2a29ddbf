import assert from "node:assert/strict";
import { VALUE_JOB } from "../../../pipelines/batch/engine_jobs.ts";
import { sampleProof } from "../../../pipelines/batch/positions/proof_top.ts";
import { netPath } from "../../../pipelines/host/engine_files.ts";
import { ThreadPool } from "../../../pipelines/host/thread_pool.ts";
import { labelPositions, readCorpus } from "../../../pipelines/mod.ts";
import { freshEngine } from "../../engine/engines.ts";
import { hardCase, keepJobs, linesIn, readCases, tempFolder, until, withNotes } from "../../helpers.ts";

const cases = readCases("positions.jsonl");
const hard = hardCase();
/** With the net for proofs, the hard case would take only one step. */
const SMALL = { table: 14, threads: 2, book: false, net: netPath("mangala") };

/** Each call begins with an empty hash, as a new process would. */
function labelAll(positions, options) {
  ThreadPool.releaseIdle();
  return labelPositions(positions, { ...SMALL, ...options });
}

const label = async (out, options) => (await labelAll(hard.position, { out, ...options })).solutions[0];

function assertHolds({ low, high }, { value } = hard) {
  assert(low <= value && value <= high, `${value} is not from ${low} to ${high}`);
}

Deno.test("a proof goes on after its time is up and after a stop, and is then only read", async () => {
  using folder = tempFolder();
  const out = folder.path("out"), journal = folder.path("out/journal.jsonl");
  const timed = await label(out, { moves: true, time: 100 });
  assert.deepEqual([timed.exact, (await readCorpus(out, "positions"))[0].exact], [false, false]);

  const stop = new AbortController(), lines = linesIn(journal);
  until(() => linesIn(journal) > lines + 1).then(() => stop.abort());
  const stopped = await label(out, { moves: true, signal: stop.signal });
  assert(stopped.nodes > timed.nodes && stopped.low >= timed.low && stopped.high <= timed.high);
  [timed, stopped].forEach((solution) => assertHolds(solution));

  const done = await label(out, { moves: true });
  assert.deepEqual([done.value, done.exact, done.moves], [hard.value, true, hard.moves]);
  const [row] = await readCorpus(out, "positions");
  assert.deepEqual([row.value, row.exact], [hard.value, true]);
  const kept = folder.read("out/journal.jsonl");
  assert.deepEqual(await label(out, { moves: true, table: 10 }), done);
  assert.equal(folder.read("out/journal.jsonl"), kept);
});

Deno.test("a damaged line of a proof's journal costs only its own work", async () => {
  using folder = tempFolder();
  const out = folder.path("out"), { nodes } = await label(out, { threads: 1 });
  // The line that is edited has the first guess, and all that is proven follows it.
  const edited = folder.read("out/journal.jsonl").replace('"proven":[]', '"proven":[["061347541260",39,39,1,9]]');
  folder.write("out/journal.jsonl", edited);
  const { result, stderr } = await withNotes(() => label(out));
  assert.match(stderr, /ignored 1 damaged or edited line/);
  assert.deepEqual([result.value, result.exact, result.nodes < nodes], [hard.value, true, true]);
  assert.equal(folder.read("out/journal.jsonl"), edited);
});

Deno.test("among many positions, the next call goes on with those that the time left unproven", async () => {
  using folder = tempFolder();
  const listed = [...cases.filter(({ stones }) => stones < 14).slice(0, 11), hard];
  const call = (time) => labelAll(listed.map(({ position }) => position), { out: folder.path("out"), time });
  assert.deepEqual([(await call(30)).proven, (await call()).proven], [11, 12]);
  const rows = await readCorpus(folder.path("out"), "positions");
  assert.deepEqual(rows.map(({ value, exact }) => [value, exact]), listed.map(({ value }) => [value, true]));
});

Deno.test("a short time loses no proof that a growing file already had", async () => {
  using folder = tempFolder();
  const easy = cases.filter(({ stones }) => stones < 14);
  const call = (name, rows, time) => {
    const file = folder.write(
      `${name}.txt`,
      [...easy.slice(0, rows[0]), hard, ...easy.slice(0, rows[1])].map(({ position }) => position).join("\n"),
    );
    return withNotes(() => labelAll([], { file, out: folder.path(name), time, format: "csv" }));
  };
  await call("few", [0, 0]);
  assert.equal((await call("few", [0, 11], 5)).result.proven, 12);

  await call("many", [11, 0]);
  keepJobs(folder, "many", 0);
  const proven = folder.read("many/positions-00000.csv");
  assert.equal((await call("many", [11, 1], 5)).result.proven, 12);
  assert.equal(folder.read("many/positions-00000.csv.1.bak"), proven);
});

Deno.test("a job that runs out of patience gives only the labels before that", async () => {
  const { engine } = await freshEngine("mangala", 8);
  const positions = ["1,1,0,0,0,0/0/0,0,0,0,0,1/0/1", "start", "4"];
  const labelsOf = (limits) =>
    VALUE_JOB.run({ positions, ...limits }, { freshEngine: () => engine }).map(({ exact }) => exact);
  assert.deepEqual(labelsOf({ patience: 20 }), [true]);
  assert.deepEqual(labelsOf({ patience: 60_000, time: 5 }), [true, false, false]);
});

Deno.test("the top of a proof is checked, and a false leaf or a broken file is named", async () => {
  using folder = tempFolder();
  await label(folder.path("out"));
  const text = folder.read("out/position-1.proof"), top = JSON.parse(text);
  const sample = (contents, leaves = 20) => sampleProof(folder.write("top.proof", contents), { table: 14, leaves });
  const checked = await sample(text);
  assert.deepEqual([checked.value, checked.sampled, checked.leaves > 100], [hard.value, 20, true]);
  assert(checked.best.length > 0 && checked.best.every((pit) => hard.moves[pit] === hard.value));

  const withClaims = (claims, value = top.value) => JSON.stringify({ ...top, value, claims });
  await assert.rejects(sample(withClaims(top.claims.toSpliced(2, 1))), /top\.proof: the claim .* does not follow/);
  await assert.rejects(sample(withClaims([["66666666666", ">=", 0, true]])), /top\.proof: .*claims\.0\.0/);
  const [key, , gain] = top.claims[0];
  for (const error of [-2, 2]) {
    const bare = [">=", "<="].map((relation) => [key, relation, gain + error, true]);
    await assert.rejects(sample(withClaims(bare, top.value + error)), /the claim .* is false/);
  }
});
