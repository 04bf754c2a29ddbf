// A folder of runs as a lab notebook: notes, commands, results, and builds that are rated apart.
import assert from "node:assert/strict";
import { sep } from "node:path";
import { summarizePlayers } from "../../../analysis/mod.ts";
import { parseGames, randomPositions } from "../../../engine/mod.ts";
import {
  labelPositions,
  loadRuns,
  minePuzzles,
  rateGames,
  reviewGames,
  runCorpus,
  runMatch,
  runTournament,
  solveBook,
} from "../../../pipelines/mod.ts";
import { checksumsIn, ROOT, tempFolder, withNotes } from "../../helpers.ts";

const SMALL = { table: 4, threads: 1 };
const ENDINGS = [...randomPositions(9).take(10)];
const FIRST_PIT = "export default (state) => state.legal[0];";
const LAST_PIT = "export default (state) => state.legal.at(-1);";

const namesOf = ({ players }) => players.map(({ name }) => name).sort();
const stopAfterOnePair = () => {
  const stop = new AbortController();
  return { signal: stop.signal, onPair: () => stop.abort() };
};

function playBuild(folder, code, out, more) {
  const engine = [`name=mine,module=${folder.write("bot.js", code)}${more?.option ?? ""}`];
  return runMatch("mine", "easy", {
    engine,
    games: 10,
    threads: 1,
    out: folder.path(out),
    note: more?.note,
    seed: more?.seed,
  });
}

Deno.test("runs of every kind are listed with their notes and commands, the newest first", async () => {
  using folder = tempFolder();
  const into = (name) => ({ ...SMALL, out: folder.path(name), note: `my ${name}` });
  const games = folder.path("match/games.mpgn");
  await runMatch("easy", "random", { ...into("match"), games: 20, openings: ENDINGS, grade: true, seed: 7 });
  await runTournament(["easy", "greedy", "random"], { ...into("tournament"), games: 2, gauntlet: true });
  await runCorpus({ ...into("corpus"), games: 3, label: "greedy", players: ["easy", "greedy"] });
  await reviewGames(games, { ...into("review"), effort: "exact", lang: "tr" });
  await minePuzzles(games, into("puzzles"));
  await solveBook({ ...into("book"), position: ENDINGS[0], depth: 0 });
  await labelPositions(ENDINGS.slice(0, 2), into("labels"));

  const rows = loadRuns(folder.root).reverse();
  const names = ["match", "tournament", "corpus", "review", "puzzles", "book", "labels"];
  assert.deepEqual(
    rows.map((row) => [row.folder, row.note, row.finished]),
    names.map((name) => [folder.path(name).replaceAll("/", sep), `my ${name}`, true]),
  );
  const commands = rows.map(({ command }) =>
    command.replace(/redacted-\w{8}/g, "X").replace(/ --table 4 --out \S+/, "")
  );
  assert.deepEqual(commands, [
    "mangala selfplay --p1 easy --p2 random --openings '(in memory)' --games 20 --seed 7 --grade",
    "mangala tournament easy greedy random --gauntlet --games 2",
    "mangala corpus --players easy greedy --label greedy --games 3",
    "mangala review X/games.mpgn --exact --lang tr",
    "mangala puzzles X/games.mpgn",
    `mangala book solve --position ${ENDINGS[0]} --depth 0`,
    `mangala solve ${ENDINGS[0]} ${ENDINGS[1]}`,
  ]);
  const patterns = [
    /^\+\d+ =\d+ -\d+, .* Elo \(95%/,
    /highest.* 4 games/,
    /^3 engine games/,
    /^20 games reviewed/,
    /puzzle/,
    /of 1 position$/,
    /2 proven/,
  ];
  rows.forEach(({ result }, index) => assert.match(result, patterns[index]));
  assert.deepEqual([rows[0].players, rows[3].players.sort()], [["easy", "random"], ["easy", "random"]]);
});

Deno.test("a run is finished only once its last command to add games has got to its end", async () => {
  using folder = tempFolder();
  const play = (games, more) => runMatch("easy", "random", { games, threads: 1, out: folder.root, ...more });
  const state = () =>
    loadRuns(folder.root).map(({ finished, command }) => [finished, /--games (\d+)/.exec(command)[1]])[0];
  await play(2000, stopAfterOnePair());
  await play(2);
  assert.deepEqual(state(), [false, "2000"]);
  await play(2000);
  await play(4);
  await play(2000, stopAfterOnePair());
  assert.deepEqual(state(), [true, "2000"]);
});

Deno.test("a note stays until another replaces it, and a call that is refused changes nothing", async () => {
  using folder = tempFolder();
  const noteOfRun = () => loadRuns(folder.path("run"))[0].note;
  await playBuild(folder, FIRST_PIT, "run", { note: "first" });
  await playBuild(folder, FIRST_PIT, "run");
  assert.equal(noteOfRun(), "first");
  const { stderr } = await withNotes(() => playBuild(folder, FIRST_PIT, "run", { note: "second" }));
  assert.match(stderr, /had the note "first"/);
  assert.match(folder.read("run/.mangala-run.json"), /"first"/);

  // A new build would be shown the old one's games, and its note is not theirs.
  const before = checksumsIn(folder.path("run"))[".mangala-run.json"];
  await assert.rejects(playBuild(folder, LAST_PIT, "run", { note: "new build" }), /engine mine has changed/);
  assert.deepEqual([noteOfRun(), checksumsIn(folder.path("run"))[".mangala-run.json"]], ["second", before]);
  await assert.rejects(runMatch("easy", "easy", { out: false, note: "lost" }), /--note needs a folder/);
});

Deno.test("builds of one name are rated apart, and one build's runs together", async () => {
  using folder = tempFolder();
  await playBuild(folder, FIRST_PIT, "runs/z", { note: "first pit" });
  assert.deepEqual(namesOf(await rateGames(folder.path("runs"))), ["easy", "mine"]);
  await playBuild(folder, FIRST_PIT, "runs/y", { note: "more games", seed: 2 });
  await playBuild(folder, LAST_PIT, "runs/x", { note: "last pit" });
  // This one plays the very same games on the same day, and they are no copies.
  await playBuild(folder, LAST_PIT, "runs/w", { option: ",option.Unused=1" });

  const rated = await rateGames(folder.path("runs"), { anchor: "mine (first pit)" });
  const games = Object.fromEntries(
    rated.players.map(({ name, games }) => [name.replace(/[\d-]{10}, build \w{8}/, "DAY, ID"), games]),
  );
  assert.deepEqual(games, { "easy": 40, "mine (first pit)": 20, "mine (last pit)": 10, "mine (DAY, ID)": 10 });
  assert.equal(rated.players.find(({ isAnchor }) => isAnchor).build, loadRuns(folder.path("runs/z"))[0].builds.mine);
  await assert.rejects(rateGames(folder.path("runs"), { anchor: "mine" }), /has 3 builds: choose "mine \(/);

  // Games that are taken out of their folders still tell their builds.
  for (const ending of ["mpgn", "csv"]) {
    const copies = ["x", "y", "z"].map((run) =>
      folder.write(`${run}.${ending}`, folder.read(`runs/${run}/games.${ending}`))
    );
    assert.equal((await rateGames(copies)).players.length, 3, ending);
  }
});

Deno.test("a review keeps builds apart too, unless it follows one player", async () => {
  using folder = tempFolder();
  const games = [];
  for (const pick of [(state) => state.legal[0], (state) => state.legal.at(-1)]) {
    const bot = { name: "mine", play: pick };
    for (const opponent of ["easy", "greedy"]) {
      await runMatch(bot, opponent, {
        games: 2,
        openings: ENDINGS,
        onGame: (game) => games.push(game),
      });
    }
  }
  const summaries = summarizePlayers(await reviewGames(games, { ...SMALL, out: folder.path("all") }));
  assert.deepEqual(summaries.filter(({ name }) => name.startsWith("mine (")).map(({ games }) => games), [4, 4]);
  await reviewGames(games, { ...SMALL, player: "mine", out: folder.path("own") });
  assert.match(folder.read("own/players.csv"), /\nmine,8,[^\n]*\n$/);
});

Deno.test("another net, time limit or share of slips makes another build of one of our players", async () => {
  using folder = tempFolder();
  const net = folder.path("own.net");
  const buildOf = async (release, more) => {
    Deno.copyFileSync(`${ROOT}tests/release/${release}/files/own.net`, net);
    let build;
    const onGame = ({ tags }) => build ??= tags.Build1;
    await runMatch(`hard:depth=1,net=${net}`, "easy", { ...SMALL, games: 2, out: false, onGame, ...more });
    return build;
  };
  const builds = [
    await buildOf("79b1c06"),
    await buildOf("79b1c06", { seed: 2 }),
    await buildOf("b555162"),
    await buildOf("b555162", { movetime: 900 }),
  ];
  assert.deepEqual(builds.map((build) => builds.indexOf(build)), [0, 0, 2, 3]);

  for (const slips of [0, 0.5]) {
    await runCorpus({ games: 1, slips, label: "greedy", threads: 1, out: folder.path(`${slips}`) });
  }
  const tagsOf = (slips) => parseGames(folder.read(`${slips}/games-00000.mpgn`))[0].tags;
  assert.deepEqual([tagsOf(0).Build1, tagsOf(0.5).Build1.length], [undefined, 8]);
});

Deno.test("a damaged file costs a run only its headline or its note", async () => {
  using folder = tempFolder();
  await runMatch("easy", "random", { games: 2, threads: 1, out: folder.path("run"), note: "x" });
  for (const name of ["summary.json", ".mangala-run.json"]) folder.write(`run/${name}`, "{");
  folder.write("other/journal.jsonl", "not ours\n");
  const { result: rows, stderr } = await withNotes(() => loadRuns(folder.root));
  assert.deepEqual(rows.map(({ players, result, note }) => [players, result, note]), [[
    ["easy", "random"],
    null,
    null,
  ]]);
  assert.match(stderr, /other.journal\.jsonl is not a journal/);
  assert.throws(() => loadRuns(folder.path("none")), /cannot read .*none/);
});
