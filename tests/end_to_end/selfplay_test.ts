import assert from "node:assert/strict";
import { parse } from "csv-parse/sync";
import { parsePosition } from "../../engine/mod.ts";
import { positionKey } from "../../engine/notation/position.ts";
import {
  assertRefused,
  commandLine,
  linesIn,
  mangala,
  mangalaJson,
  outcome,
  PIPES,
  spawn,
  tempFolder,
  until,
  untimed,
} from "../helpers.ts";

const unix = Deno.build.os !== "windows";
const movesIn = (folder, run) => parse(folder.read(`${run}/games.csv`), { columns: true }).map((row) => row.moves);

Deno.test("a match plays each opening from both sides, and its files agree with its summary", async () => {
  using folder = tempFolder();
  const { stderr, json: [result] } = await mangala("selfplay --games 39 --p1 medium --p2 easy --json", {
    cwd: folder.root,
  });
  assert.match(stderr, /rounded up to 40.\nResults: runs.selfplay-medium-vs-easy-/);
  const rows = parse(folder.read(`${result.out}/games.csv`), { columns: true });
  assert.equal(rows.filter((row) => row[`player${row.winner}`] === "medium").length, result.wins);
  assert.deepEqual([rows.length, result.wins + result.draws + result.losses, result.distinctGames], [40, 40, 40]);
  assert(result.elo > 100 && result.los > 0.99);
  rows.forEach((row, i) => {
    assert.deepEqual([row.opening, row.player1], [rows[i ^ 1].opening, rows[i ^ 1].player2]);
    assert.deepEqual(parsePosition(row.moves).score, [Number(row.score1), Number(row.score2)]);
  });
  assert.equal(new Set(rows.map((row) => positionKey(parsePosition(row.opening)))).size, 20);
  const { settings, version } = JSON.parse(folder.read(`${result.out}/summary.json`));
  assert.deepEqual([settings.seed, settings.p1, typeof version], [1, "medium", "string"]);
  assert.equal(folder.read("runs/.gitignore"), "*\n");
});

Deno.test("node-limited games are the same on any number of threads, and differ with the seed", async () => {
  using folder = tempFolder();
  const match = "selfplay --games 12 --p1 expert:nodes=2000 --p2 hard:depth=3 --table 12";
  for (const rest of ["--threads 1 --out a", "--threads 3 --out b", "--seed 2 --out c"]) {
    await mangalaJson(`${match} ${rest}`, { cwd: folder.root });
  }
  assert.deepEqual(movesIn(folder, "a"), movesIn(folder, "b"));
  assert.notDeepEqual(movesIn(folder, "a"), movesIn(folder, "c"));
});

Deno.test("after Ctrl-C and kill -9, a run resumes to the games of an unbroken one", { ignore: !unix }, async () => {
  using folder = tempFolder();
  const match = "selfplay --p1 medium:depth=7 --p2 easy";
  const options = { cwd: folder.root };
  const journal = folder.path("broken/journal.jsonl");
  for (const signal of ["SIGINT", "SIGKILL"]) {
    const before = linesIn(journal);
    const child = spawn(`${match} --games 1000000 --out broken --json`, options);
    await until(() => linesIn(journal) > before + 5);
    if (signal === "SIGINT") await assertRefused(`${match} --out broken`, /another run is using/, options);
    child.kill(signal);
    const stopped = await outcome(child);
    if (signal === "SIGINT") assert(stopped.code === 130 && stopped.json[0].interrupted && stopped.json[0].games > 0);
  }
  const games = 2 * linesIn(journal) + 20;
  assert.match((await mangala(`${match} --games ${games} --out broken`, options)).stderr, /Resumed after/);
  await mangalaJson(`${match} --games ${games} --out whole`, options);
  assert.equal(untimed(folder.read("broken/games.mpgn")), untimed(folder.read("whole/games.mpgn")));
  assert.equal([...Deno.readDirSync(folder.path("broken"))].length, 4);
  assert.match((await mangala(`${match} --games ${games} --out whole`, options)).stderr, /only being shown again/);
  await assertRefused(`${match} --seed 5 --out whole`, /different run \(its seed is 1, not 5\)/, options);
});

Deno.test("a full disk ends in one line, and the run resumes once there is room", { ignore: !unix }, async () => {
  using folder = tempFolder();
  const match = "selfplay --games 400 --p1 easy --p2 random --out run";
  const args = [
    "-c",
    // The limit would cut coverage files short too.
    `trap '' XFSZ; ulimit -f 16; unset DENO_COVERAGE_DIR; exec "$@"`,
    "sh",
    ...commandLine("selfplay").toSpliced(2, 0, "--no-code-cache"),
    ...match.split(" "),
  ];
  const full = await outcome(new Deno.Command("sh", { args, cwd: folder.root, ...PIPES }).spawn());
  assert.match(full.stderr, /^error: cannot write run.journal.jsonl: .*Finished work is kept.*\n$/);
  assert.equal(full.code, 1);
  const [{ games, resumedGames }] = await mangalaJson(match, { cwd: folder.root });
  assert(games === 400 && resumedGames > 0);
});

Deno.test("an SPRT stops when it decides, and a perfect score prints a bound", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  const [{ sprt, games }] = await mangalaJson("selfplay --p1 medium --p2 random --sprt=0,5", options);
  assert(sprt.decision === "H1" && sprt.llr < sprt.llrBound + 0.1 && games > 200);
  const { stdout } = await mangala("selfplay --p1 hard:depth=8 --p2 random --table 12 --sprt=0,5 --games 12", options);
  assert.match(stdout, /Elo +at least \+\d+.*\nSPRT +undecided/);
  assert.doesNotMatch(stdout, /NaN|Infinity|± 0\.0+ /);
});

Deno.test("repeated games get a warning", async () => {
  using folder = tempFolder();
  const { stderr } = await mangala("selfplay --p1 hard:depth=3 --p2 hard:depth=3 --table 0 --games 40", {
    cwd: folder.root,
  });
  assert.match(stderr, /only \d+ of 40 games are distinct/);
});

Deno.test("a wrong call gets one line and exit code 2, before any work", async () => {
  using folder = tempFolder();
  folder.write("file", "");
  const calls = [
    ["selfplay --p1 genius", /unknown player "genius"/],
    ["selfplay --p2 easy:speed=3", /no setting "speed"/],
    ["selfplay --games 0", /--games must be a whole number/],
    ["selfplay --sprt=5,0", /ELO0 below ELO1/],
    ["selfplay --rules oware", /unknown rules/],
    ["selfplay --gmes 4", /unknown option '--gmes'/],
    ["selfplay --out file/run", /cannot write to file.run/],
    ["selfplay --table 27", /--table must be a whole number from 0 to 26/],
    ["elo --pairs 1,2,3", /takes the numbers A,B,C,D,E/],
    ["analyze 4,4,4,4,4,-4/0/4,4,4,4,4,4/0/1", /slot 5/],
    ["analyze -4,4,4,4,4,4/0/4,4,4,4,4,4/0/1", /-4/],
    ["solve start 9", /pit 9 is not a legal move/],
    ["solve --file missing.txt", /cannot read missing.txt: no such file|cannot find/],
    ["perft 99", /from 0 to 20/],
  ];
  for (const [args, pattern] of calls) await assertRefused(args, pattern, { cwd: folder.root });
  assert.deepEqual([...Deno.readDirSync(folder.root)].map(({ name }) => name), ["file"]);
});
