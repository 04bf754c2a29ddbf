import assert from "node:assert/strict";
import { QUEUED_KINDS } from "../../pipelines/batch/worker.ts";
import { refusalOf } from "../../pipelines/jobs/queue/queue_worker.ts";
import { buildOf } from "../../pipelines/jobs/queue/registry.ts";
import {
  background,
  freePort,
  hardCase,
  linesIn,
  mangala,
  mangalaJson,
  mockCommand,
  quoted,
  ROOT,
  tempFolder,
  until,
  untimed,
} from "../helpers.ts";
import { PASSWORD, startRedis, test, urlOf } from "./redis.ts";

test("a killed worker, a Redis that forgets and a killed coordinator change no game", async () => {
  using folder = tempFolder();
  const port = freePort();
  const options = { cwd: folder.root };
  const match = "selfplay --games 120 --p1 medium:depth=12 --p2 expert:nodes=300 --table 12";
  const queued = `${match} --queue ${urlOf(port)} --out far --json`;
  const done = () => linesIn(folder.path("far/journal.jsonl")) - 1;
  await using redis = await startRedis(port);
  await using first = background(queued, options);
  await until(() => first.stderr.text.includes("No worker is serving this run"));
  await using doomed = background(`worker --threads 1 --queue ${urlOf(port)}`);
  await using survivor = background(`worker --threads 1 --queue ${urlOf(port)}`);
  await until(() => done() >= 6 && doomed.stderr.text.includes("Serving"));
  await doomed.stop();
  await until(() => done() >= 15);
  await redis.stop();
  await until(() => first.stderr.text.includes("lost Redis"));
  await using _again = await startRedis(port);
  await until(() => done() >= 30);
  await first.stop();
  const resumed = await mangala(queued, options);
  assert.deepEqual([resumed.code, resumed.json[0].games, done()], [0, 120, 60], resumed.stderr);

  await mangalaJson(`${match} --out near`, options);
  assert.equal(untimed(folder.read("far/games.mpgn")), untimed(folder.read("near/games.mpgn")));
  const written = [
    first.stderr.text,
    survivor.stderr.text,
    resumed.stderr,
    folder.read("far/summary.json"),
    folder.read("far/journal.jsonl"),
  ];
  assert(written.every((text) => !text.includes(PASSWORD)));
});

test("workers share one proof, and it outlives one that dies", async () => {
  using folder = tempFolder();
  const port = freePort(), hard = hardCase();
  await using _redis = await startRedis(port);
  const command = `solve ${hard.position} --moves --no-book --table 14 --queue ${urlOf(port)} --json`;
  const [unserved] = await mangalaJson(`${command} --time 10`, { cwd: folder.root });
  assert.deepEqual([unserved.exact, unserved.nodes], [false, 0]);

  await using doomed = background(`worker --threads 1 --queue ${urlOf(port)}`);
  await using run = background(command, { cwd: folder.root });
  await until(() => run.stderr.text.includes("Keeping"));
  const journal = folder.path(`${/runs.[\w-]+/.exec(run.stderr.text)[0]}/journal.jsonl`);
  await until(() => linesIn(journal) > 4);
  await using _late = background(`worker --threads 1 --queue ${urlOf(port)}`);
  await doomed.stop();
  assert.equal((await run.child.status).code, 0);
  await run.stop();
  const { value, exact, moves } = JSON.parse(run.stdout.text);
  assert.deepEqual([value, exact, moves], [hard.value, true, hard.moves]);
});

test("different runs share one Redis, and each matches its local run", async () => {
  using folder = tempFolder();
  const port = freePort(), options = { cwd: folder.root };
  await using _redis = await startRedis(port);
  await using _worker = background(`worker --threads 2 --queue ${urlOf(port)}`);
  const runs = [
    ["corpus --games 120 --table 10".split(" "), "positions-00000.parquet"],
    [["review", `${ROOT}tests/cases/mpgn/concatenated.mpgn`, "--quick", "--table", "10"], "moves.csv"],
    ["solve 4 1,6,1,1,2,0/13/0,1,2,2,1,1/17/1 --moves --table 10".split(" "), "positions-00000.parquet"],
    ["book solve --depth 2 --nodes 1000 --table 10 --hash 1".split(" "), "mangala.book"],
    ["tournament random greedy easy --games 4".split(" "), "games.mpgn"],
  ];
  await Promise.all(runs.map(async ([args, file], i) => {
    await mangalaJson([...args, "--queue", urlOf(port), "--out", `far${i}`], options);
    await mangalaJson([...args, "--out", `near${i}`], options);
    assert.equal(untimed(folder.read(`far${i}/${file}`)), untimed(folder.read(`near${i}/${file}`)));
  }));
});

test("only a worker whose own command line allows an engine starts it, by its own command", async () => {
  using folder = tempFolder();
  using theirs = tempFolder();
  using ours = tempFolder();
  const port = freePort();
  const engine = (
    pids,
  ) => ["--queue", urlOf(port), "--engine", `name=bot,cmd=${quoted(mockCommand("sound", pids.root))}`];
  await using _redis = await startRedis(port);
  await using _plain = background(`worker --threads 1 --queue ${urlOf(port)}`);
  await using run = background([..."selfplay --p1 bot --p2 easy --games 2".split(" "), ...engine(theirs)], {
    cwd: folder.root,
  });
  await until(() => run.stderr.text.includes("turned away: its command line does not allow the engine bot"));
  await using allowed = background(["worker", "--threads", "1", ...engine(ours)]);
  assert.equal((await run.child.status).code, 0);
  await allowed.stop("SIGTERM");
  assert.deepEqual([theirs, ours].map(({ root }) => [...Deno.readDirSync(root)].length > 0), [false, true]);
});

test("a worker loads only the modules and files that its own command line names", async () => {
  using folder = tempFolder(), other = tempFolder();
  const port = freePort();
  const source = (pit) => `Deno.writeTextFileSync("loaded", ""); export default (state) => state.legal.at(${pit});`;
  const flags = `--queue ${urlOf(port)} --engine name=bot,module=bot.ts`;
  const match = "selfplay --p1 bot --p2 hard:depth=2,net=own.net --games 4 --table 8 --grade --openings ends.txt";
  folder.write("bot.ts", source(0));
  folder.write("own.net", Deno.readFileSync(`${ROOT}data/nets/mangala.net`));
  folder.write("ends.txt", "1,6,1,1,2,0/13/0,1,2,2,1,1/17/1\n1,2,1,1,2,3/13/0,1,2,2,1,1/18/2\n");
  await using _redis = await startRedis(port);
  await using run = background(`${match} ${flags} --out far --json`, { cwd: folder.root });
  async function expectRefusal(workerFlags, cwd, reason) {
    await using _worker = background(`worker --threads 1 ${workerFlags}`, { cwd });
    await until(() => run.stderr.text.includes(reason), reason);
  }
  await expectRefusal(`--queue ${urlOf(port)}`, folder.root, "does not allow the engine bot");
  assert.throws(() => folder.read("loaded"));
  other.write("bot.ts", source(-1));
  await expectRefusal(flags, other.root, "its engine bot is not the same module");
  other.write("bot.ts", source(0));
  // The file is there, but a run cannot make a worker read it.
  other.write("own.net", Deno.readFileSync(folder.path("own.net")));
  await expectRefusal(flags, other.root, "no --allow-file on its command line is the same as own.net");
  Deno.renameSync(other.path("own.net"), other.path("copy.net"));
  await using _worker = background(`worker --threads 1 ${flags} --allow-file copy.net`, { cwd: other.root });
  assert.equal((await run.child.status).code, 0, run.stderr.text);
  await mangalaJson(`${match} --engine name=bot,module=bot.ts --out near`, { cwd: folder.root });
  for (const file of ["games.mpgn", "worst-bot.jsonl"]) {
    assert.equal(untimed(folder.read(`far/${file}`)), untimed(folder.read(`near/${file}`)));
  }
});

test("with no Redis, or the wrong password, a run says so and ends", async () => {
  using folder = tempFolder();
  const port = freePort();
  const run = (url) => mangala(`selfplay --p1 easy --p2 easy --queue ${url}`, { cwd: folder.root });
  const absent = await run(urlOf(port));
  assert.match(absent.stderr, /^error: cannot use Redis at 127.0.0.1:\d+: .*ECONNREFUSED/);
  await using _redis = await startRedis(port);
  const wrong = await run(`redis://:not-${PASSWORD}@127.0.0.1:${port}`);
  assert(wrong.code === 1 && wrong.stderr.includes("WRONGPASS") && !wrong.stderr.includes(PASSWORD), wrong.stderr);
});

Deno.test("a worker with another kernel, net, book or version of play is turned away", () => {
  const notice = { kind: "pair", size: { rules: "mangala", table: 4, hash: 1 }, build: buildOf("mangala") };
  const own = { engines: [], threads: 1, kinds: QUEUED_KINDS };
  assert.equal(refusalOf(notice, own), undefined);
  assert.match(refusalOf({ ...notice, kind: "move" }, own), /cannot do jobs of the kind move/);
  for (const part of ["version", "kernel", "net", "book", "version of play"]) {
    assert.match(
      refusalOf({ ...notice, build: { ...notice.build, [part]: "x" } }, own),
      new RegExp(`another ${part} \\(`),
    );
  }
});
