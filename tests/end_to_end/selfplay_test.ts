import assert from "node:assert/strict";
import { parsePosition } from "../../engine/mod.ts";
import { positionKey } from "../../engine/notation/position.ts";
import { runMatch } from "../../pipelines/mod.ts";
import {
  assertRefused,
  background,
  commandLine,
  csvRecords,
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

Deno.test("a match plays each opening from both sides, and its files agree with its summary", async () => {
  using folder = tempFolder();
  const { stderr, json: [result] } = await mangala("selfplay --games 39 --p1 medium --p2 easy --threads 1 --json", {
    cwd: folder.root,
  });
  assert.match(stderr, /rounded up to 40.\nResults: runs.selfplay-medium-vs-easy-/);
  const rows = csvRecords(folder.read(`${result.out}/games.csv`));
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

Deno.test("after Ctrl-C and kill -9, a run resumes to the games of an unbroken one", { ignore: !unix }, async () => {
  using folder = tempFolder();
  const match = "selfplay --p1 medium:depth=5 --p2 easy --threads 1";
  const options = { cwd: folder.root };
  const journal = folder.path("broken/journal.jsonl");
  for (const signal of ["SIGINT", "SIGKILL"]) {
    const before = linesIn(journal);
    const child = spawn(`${match} --games 1000000 --out broken --json`, options);
    await until(() => linesIn(journal) > before + 5);
    if (signal === "SIGINT") {
      // Paused, it adds no games while the other starts.
      child.kill("SIGSTOP");
      await assertRefused(`${match} --out broken`, /another run is using/, options).finally(() =>
        child.kill("SIGCONT")
      );
    }
    child.kill(signal);
    const stopped = await outcome(child);
    if (signal === "SIGINT") assert(stopped.code === 130 && stopped.json[0].interrupted && stopped.json[0].games > 0);
  }
  const games = 2 * linesIn(journal) + 20;
  assert.match((await mangala(`${match} --games ${games} --out broken`, options)).stderr, /Resumed after/);
  const whole = (more) => runMatch("medium:depth=5", "easy", { games, threads: 1, out: folder.path("whole"), ...more });
  await whole();
  assert.equal(untimed(folder.read("broken/games.mpgn")), untimed(folder.read("whole/games.mpgn")));
  assert.equal([...Deno.readDirSync(folder.path("broken"))].length, 5);
  assert.match((await mangala(`${match} --games ${games} --out whole`, options)).stderr, /only being shown again/);
  await assert.rejects(whole({ seed: 5 }), /different run \(its seed is 1, not 5\)/);
});

Deno.test("a full disk ends in one line, and the run resumes once there is room", { ignore: !unix }, async () => {
  using folder = tempFolder();
  const match = "selfplay --games 400 --p1 easy --p2 random --threads 1 --out run";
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
  const { games, resumedGames } = await runMatch("easy", "random", { games: 400, threads: 1, out: folder.path("run") });
  assert(games === 400 && resumedGames > 0);
});

Deno.test("a perfect score prints a bound, and an SPRT says when its openings ran out", async () => {
  const match = "selfplay --p1 hard:depth=6 --p2 random --table 12 --opening 1 --sprt=0,5 --threads 1 --no-out";
  const { stdout } = await mangala(match);
  assert.match(stdout, /12 games.* from 6 openings[^]*Elo +at least \+\d+.*\nSPRT +undecided[^]*openings ran out/);
  assert.doesNotMatch(stdout, /NaN|Infinity|± 0\.0+ /);
});

Deno.test("a gauntlet's cross table leaves out those who did not meet", async () => {
  using folder = tempFolder();
  const { stdout } = await mangala("tournament easy random greedy --gauntlet --games 4", { cwd: folder.root });
  assert.match(stdout, /Points against +1 +2 +3\n[^]*random .* - +-/);
});

Deno.test("a flag or a key that is given twice is refused, unless it takes a list", async () => {
  await assertRefused("elo - --anchor a --anchor b", /--anchor "a" and --anchor "b" cannot both be given/);
  await assertRefused("book stats - --player a --player b", /--player "a" and --player "b"/);
  await assertRefused("solve --book own.book --no-book", /--book "own.book" and --no-book/);
  await assertRefused("selfplay --engine name=a,cmd=x,option.K=1,option.K=2", /"option.K" set twice/);
  using folder = tempFolder();
  const [{ settings }] = await mangalaJson("corpus --games 1 --label greedy --players easy --players random", {
    cwd: folder.root,
  });
  assert.deepEqual(settings.players, ["easy", "random"]);
});

Deno.test("with no folder, Ctrl-C promises no resuming", { ignore: !unix }, async () => {
  using folder = tempFolder();
  folder.write("bot.js", `export default (state) => (console.log("moved"), state.legal[0]);`);
  const command = "selfplay --engine name=a,module=bot.js --p1 a --p2 easy --games 100000 --threads 1 --no-out";
  await using match = background(command, { cwd: folder.root });
  await until(() => match.stderr.text.includes("moved"));
  await match.stop("SIGINT");
  assert.match(match.stderr.text, /^Stopped\.$/m);
});

Deno.test("a wrong call gets one line and exit code 2, before any work", async () => {
  using folder = tempFolder();
  const calls = [
    ["selfplay --p1 genius", /unknown player "genius"/],
    ["selfplay --games 0", /--games must be a whole number/],
    ["selfplay --sprt=5,0", /ELO0 below ELO1/],
    ["selfplay --rules oware", /unknown rules/],
    ["selfplay --gmes 4", /unknown option '--gmes'/],

    ["elo --pairs 1,2,3", /takes the numbers A,B,C,D,E/],
    ["analyze -4,4,4,4,4,4/0/4,4,4,4,4,4/0/1", /-4/],
    ["perft 99", /from 0 to 20/],
  ];
  for (const [args, pattern] of calls) await assertRefused(args, pattern, { cwd: folder.root });
  assert.deepEqual([...Deno.readDirSync(folder.root)], []);
});
