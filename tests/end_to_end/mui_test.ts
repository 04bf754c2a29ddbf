import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { GameState } from "../../engine/mod.ts";
import { background, mangala, minimax, mockCommand, quoted, tempFolder, until } from "../helpers.ts";
import { mockEngine } from "../pipelines/players/mocks.ts";

const ON_UNIX = { ignore: Deno.build.os === "windows" };
const say = async (input, args = "mui --table 12") => (await mangala(args, { input })).stdout;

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
  const odd = ["depth 0", "movetime 0", "nodes 0", "wtime 0 btime -5", "depth", "fast depth 1"];
  const limits = [...odd, "wtime 300 btime 300 winc 10 binc 10", "infinite"];
  const searches = limits.map((limit) => `go ${limit} movetime 20\n`).join("");
  const output = await say(
    `setoption name Book value false\n${searches}position fen 0,0,0,0,0,0/24/0,0,0,0,0,0/24/1\ngo\n`,
  );
  assert.equal(output.match(/^bestmove [0-5]$/gm).length, limits.length);
  assert.match(output, /bestmove [0-5]\nbestmove none\n$/);
});

Deno.test("after a rejected position, nothing is answered for the one before it", async () => {
  const output = await say(
    "position startpos moves 4\nposition startpos moves 4 4\ngo\neval\nmuinewgame\ngo depth 1\n",
  );
  const none = "info string there is no position, since the last one was rejected";
  const expected = ["info string illegal move 4 at move 2", none, "bestmove none", none];
  assert.deepEqual(output.split("\n").slice(0, 4), expected);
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

Deno.test("Level, Rules with any switches, and Stones take effect", async () => {
  const rules = "mangala:even-capture=off,sweep=owner";
  const lines = [
    "mui",
    "setoption name Level value easy\ngo\nsetoption name Level value expert",
    "setoption name Table value 12\nsetoption name Rules value kalah",
    "position fen 2,2,2,2,2,2/0/2,2,2,2,2,2/0/1\ngo nodes 500000",
    "setoption name Rules value kalah:leave-one=on\nsetoption name Stones value 1\nposition startpos\ngo depth 1",
  ];
  const [greeting, easy, kalah, small] = (await say(lines.join("\n"), "mui --table 4")).split(
    /(?<=muiok\n|bestmove \d\n)/,
  );
  assert(greeting.includes(` var ${rules} `), greeting);
  assert.match(easy, /^info depth 1 .*\ninfo depth 2 .*\nbestmove/);
  assert.match(kalah, /cp 600 .*\nbestmove 4\n$/);
  assert.match(small, new RegExp(`score cp ${100 * minimax(GameState.start(rules, 1))} .*\nbestmove`));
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

Deno.test("mui --check tells an author what departs from the rules", async () => {
  const { code, stdout } = await mangala(["mui", "--check", quoted(mockCommand("kalah"))]);
  assert.match(
    stdout,
    /FAILS its moves are legal .*: after moves \d+ \(last: P1 sows[^]*lacks \(optional\) position fen/,
  );
  assert.equal(code, 1);
});

Deno.test("selfplay and analyze warn of a move that overruns its time", async () => {
  using bot = mockEngine("slow");
  const match = "selfplay --p1 bot --p2 random --games 2 --movetime 20 --no-out";
  for (const call of [match, "analyze 1 2 3 --player bot:time=20"]) {
    const { code, stderr } = await mangala([...call.split(" "), "--threads", "1", "--engine", bot.engine]);
    assert.match(stderr, /overran its time limit of 20 ms on \d+ moves?, and took up to [\d,]+ ms/);
    assert.equal(code, 0);
  }
});

Deno.test("Ctrl-C ends a hung engine too, and costs it no game", ON_UNIX, async () => {
  using folder = tempFolder(), bot = mockEngine("at-move");
  const args = "selfplay --p1 bot --p2 random --threads 1 --json".split(" ");
  await using run = background([...args, "--engine", bot.engine], { cwd: folder.root });
  await until(() => bot.pids().length === 2);
  await run.stop("SIGINT");
  assert.equal(JSON.parse(run.stdout.text).games, 0);
  await bot.allEnded();
});

Deno.test("Ctrl-C lets an engine quit, even while our own player is deep in a search", ON_UNIX, async () => {
  using folder = tempFolder(), bot = mockEngine("saves");
  const args = "selfplay --p1 bot --p2 medium:time=600000 --threads 1 --position start".split(" ");
  await using run = background([...args, "--engine", bot.engine], { cwd: folder.root });
  await until(() => bot.pids().length === 2);
  await sleep(1000);
  await run.stop("SIGINT");
  for (const pid of bot.pids()) assert.match(folder.read(`saved-${pid}`), /^\d$/);
});
