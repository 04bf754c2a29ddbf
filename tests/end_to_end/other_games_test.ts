// Other rule switches and other starts, through every command that has rules or a start.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { GameState, parseGames, parsePosition } from "../../engine/mod.ts";
import { repeatingOpenings } from "../../pipelines/batch/arena/openings.ts";
import { openEngine, readCorpus, reviewGames, runMatch } from "../../pipelines/mod.ts";
import { assertRefused, casePath, mangala, mangalaJson, minimax, readCases, tempFolder } from "../helpers.ts";

const RULES = "mangala:even-capture=off,sweep=owner";
const RESPELLED = "kalah:leave-one=on";
const STEM = "mangala_even-capture-off_sweep-owner";
const startOf = (stones) => `${GameState.start("mangala", stones)}`;

Deno.test("every move of the variants has its proven value", async () => {
  const lines = await mangalaJson(["solve", "--file", casePath("variants.jsonl"), "--moves", "--table", "16"]);
  assert.deepEqual(
    lines.map(({ rules = "mangala", position, value, exact, moves }) => ({ rules, position, value, exact, moves })),
    readCases("variants.jsonl").map(({ stones: _, ...known }) => ({ ...known, exact: true })),
  );
});

Deno.test("two spellings of a combination share one name and one tablebase, and it says whose net it uses", async () => {
  using cache = tempFolder();
  const options = { env: { MANGALA_CACHE: cache.root } };
  const position = "1,0,2,0,1,1/0/0,1,0,2,0,1/0/1";
  for (const rules of [RULES, RESPELLED]) {
    const { json, stderr } = await mangala(`solve ${position} --rules ${rules} --table 3 --json`, options);
    assert.deepEqual([json[0].rules, json[0].value], [RULES, minimax(parsePosition(position, RULES))]);
    assert.match(
      stderr,
      new RegExp(`^No net is shipped for ${RULES}, so it uses mangala's.*\n  mangala train --rules ${RULES} .*\n$`),
    );
  }
  assert.deepEqual(readdirSync(cache.path("tablebase-v2")).sort(), [1, 2, 3].map((n) => `${STEM}-0${n}.slice`));
  const longest = "mangala:leave-one=off,even-capture=off,lone-capture=on,sweep=last-mover";
  assert.equal((await mangala(`tablebase build --table 3 --rules ${longest}`, options)).stderr, "");
});

Deno.test("a net that is trained for a combination serves every command that proves, with no more advice", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  const game = `--rules ${RULES} --stones 2 --table 12 --threads 1`;
  await mangalaJson(`train ${game} --positions 1 --tests 1`, options);
  const net = `runs/${STEM}.net`;
  const commands = [
    `selfplay --p1 hard:net=${net},depth=2 --p2 easy --games 2 --out match`,
    `solve 0 --net ${net} --time 50`,
    `analyze --player hard:depth=2,net=${net}`,
    `review match/games.mpgn --quick --net ${net}`,
    `puzzles match/games.mpgn --net ${net}`,
    `book solve --depth 0 --nodes 1000 --net ${net}`,
  ];
  for (const command of commands) {
    const { code, stderr } = await mangala(`${command} ${game}`, options);
    assert(code === 0 && !stderr.includes("No net"), `${command}: ${stderr}`);
  }
  const estimate = async (flags = "") => {
    const [{ out }] = await mangalaJson(
      `book solve --depth 0 --nodes 1000 --rules ${RULES} --table 4 ${flags}`,
      options,
    );
    return folder.read(out).split("\n")[1];
  };
  assert.notEqual(await estimate(`--net ${net}`), await estimate());
  await assertRefused(
    `book solve --net ${net}`,
    /it has rules mangala:even-capture=off,sweep=owner, not mangala/,
    options,
  );
});

Deno.test("--stones sets the start of positions", async () => {
  const [solved] = await mangalaJson("solve --stones 2 --rules kalah");
  assert.deepEqual([solved.position, solved.value], [startOf(2), 6]);
  const { json } = await mangala("analyze --file - --stones 6 --player easy --json", { input: "start\n1\n" });
  assert.deepEqual(json.map(({ position }) => position), [startOf(6), "6,1,7,7,7,7/1/6,6,6,6,6,6/0/1"]);
  assert.equal((await mangalaJson("perft 2 --stones 1"))[0].lines, 35);
  assert.match((await mangala("play --stones 6 --p2 easy --table 0", { input: "q\n" })).stdout, /(\[ 6\] ){5}/);
  using engine = await openEngine({ stones: 5, table: 0 });
  assert.equal(engine.analyze("start", { player: "easy" }).position, startOf(5));
  await assertRefused("solve --stones 7", /--stones must be a whole number from 1 to 6, not "7"/);
});

Deno.test("a match's games record their rules and start, and a run is not mixed with another start's", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  const match = `selfplay --p1 easy --p2 greedy --games 6 --threads 1 --out match --rules ${RULES}`;
  await mangalaJson(`${match} --stones 6`, options);
  const games = parseGames(folder.read("match/games.mpgn"));
  for (const { start, moves, tags } of games) {
    assert.deepEqual([`${start}`, tags.Rules], [startOf(6), RULES]);
    assert.equal(start.after(...moves).score.reduce((a, b) => a + b), 72);
  }
  const longer = match.replace("--games 6", "--games 8").replace(RULES, RESPELLED);
  assert.equal((await mangalaJson(`${longer} --stones 6`, options))[0].resumedGames, 6);
  await assertRefused(match, /it starts with 6 stones a pit, not 4/, options);
  await mangalaJson("selfplay --p1 easy --p2 greedy --games 2 --out usual", options);
  const [again] = await mangalaJson("selfplay --p1 easy --p2 greedy --games 2 --out usual --stones 4", options);
  assert.equal(again.resumedGames, 2);
});

Deno.test("a game too small for endless openings gives them again, in the same order", async () => {
  const lines = new Set();
  for await (const line of repeatingOpenings({ rules: "kalah-empty-capture", stones: 1, seed: 1 })) {
    if (lines.has(line)) return assert(line === [...lines][0] && lines.size > 100, `${lines.size}`);
    assert(lines.add(line).size < 50_000);
  }
});

Deno.test("phases go by the share of the game's stones", async () => {
  using folder = tempFolder();
  for (const [stones, opening, middlegame] of [[2, 18, 9], [6, 54, 27]]) {
    const games = [];
    await runMatch("easy", "greedy", { stones, games: 2, out: false, onGame: (game) => games.push(game) });
    const [{ moves }] = await reviewGames(games.slice(1), {
      effort: "quick",
      table: 12,
      out: folder.path(`${stones}`),
    });
    for (const { phase, stonesInPlay } of moves) {
      assert.equal(phase, stonesInPlay > opening ? "opening" : stonesInPlay > middlegame ? "middlegame" : "endgame");
    }
    assert.equal(new Set(moves.map(({ phase }) => phase)).size, 3);
  }
});

Deno.test("untagged games of another size are read with --stones, which their result suggests", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  await mangalaJson("selfplay --p1 easy --p2 greedy --games 2 --stones 5 --out match", options);
  folder.write("club.mpgn", folder.read("match/games.mpgn").replace(/\[(Position|Rules).*\n/g, ""));
  const { code, stderr } = await mangala("games club.mpgn", options);
  assert(code === 1 && /counts 60 stones: if it began with 5 a pit, say so with --stones/.test(stderr), stderr);
  await mangalaJson("games club.mpgn --stones 5 --out clean.mpgn", options);
  assert.deepEqual(parseGames(folder.read("clean.mpgn")), parseGames(folder.read("match/games.mpgn")));
});

Deno.test("a corpus, its statistics, a book and openings keep their start", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  const game = `--rules ${RULES} --stones 2`;
  const [manifest] = await mangalaJson(`corpus ${game} --games 20 --table 8 --threads 1 --out corpus`, options);
  assert.match(manifest.command, new RegExp(`--rules ${RULES} .*--stones 2`));
  assert((await readCorpus(folder.path("corpus"), "games")).every(({ start }) => start === startOf(2)));

  assert.match((await mangala(`book stats corpus --rules ${RULES}`, options)).stderr, /For those, use --stones 2/);
  await mangalaJson(`book stats corpus ${game} --out stats.json`, options);
  const [{ out }] = await mangalaJson(`book solve ${game} --depth 1 --table 16 --out book`, options);
  assert.equal(out, `book/${STEM}.book`);
  const show = `book show --rules ${RULES} --stats stats.json --book ${out}`;
  const [{ position, games, exact }] = await mangalaJson(show, options);
  assert.deepEqual([position, games, exact], [startOf(2), 20, true]);
  await assertRefused(`${show} --stones 3`, /stats.json: it is for a start of 2 a pit, not 3/, options);
  assert.equal((await mangalaJson("book show --stones 5"))[0].games, undefined);

  await mangalaJson(`book openings ${game} --sowings 3 --count 5 --out openings.json`, options);
  const match = `selfplay --p1 easy --p2 greedy --games 2 --rules ${RULES} --openings openings.json --out match`;
  await assertRefused(`${match} --stones 4`, /it is for a start of 2 a pit, not 4/, options);
  await mangalaJson(match, options);
  assert.equal(`${parseGames(folder.read("match/games.mpgn"))[0].start}`, startOf(2));
});

Deno.test("fixtures have all the stones of their start, under their switches", async () => {
  using folder = tempFolder();
  for (const stones of [1, 6]) {
    const out = folder.path(`${stones}.json`);
    await mangalaJson(`fixtures generate --stones ${stones} --rules ${RULES} --count 2000 --out ${out}`);
    const cases = JSON.parse(folder.read(`${stones}.json`));
    assert(
      cases.every(({ initial, rules }) => rules === RULES && initial.pits.reduce((a, b) => a + b) === 12 * stones),
    );
    assert.equal((await mangalaJson(`fixtures check ${out} --rules ${RESPELLED}`))[0].failed, 0);
  }
});

Deno.test("MUI takes switches as its Rules, and Stones for its start", async () => {
  const input = [
    "mui",
    `setoption name Rules value ${RESPELLED}`,
    "setoption name Stones value 1",
    "setoption name Table value 12",
    "position startpos",
    "go depth 1",
  ].join("\n");
  const { stdout } = await mangala("mui", { input });
  using engine = await openEngine({ rules: RULES, stones: 1, table: 12 });
  assert(stdout.includes(` var ${RULES} `), stdout);
  assert.match(stdout, new RegExp(`score cp ${100 * engine.solve("start").value} .*\nbestmove`));
});

Deno.test("an engine plays a combination only if it lists it, and gets its own spelling", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  folder.write(
    "bot.js",
    `for await (const line of (await import("node:readline")).createInterface({ input: process.stdin })) {
      if (line === "mui") console.log("option name Rules type combo default usual var usual var ${RESPELLED}\\nmuiok");
      if (line === "isready") console.log("readyok");
      if (line.startsWith("go")) console.log("bestmove 0");
    }`,
  );
  const engine = ["--engine", `name=bot,cmd=${Deno.execPath()},arg=run,arg=--no-config,arg=-A,arg=bot.js`];
  const match = [..."selfplay --p1 bot --p2 easy --games 2 --no-out --log talk.log".split(" "), ...engine];
  await mangala([...match, "--rules", RULES], options);
  assert.match(folder.read("talk.log"), new RegExp(`setoption name Rules value ${RESPELLED}`));
  await assertRefused([...match, "--rules", "mangala:sweep=owner"], /does not list mangala:sweep=owner/, options);
});
