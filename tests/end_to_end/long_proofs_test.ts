import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import {
  background,
  hardCase,
  jsonLines,
  linesIn,
  mangala,
  outcome,
  readCases,
  spawn,
  tempFolder,
  until,
} from "../helpers.ts";

const easy = readCases("positions.jsonl").find(({ stones }) => stones === 20), hard = hardCase();
const SMALL = "--table 14 --threads 2 --no-book";
const pick = ({ value, exact, moves }) => ({ value, exact, moves });
const solved = (known) => pick({ ...known, exact: true });

/** Makes the main thread's clock jump early in a proof, which reads it every few hundred nodes. */
const jumpingClock = (milliseconds) => `
  import { isMainThread } from "node:worker_threads";
  const now = performance.now.bind(performance);
  let calls = 0;
  if (isMainThread) performance.now = () => now() + (++calls > 1000 ? ${milliseconds} : 0);`;

Deno.test("after kill -9 and Ctrl-C, the same command goes on, and a stop prints the bounds", async () => {
  using folder = tempFolder();
  const command = `solve ${hard.position} --moves ${SMALL} --out proof --json`, options = { cwd: folder.root };
  const steps = () => linesIn(folder.path("proof/journal.jsonl"));
  const stoppedBy = async (signal) => {
    const before = steps();
    await using run = background(command, options);
    await until(() => steps() > before + 3);
    await run.stop(signal);
    return run;
  };
  await stoppedBy("SIGKILL");
  const interrupted = await stoppedBy("SIGINT");
  const [{ solutions: [{ low, high, nodes }] }] = jsonLines(interrupted.stdout.text);
  assert(low <= hard.value && hard.value <= high && nodes > 0);
  assert.equal((await interrupted.child.status).code, 130);
  const { json: [{ positions, solutions: [solution] }] } = await mangala(command, options);
  assert.deepEqual([positions, pick(solution)], [1, solved(hard)]);
});

Deno.test("a plain solve keeps its work after half a minute, says so, and goes on from there", async () => {
  using folder = tempFolder();
  const command = `solve ${hard.position} ${easy.position} --moves ${SMALL} --json`, cwd = folder.root;
  const first = await outcome(spawn(`${command} --time 30050`, { cwd, preload: jumpingClock(30_000) }));
  const [stopped, other] = first.json;
  assert.match(first.stderr, /^Keeping this proof's work in runs.proof-mangala-/);
  assert.deepEqual([Object.keys(stopped.moves).length < 2, stopped.nodes > 0, pick(other)], [true, true, solved(easy)]);

  const second = await mangala(command, { cwd });
  assert(second.stderr.startsWith(`Going on from ${stopped.folder}.`), second.stderr);
  assert.deepEqual(second.json.map(pick), [hard, easy].map(solved));
  assert.equal(readdirSync(folder.path("runs")).filter((name) => name.startsWith("proof")).length, 1);
});

Deno.test("a plain solve finishes its proof even where it cannot keep it", async () => {
  using folder = tempFolder();
  folder.write("runs", "a file");
  const options = { cwd: folder.root, preload: jumpingClock(30_000) };
  const { code, json: [solution], stderr } = await outcome(spawn(`solve ${hard.position} ${SMALL} --json`, options));
  assert.match(stderr, /^warning: this proof's work is not kept: /);
  assert.deepEqual([code, solution.value, solution.exact, solution.folder], [0, hard.value, true, undefined]);
});

Deno.test("Ctrl-C prints the bounds of a plain solve, which has kept nothing yet", async () => {
  using folder = tempFolder();
  await using run = background(`solve ${easy.position} start ${easy.position} --table 8 --no-book`, {
    cwd: folder.root,
  });
  await until(() => run.stdout.text.includes("(proven)"));
  await run.stop("SIGINT");
  assert.deepEqual([(await run.child.status).code, readdirSync(folder.root)], [130, []]);
  assert.match(run.stdout.text, /not proven yet: from \S+ to \S+ for P1.*\nSearch .*\n$/);
});
