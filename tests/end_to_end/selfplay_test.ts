import assert from "node:assert/strict";
import { pairedMatch } from "../../analysis/ratings/match.ts";
import { parseGames, parsePosition } from "../../engine/mod.ts";
import { positionKey } from "../../engine/notation/position.ts";
import { rateGames, readGames, runCorpus, runMatch, runTournament } from "../../pipelines/mod.ts";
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
const movesIn = (folder, run) => csvRecords(folder.read(`${run}/games.csv`)).map((row) => row.moves);

Deno.test("a match plays each opening from both sides, and its files agree with its summary", async () => {
  using folder = tempFolder();
  const { stderr, json: [result] } = await mangala("selfplay --games 39 --p1 medium --p2 easy --json", {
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

Deno.test("one opening gives no interval or verdict, in a match, a tournament or its games", async () => {
  using folder = tempFolder();
  const players = ["medium:depth=2", "medium:depth=4"], options = { position: "0 7", threads: 1, out: false };
  const test = await runMatch(...players, { ...options, sprt: { elo0: 0, elo1: 5 } });
  assert.deepEqual([test.games, test.sprt.decision], [2, null]);
  const match = await runMatch(...players, { ...options, games: 40, out: folder.path("match") });
  const figures = ["games", "openings", "eloError", "eloLow", "eloHigh", "los", "marginError"].map((name) =>
    match[name]
  );
  assert.deepEqual(figures, [40, 1, null, null, null, null, null]);
  const games = parseGames(folder.read("match/games.mpgn"));
  assert.deepEqual([pairedMatch(games).openings, pairedMatch(games).los], [1, null]);
  const ratings = [
    await runTournament(players, { ...options, games: 40 }),
    await rateGames(games),
    await rateGames(folder.path("match/games.csv")),
  ];
  for (const { players } of ratings) {
    assert.deepEqual(players.map((one) => [one.games, one.eloError]), [[40, null], [40, null]]);
  }
});

Deno.test("a corpus with no slips is rated by its openings too", async () => {
  using folder = tempFolder();
  for (const opening of [0, 3]) {
    const options = { games: 60, players: ["easy", "greedy"], label: "greedy", opening, threads: 1 };
    const { players } = await rateGames(await runCorpus({ ...options, out: folder.path(`${opening}`) }));
    assert.deepEqual(players.map(({ eloError }) => eloError === null), Array(2).fill(opening === 0));
  }
});

Deno.test("--opening gives distinct openings after the position, and an SPRT ends when they run out", async () => {
  const begun = [], onGame = ({ moves, tags }) => begun.push(moves.slice(0, tags.GivenMoves).join(" "));
  const options = { position: "0 7", threads: 1, out: false };
  const match = await runMatch("easy", "greedy", { ...options, opening: 3, games: 60, onGame });
  assert(match.openings === 30 && match.eloError > 0 && new Set(begun).size === 30);
  assert(begun.every((line) => /^0 7( \d+){3}$/.test(line)));
  const { stdout } = await mangala(["selfplay", ..."--p1 easy --p2 greedy --opening 1 --sprt=0,5 --no-out".split(" ")]);
  assert.match(stdout, /12 games.* from 6 openings[^]*undecided[^]*openings ran out/);
});

Deno.test("a match that is shown again keeps its time, and a longer one adds to it", async () => {
  using folder = tempFolder();
  const play = async (games) => (await runMatch("easy", "greedy", { games, threads: 1, out: folder.root })).seconds;
  const first = await play(20);
  assert.deepEqual([await play(20), JSON.parse(folder.read("summary.json")).seconds], [first, first]);
  assert.equal(await play(10), null);
  assert(await play(22) > first);
  // As after a kill, nothing says how long the stored games took.
  Deno.removeSync(folder.path("summary.json"));
  assert.equal(await play(24), null);
});

Deno.test("a match's and a corpus's tables of games read back under their own rules and start", async () => {
  using folder = tempFolder();
  const rules = "mangala-last-mover", options = { rules, games: 6, threads: 1 };
  await runMatch("easy", "greedy", { ...options, out: folder.path("match") });
  await runCorpus({ ...options, label: "greedy", format: "csv", out: folder.path("corpus") });
  for (const table of ["match/games.csv", "corpus/games-00000.csv"]) {
    const games = await Array.fromAsync(readGames(folder.write("copy.csv", folder.read(table)), { stones: 6 }));
    assert.deepEqual(games.map(({ start }) => [start.rules, start.stonesInPlay]), Array(6).fill([rules, 48]));
  }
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

Deno.test("with no folder, Ctrl-C promises no resuming", { ignore: Deno.build.os === "windows" }, async () => {
  using folder = tempFolder();
  folder.write("bot.js", `export default (state) => (console.log("moved"), state.legal[0]);`);
  await using match = background("selfplay --engine name=a,module=bot.js --p1 a --p2 easy --games 100000 --no-out", {
    cwd: folder.root,
  });
  await until(() => match.stderr.text.includes("moved"));
  await match.stop("SIGINT");
  assert.match(match.stderr.text, /^Stopped\.$/m);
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
