import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { parseGames, replay, winnerOf } from "../../engine/mod.ts";
import {
  assertRefused,
  background,
  commandLine,
  csvRecords,
  isRunning,
  mangala,
  mangalaJson,
  mockCommand,
  quoted,
  tempFolder,
  until,
} from "../helpers.ts";

const say = async (input, args = "mui --table 12") => (await mangala(args, { input })).stdout;
const mock = (habit, pids, more = "") => ["--engine", `name=bot,cmd=${quoted(mockCommand(habit, pids.root))}${more}`];
const pidsIn = (folder) => [...Deno.readDirSync(folder.root)].map(({ name }) => Number(name));

async function assertAllEnded(pids) {
  if (Deno.build.os !== "windows") await until(() => !pidsIn(pids).some(isRunning), "the engines to end");
}

Deno.test("the engine greets in either dialect, and searches with a line for each depth", async () => {
  assert.match(
    await say("uci\n", "--uci --table 8"),
    /^id name mangala.*\nid author.*\noption name Level type combo default expert var easy var medium var hard var expert\n[^]*uciok\n$/,
  );
  const output = await say(
    "mui\nisready\nsetoption name Book value false\nposition startpos moves 4 11\neval\ngo depth 4\n",
    "--mui --table 8",
  );
  assert.match(
    output,
    /muiok\nreadyok\neval [-+]\d+\.\d\d\n(info depth \d score cp -?\d+ nodes \d+ time \d+ pv( \d+)+\n){4}bestmove \d\n$/,
  );
});

Deno.test("every go ends in a bestmove", async () => {
  const limits = [
    "depth 0",
    "movetime 0",
    "nodes 0",
    "wtime 0 btime -5",
    "depth",
    "fast depth 1",
    "wtime 300 btime 300 winc 10 binc 10",
    "infinite",
  ];
  const output = await say(
    `setoption name Book value false\n${limits.map((limit) => `go ${limit} movetime 50\n`).join("")}`,
  );
  assert.equal(output.match(/^bestmove [0-5]$/gm).length, limits.length);
  assert.equal(await say("position fen 0,0,0,0,0,0/24/0,0,0,0,0,0/24/1\ngo\n"), "bestmove none\n");
});

Deno.test("after a rejected position, nothing is answered for the one before it", async () => {
  const output = await say(
    "position startpos moves 4\nposition startpos moves 4 4\ngo\neval\nmuinewgame\ngo depth 1\n",
  );
  const none = "info string there is no position, since the last one was rejected";
  assert.deepEqual(output.split("\n").slice(0, 4), [
    "info string illegal move 4 at move 2",
    none,
    "bestmove none",
    none,
  ]);
  assert.match(output, /bestmove 4\n$/);
});

Deno.test("a new game forgets the last one's proofs", async () => {
  // The first search waits for the tablebase, so that the others all have the same.
  const go = "position fen 2,2,3,2,2,2/11/2,2,2,3,2,2/11/1\ngo movetime 60000\n";
  const output = await say(`go depth 1\nmuinewgame\n${go}${go}muinewgame\n${go}`);
  const [, first, again, afresh] = [...output.matchAll(/nodes (\d+).*\nbestmove/g)].map((found) => Number(found[1]));
  assert(again < first / 2, output);
  assert.equal(afresh, first);
});

Deno.test("other mistakes are named, and change nothing", async () => {
  const lines = [
    "position startpos moves 4 4",
    "position fen 9",
    "position fen 1,6,1,1,2,0/13/0,1,2,2,1,1/17/1",
    "dance",
    "setoption name Hash value 0",
    "setoption name Mood value x",
  ];
  const output = await say(`${lines.join("\r\n")}\r\ngo nodes 50000\n`);
  assert.match(
    output,
    /^info string illegal move 4 at move 2.*\ninfo string position "9".*\ninfo string unknown command "dance"\ninfo string Hash must.*\ninfo string unknown option "Mood"\n/,
  );
  assert.match(output, /score cp 200 .*\nbestmove [12]\n$/);
});

Deno.test("Level and Rules take effect", async () => {
  assert.match(await say("setoption name Level value easy\ngo\n"), /^info depth 1 .*\ninfo depth 2 .*\nbestmove/);
  assert.match(
    await say("setoption name Rules value kalah\nposition fen 2,2,2,2,2,2/0/2,2,2,2,2,2/0/1\ngo nodes 500000\n"),
    /cp 600 .*\nbestmove 4\n$/,
  );
});

Deno.test("isready and stop are heard during a search, which starts before the tablebase is built", async () => {
  using cache = tempFolder();
  await using engine = background("mui --table 24", { env: { MANGALA_CACHE: cache.root } });
  await engine.send("setoption name Book value false\ngo infinite\n");
  await until(() => engine.stdout.text.includes("info depth 3"));
  await engine.send("isready\n");
  await until(() => engine.stdout.text.includes("readyok"));
  assert.doesNotMatch(engine.stdout.text, /bestmove/);
  await engine.send("stop\nquit\n");
  assert.equal((await engine.child.status).code, 0);
  await engine.stdout.ended;
  assert.match(engine.stdout.text, /bestmove [0-5]\n$/);
  assert.throws(() => Deno.statSync(cache.path("tablebase-v2/mangala-24.slice")));
});

Deno.test("the arena drives an engine that knows only MUI 1.0, on a clock too, and logs the dialogue", async () => {
  using folder = tempFolder(), pids = tempFolder();
  const args = [
    "selfplay",
    ..."--p1 bot --p2 easy --games 6 --tc 60+1 --log --out run".split(" "),
    ...mock("sound", pids),
  ];
  const [{ games, forfeits }] = await mangalaJson(args, { cwd: folder.root });
  assert.deepEqual([games, forfeits, parseGames(folder.read("run/games.mpgn"))[0].tags.TimeControl], [6, [], "60+1"]);
  assert.match(
    folder.read("run/dialogue.log"),
    /bot > position startpos moves( \d+)+\nbot > go movetime \d+\n(bot < info.*\n)+bot < bestmove/,
  );
  await assertAllEnded(pids);
});

Deno.test("an engine that knows more gets its options, rules and clocks", async () => {
  using folder = tempFolder();
  const engine = `name=us,cmd=${quoted([...commandLine("mui"), "mui", "--table", "8"])},option.Level=easy`;
  const args = [
    "selfplay",
    "--engine",
    engine,
    ..."--p1 us:nodes=99 --p2 random --games 2 --rules kalah --tc 60 --log l.txt".split(" "),
  ];
  assert.deepEqual((await mangalaJson(args, { cwd: folder.root }))[0].forfeits, []);
  assert.match(
    folder.read("l.txt"),
    /name Rules value kalah\n.*name Level value easy\n[^]*go nodes 99 wtime \d+ btime \d+ winc 0 binc 0/,
  );
});

for (
  const [habit, limit, cause] of [
    ["crash", "", /crashed \(exit code 1\): error: Uncaught .*Error: boom$/],
    ["illegal", "", /played the illegal move "6"/],
    ["flood", "", /flooded its output/],
    ["hang", ":nodes=10", /hung: no bestmove within 1500 ms/],
    ["hang", " --tc 1.5", /lost on time/],
  ]
) {
  Deno.test(`an engine forfeits, and is restarted: ${habit}${limit}`, async () => {
    using folder = tempFolder(), pids = tempFolder();
    const args = [
      ...`selfplay --games 2 --p2 random --out run --p1 bot${limit}`.split(" "),
      ...mock(habit, pids, habit === "hang" ? ",timeout=1500" : ""),
    ];
    const [{ losses, forfeits }] = await mangalaJson(args, { cwd: folder.root });
    const games = parseGames(folder.read("run/games.mpgn"));
    assert.deepEqual([losses, forfeits[0].games, games.map((game) => winnerOf(game)), pidsIn(pids).length], [2, 2, [
      2,
      1,
    ], 3]);
    for (const text of [forfeits[0].cause, games[1].tags.Termination]) assert.match(text, cause);
    await assertAllEnded(pids);
  });
}

Deno.test("Ctrl-C ends a hung engine too, and costs it no game", { ignore: Deno.build.os === "windows" }, async () => {
  using folder = tempFolder(), pids = tempFolder();
  await using run = background([
    "selfplay",
    ..."--p1 bot --p2 random --threads 1 --json".split(" "),
    ...mock("hang", pids),
  ], { cwd: folder.root });
  await until(() => pidsIn(pids).length === 2);
  await run.stop("SIGINT");
  assert.equal(JSON.parse(run.stdout.text).games, 0);
  await assertAllEnded(pids);
});

Deno.test("an engine that cannot start, or cannot play the rules, fails the run before any game", async () => {
  using folder = tempFolder(), pids = tempFolder();
  const match = ["selfplay", "--p1", "bot", "--p2", "easy"];
  const options = { cwd: folder.root };
  await assertRefused(
    [...match, "--engine", "name=bot,cmd=./nothing; echo hi"],
    /engine bot .* could not be started/,
    options,
  );
  await assertRefused([...match, ...mock("stillborn", pids)], /crashed \(exit code 3\)/, options);
  await assertRefused([...match, "--rules", "kalah", ...mock("sound", pids)], /has no Rules option/, options);
  await assertRefused([...match, "--engine", "name=bot"], /needs name=NAME,cmd=COMMAND/, options);
  assert.deepEqual([...Deno.readDirSync(folder.root)], []);
});

Deno.test("mui --check passes us, and tells an author what departs from the rules", async () => {
  const own = await mangalaJson(["mui", "--check", quoted([...commandLine("mui"), "mui", "--table", "8"])]);
  // A busy machine may make it late, but nothing else may go wrong.
  assert.deepEqual(own.filter(({ problem, required }) => problem && (required || !problem.startsWith("hung"))), []);
  const { code, stdout } = await mangala(["mui", "--check", quoted(mockCommand("kalah"))]);
  assert.match(
    stdout,
    /FAILS its moves are legal .*: after moves \d+ \(last: P1 sows[^]*lacks \(optional\) position fen/,
  );
  assert.equal(code, 1);
});

Deno.test("mui --check asks only for what the arena needs, and a book does not stand in for clocks or stop", async () => {
  using folder = tempFolder();
  const lacking = async (habit) =>
    (await mangalaJson(["mui", "--check", quoted(mockCommand(habit))])).filter(({ problem }) => problem)
      .map(({ check }) => check).join("; ");
  const [bare, booked] = await Promise.all([lacking("bare"), lacking("booked")]);
  assert.match(bare, /id name.*uciok.*info line.*bestmove none.*eval/);
  assert.match(booked, /go with clocks keeps within them; stop ends go infinite$/);
  const match = [..."selfplay --p1 bot --p2 easy --games 2 --no-out".split(" "), ...mock("bare", folder)];
  assert.deepEqual((await mangalaJson(match))[0].forfeits, []);
});

Deno.test("an engine runs in its dir, is told to quit, and has its stderr logged and its info recorded", async () => {
  using folder = tempFolder(), home = tempFolder(), pids = tempFolder();
  const { json: [{ nodesPerSecond }], stderr } = await mangala([
    ..."selfplay --p1 bot --p2 easy --games 2 --log --out run --json".split(" "),
    ...mock("saves", pids, `,dir=${home.root},option.Hash=65`),
  ], { cwd: folder.root });
  assert.match(stderr, /bot's option Hash must be a whole number from 1 to 64, so it may ignore "65"/);
  assert.match(folder.read("run/dialogue.log"), /^bot ! thinking aloud$/m);

  const games = parseGames(folder.read("run/games.mpgn"));
  const comments = games.flatMap((game, seat) =>
    replay(game).flatMap(({ player }, ply) => ply >= 6 && player === seat + 1 ? [game.comments[ply + 1]] : [])
  );
  for (const comment of comments) assert.match(comment, /^~-1\.5\/3 \d\.\d{3}s$/);
  const [first, second] = csvRecords(folder.read("run/games.csv"));
  assert(nodesPerSecond[0] > 0 && Number(first.nodes1) + Number(second.nodes2) === 7 * comments.length);
  assert.deepEqual(pidsIn(pids).map((pid) => Number(home.read(`saved-${pid}`))).sort(), [0, comments.length]);
});

Deno.test("Ctrl-C lets an engine quit, even while our own player is deep in a search", {
  ignore: Deno.build.os === "windows",
}, async () => {
  using folder = tempFolder(), pids = tempFolder();
  const args = "selfplay --p1 bot --p2 medium:time=600000 --threads 1 --position start".split(" ");
  await using run = background([...args, ...mock("saves", pids)], { cwd: folder.root });
  await until(() => pidsIn(pids).length === 2);
  await sleep(1000);
  await run.stop("SIGINT");
  for (const pid of pidsIn(pids)) assert.match(folder.read(`saved-${pid}`), /^\d$/);
});

Deno.test("an engine that will not quit is killed", async () => {
  using pids = tempFolder();
  await mangalaJson([..."selfplay --p1 bot --p2 easy --games 2 --no-out".split(" "), ...mock("stubborn", pids)]);
  await assertAllEnded(pids);
});

Deno.test("a move that overruns its time is reported, in a match, a corpus and an analysis", async () => {
  using folder = tempFolder(), pids = tempFolder();
  folder.write("lines.txt", "1\n2\n3\n");
  const calls = [
    "selfplay --p1 bot --p2 random --games 2 --movetime 20",
    "corpus --players bot:time=20 --label easy --games 1",
    "analyze --player bot:time=20 --file lines.txt",
  ];
  for (const call of calls) {
    const { code, stderr } = await mangala([...call.split(" "), "--threads", "1", ...mock("slow", pids)], {
      cwd: folder.root,
    });
    const [, longest] = /overran its time limit of 20 ms on \d+ moves?, and took up to ([\d,]+) ms/.exec(stderr) ?? [];
    assert(code === 0 && longest?.replace(",", "") >= 400, stderr);
  }
});

Deno.test("tc= gives one engine its own clock, and MUI 1.0 is refused an opening that it cannot set", async () => {
  using folder = tempFolder(), pids = tempFolder();
  const options = { cwd: folder.root };
  const match = "selfplay --p1 bot --p2 easy --games 2".split(" ");
  await mangalaJson([...match, "--out", "run", ...mock("saves", pids, ",tc=60+1"), "--tc", "90", "--log"], options);
  const clocks = parseGames(folder.read("run/games.mpgn")).map(({ tags }) => [tags.TimeControl1, tags.TimeControl2]);
  assert.deepEqual(clocks, [["60+1", "90+0"], ["90+0", "60+1"]]);
  assert.match(
    folder.read("run/dialogue.log"),
    /go wtime 60000 btime \d{5} winc 1000 binc 0[^]*btime 60000 winc 0 binc 1000/,
  );
  await assertRefused(
    [...match, "--out", "run", ...mock("saves", pids, ",tc=30"), "--tc", "90"],
    /other names, options or clocks/,
    options,
  );

  await mangalaJson([...match, "--position", "4 11", ...mock("sound", pids)], options);
  const position = ["--position", "1,6,1,1,2,0/13/0,1,2,2,1,1/17/1"];
  await assertRefused([...match, ...position, ...mock("sound", pids)], /does not follow "position fen"/, options);
});

Deno.test("a tournament gives every pairing the same openings, and elo finds its ratings again", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  const lines = await mangalaJson("tournament random easy medium --games 40 --anchor easy@1500 --out all", options);
  assert.deepEqual(lines.map(({ name, games }) => [name, games]), [["medium", 80], ["easy", 80], ["random", 80]]);
  const rows = csvRecords(folder.read("all/games.csv"));
  assert.deepEqual([new Set(rows.map(({ opening }) => opening)).size, lines[1].elo], [20, 1500]);
  const again = await mangalaJson("elo all --anchor EASY@1500", options);
  assert.deepEqual(
    again.map(({ elo, eloError }) => [elo, eloError]),
    lines.map(({ elo, eloError }) => [elo, eloError]),
  );
  const { stdout } = await mangala("tournament easy random greedy --gauntlet --games 4", options);
  assert.match(stdout, /Points against +1 +2 +3\n[^]*random .* - +-/);
  await assertRefused("tournament easy EASY", /entered twice/, options);
});
