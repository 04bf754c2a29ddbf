// Another program that speaks MUI, as a player.
import assert from "node:assert/strict";
import { parseGames, replay, winnerOf } from "../../../engine/mod.ts";
import { analyzePositions, runCorpus, runMatch } from "../../../pipelines/mod.ts";
import { checkEngine } from "../../../pipelines/players/conformance.ts";
import { commandLine, csvRecords, mockCommand, quoted, tempFolder, withNotes } from "../../helpers.ts";
import { mockEngine } from "./mocks.ts";

const OURS = [...commandLine("mui"), "mui", "--table", "8"];

const play = ({ engine }, { p1 = "bot", ...more } = {}) =>
  runMatch(p1, "random", { engine, games: 2, threads: 1, out: false, ...more });

Deno.test("the arena drives an engine that knows only MUI 1.0, on a clock too, and logs the dialogue", async () => {
  using folder = tempFolder(), bot = mockEngine("sound");
  const { games, forfeits } = await play(bot, { games: 6, tc: "60+1", log: true, out: folder.root });
  assert.deepEqual([games, forfeits, parseGames(folder.read("games.mpgn"))[0].tags.TimeControl], [6, [], "60+1"]);
  const dialogue = folder.read("dialogue.log");
  assert.match(
    dialogue,
    /bot > position startpos moves( \d+)+\nbot > go movetime \d+\n(bot < info.*\n)+bot < bestmove/,
  );
  await bot.allEnded();
});

Deno.test("an engine that knows more gets its options, rules and clocks", async () => {
  using folder = tempFolder();
  const engine = `name=us,cmd=${quoted(OURS)},option.Level=easy`;
  const options = { p1: "us:nodes=99", rules: "kalah", tc: "60", log: folder.path("l.txt") };
  assert.deepEqual((await play({ engine }, options)).forfeits, []);
  assert.match(folder.read("l.txt"), /name Rules value kalah\n.*name Level value easy\n/);
  assert.match(folder.read("l.txt"), /go nodes 99 wtime \d+ btime \d+ winc 0 binc 0/);
});

Deno.test("an engine plays a combination only if it lists it, and gets its own spelling", async () => {
  using folder = tempFolder();
  const script = folder.write(
    "bot.js",
    `for await (const line of (await import("node:readline")).createInterface({ input: process.stdin })) {
      if (line === "mui") console.log("option name Rules type combo default usual var usual var kalah:leave-one=on\\nmuiok");
      if (line === "isready") console.log("readyok");
      if (line.startsWith("go")) console.log("bestmove 0");
    }`,
  );
  const engine = `name=bot,cmd=${Deno.execPath()},arg=run,arg=--no-config,arg=-A,arg=${script}`;
  await play({ engine }, { rules: "mangala:even-capture=off,sweep=owner", log: folder.path("talk.log") });
  assert.match(folder.read("talk.log"), /setoption name Rules value kalah:leave-one=on/);
  await assert.rejects(play({ engine }, { rules: "mangala:sweep=owner" }), /does not list mangala:sweep=owner/);
});

for (
  const [habit, cause, limits] of [
    ["crash", /crashed \(exit code 1\): error: Uncaught .*Error: boom$/],
    ["illegal", /played the illegal move "6"/],
    ["flood", /flooded its output/],
    ["at-move", /hung: no bestmove within 100 ms/, { p1: "bot:nodes=10" }],
    ["at-move", /lost on time/, { tc: "0.3" }],
  ]
) {
  Deno.test(`an engine forfeits, and is restarted: ${/[a-z ]+/.exec(cause.source)}`, async () => {
    using bot = mockEngine(habit, limits ? ",timeout=100" : "");
    const games = [];
    const { losses, forfeits } = await play(bot, { ...limits, onGame: (game) => games.push(game) });
    assert.deepEqual([losses, forfeits[0].games, bot.pids().length], [2, 2, 3]);
    assert.deepEqual(games.map((game) => winnerOf(game)), [2, 1]);
    for (const text of [forfeits[0].cause, games[1].tags.Termination]) assert.match(text, cause);
    await bot.allEnded();
  });
}

Deno.test("an engine that cannot start, or cannot play the rules, fails the run before any game", async () => {
  using folder = tempFolder(), stillborn = mockEngine("stillborn"), sound = mockEngine("sound");
  const out = folder.path("run"), missing = { engine: "name=bot,cmd=./nothing; echo hi" };
  await assert.rejects(play(missing, { out }), /engine bot .* could not be started/);
  await assert.rejects(play(stillborn, { out }), /crashed \(exit code 3\)/);
  await assert.rejects(play(sound, { out, rules: "kalah" }), /has no Rules option/);
  await assert.rejects(play({ engine: "name=bot" }, { out }), /needs name=NAME,cmd=COMMAND/);
  assert.deepEqual([...Deno.readDirSync(folder.root)], []);
});

Deno.test("an engine runs in its dir, is told to quit, and has its stderr logged and its info recorded", async () => {
  using folder = tempFolder(), home = tempFolder(), bot = mockEngine("saves", `,dir=${home.root},option.Hash=65`);
  const { result: { nodesPerSecond }, stderr } = await withNotes(() => play(bot, { log: true, out: folder.root }));
  assert.match(stderr, /bot's option Hash must be a whole number from 1 to 64, so it may ignore "65"/);
  assert.match(folder.read("dialogue.log"), /^bot ! thinking aloud$/m);

  const comments = parseGames(folder.read("games.mpgn")).flatMap((game, seat) =>
    replay(game).flatMap(({ player }, ply) => ply >= 6 && player === seat + 1 ? [game.comments[ply + 1]] : [])
  );
  for (const comment of comments) assert.match(comment, /^~-1\.5\/3 \d\.\d{3}s$/);
  const [first, second] = csvRecords(folder.read("games.csv"));
  assert(nodesPerSecond[0] > 0 && Number(first.nodes1) + Number(second.nodes2) === 7 * comments.length);
  assert.deepEqual(bot.pids().map((pid) => Number(home.read(`saved-${pid}`))).sort(), [0, comments.length]);
});

Deno.test("a move that overruns its time is reported, in a match, a corpus and an analysis", async () => {
  using folder = tempFolder(), bot = mockEngine("slow");
  const shared = { engine: bot.engine, threads: 1 }, player = "bot:time=20";
  const [match, analysis, { stderr }] = await Promise.all([
    play(bot, { movetime: 20 }),
    analyzePositions(["1", "2", "3"], { ...shared, player }),
    withNotes(() => runCorpus({ ...shared, players: [player], label: "easy", games: 1, out: folder.root })),
  ]);
  for (const { overruns: [{ limit, longest }] } of [match, analysis]) assert(limit === 20 && longest >= 400);
  const [, longest] = /overran its time limit of 20 ms on \d+ moves?, and took up to ([\d,]+) ms/.exec(stderr) ?? [];
  assert(longest?.replace(",", "") >= 400, stderr);
});

Deno.test("tc= gives one engine its own clock", async () => {
  using folder = tempFolder(), home = tempFolder(), bot = mockEngine("saves", `,dir=${home.root}`);
  const withClock = (tc) => play({ engine: `${bot.engine},tc=${tc}` }, { tc: "90", log: true, out: folder.root });
  await withClock("60+1");
  const clocks = parseGames(folder.read("games.mpgn")).map(({ tags }) => [tags.TimeControl1, tags.TimeControl2]);
  assert.deepEqual(clocks, [["60+1", "90+0"], ["90+0", "60+1"]]);
  const dialogue = folder.read("dialogue.log");
  assert.match(dialogue, /go wtime 60000 btime \d{5} winc 1000 binc 0[^]*btime 60000 winc 0 binc 1000/);
  await assert.rejects(withClock("30"), /^InputError: .*(bot|engine)/);
});

Deno.test("the least of engines plays from an opening's moves, and is refused one that it cannot set", async () => {
  using bot = mockEngine("bare");
  assert.deepEqual((await play(bot, { position: "4 11" })).forfeits, []);
  await assert.rejects(play(bot, { position: "1,6,1,1,2,0/13/0,1,2,2,1,1/17/1" }), /does not follow "position fen"/);
});

const problemsOf = async (command) => (await Array.fromAsync(checkEngine(command))).filter(({ problem }) => problem);

Deno.test("our own engine passes the check", async () => {
  // A busy machine may make it late, but nothing else may go wrong.
  const problems = await problemsOf(OURS);
  assert.deepEqual(problems.filter(({ problem, required }) => required || !problem.startsWith("hung")), []);
});

Deno.test("an engine that will not quit is killed", async () => {
  using bot = mockEngine("at-quit");
  assert.deepEqual((await play(bot)).forfeits, []);
  await bot.allEnded();
});

Deno.test("the check asks only for what the arena needs, and a book does not stand in for clocks or stop", async () => {
  const [bare, booked] = await Promise.all(["bare", "booked"].map((habit) => problemsOf(mockCommand(habit))));
  const checks = (problems) => problems.map(({ check }) => check).join("; ");
  assert.deepEqual([...bare, ...booked].filter(({ required }) => required), []);
  assert.match(checks(bare), /id name.*uciok.*info line.*bestmove none.*eval/);
  assert.match(checks(booked), /go with clocks keeps within them; stop ends go infinite$/);
});
