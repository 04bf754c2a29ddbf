// What a coach gets from an archive: explained errors, a player's page, their openings, and puzzles to print.
import assert from "node:assert/strict";
import { JSDOM } from "jsdom";
import { GameState, parseGames, parsePosition } from "../../engine/mod.ts";
import { assertRefused, csvRecords, mangala, mangalaJson, mpgnOf, readCases, tempFolder } from "../helpers.ts";

const cases = readCases("games.jsonl");
const START = GameState.start();
const PUPIL = "Mavi <b>";
const gameOf = (moves, Player1, Player2, more) => ({
  tags: { Player1, Player2, ...more },
  start: START,
  moves,
  comments: {},
});
const pageOf = (html) => new JSDOM(html).window.document;
const textsOf = (node, selector) =>
  [...node.querySelectorAll(selector)].map(({ textContent }) => textContent.replace(/\s+/g, " ").trim());
const tableUnder = (page, heading) => {
  const section =
    [...page.querySelectorAll("h2")].find(({ textContent }) => textContent.includes(heading)).parentElement;
  return [...section.querySelectorAll("tbody tr")].map((row) => textsOf(row, "th, td"));
};

/** The pupil is P1 in games 0, 0, 0 and 1, and P2 in game 2. Others play games 3 and 4. */
const CLUB = [0, 0, 0, 1, 2, 3, 4].map((index, at) => {
  const names = at < 4 ? [PUPIL, "Sarı"] : at === 4 ? ["Sarı", PUPIL] : ["Sarı", "Yeşil"];
  return gameOf(cases[index].moves, ...names, { Date: `0${at + 1}.03.2026` });
});
const QUICK = ["--quick", "--table", "16", "--threads", "1"];

Deno.test("an error is explained alike in the JSON, the table, the MPGN and its card, in the language asked for", async () => {
  using folder = tempFolder();
  const input = mpgnOf([CLUB[4]]);
  const review = [
    "review",
    "-",
    ...QUICK,
    ..."--lang tr --csv standard --viewer https://club.test/m/ --out out".split(" "),
  ];
  const [{ moves }] = await mangalaJson(review, { cwd: folder.root, input });
  const rows = csvRecords(folder.read("out/moves.csv"));
  const [{ comments }] = parseGames(folder.read("out/annotated.mpgn"));
  const page = pageOf(folder.read("out/report.html"));
  const errors = [...moves.entries()].filter(([, { miss }]) => miss);
  assert(new Set(errors.map(([, { player }]) => player)).size === 2);
  for (const [ply, { refutation, reason, explanation, player, pit }] of errors) {
    assert.match(explanation, /taş|hamle|oyun/);
    assert.deepEqual([rows[ply].refutation, rows[ply].reason, rows[ply].explanation], [
      refutation.join(" "),
      reason,
      explanation,
    ]);
    assert(comments[ply + 1].endsWith(`reason ${reason}: ${explanation}]`));

    const card = page.querySelector(page.querySelector(`.moves [href$="-${ply + 1}"]`).hash);
    assert(card.textContent.includes(explanation) && card.querySelectorAll("svg").length === 3);
    const [position, punishment] = [...card.querySelectorAll("a")].map(({ href }) => href.split("#study?"));
    const query = new URLSearchParams(position[1]), before = START.after(...CLUB[4].moves.slice(0, ply));
    assert.deepEqual([position[0], query.get("position"), query.get("side") ?? "1"], [
      "https://club.test/m/",
      `${before}`,
      `${player}`,
    ]);
    assert(`${[pit, ...refutation]}`.startsWith(new URLSearchParams(punishment[1]).get("moves")));
  }
  const listed = textsOf(page, ".moves li").flatMap((turn) => turn.match(/\d/g)).map(Number);
  assert.deepEqual(listed, CLUB[4].moves.map((pit) => pit % 7 + 1));
  await assertRefused("review - --viewer javascript:1", /--viewer must be an address that begins with http/);
});

Deno.test("a player's page has their repeated errors, their openings, and the whole archive's average", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root, input: mpgnOf(CLUB) };
  const own = await mangalaJson(["review", "-", ...QUICK, "--player", PUPIL, "--out", "out"], options);
  const page = pageOf(folder.read("out/report.html"));
  assert.equal(own.length, 5);
  assert.match(page.body.textContent, /Misplayed \d times out of \d\s+\(games 1, 2, 3/);
  assert.deepEqual(tableUnder(page, "Over time")[0].slice(0, 2), ["1 Mar 2026 – 5 Mar 2026", "5"]);
  assert.deepEqual(tableUnder(page, "first player")[0].slice(0, 2), [`${PUPIL}: 4, 6`, "3"]);
  assert.match(tableUnder(page, "first player")[0][3], /^Move 1: pit 4, where pit 5 is better \(3 of 3\)/);
  assert.equal(tableUnder(page, "second player").length, 1);

  const all = await mangala(["review", "-", ...QUICK, "--out", "out", "--json"], options);
  assert.match(all.stderr, /^7 games had already been reviewed/m);
  const deepRate = (moves) => {
    const chosen = moves.filter(({ forced }) => !forced);
    const rate = 100 * chosen.filter(({ reason }) => reason === "deep").length / chosen.length;
    return `${chosen.every(({ exact }) => exact) ? "" : "~"}${rate.toFixed(1)}`;
  };
  const theirs = own.flatMap(({ tags, moves }) => moves.filter(({ player }) => tags[`Player${player}`] === PUPIL));
  assert.deepEqual(tableUnder(page, "Why moves").at(-1).slice(2, 4), [
    deepRate(theirs),
    deepRate(all.json.flatMap(({ moves }) => moves)),
  ]);
});

Deno.test("a player with only results gets a page all the same", async () => {
  using folder = tempFolder();
  const input = mpgnOf(["28-20", "1-0", "0-1"].map((Result) => gameOf([], "Mavi", "Sarı", { Result })));
  const { code, stdout } = await mangala("review - --table 4 --threads 1 --player mavi --out out", {
    cwd: folder.root,
    input,
  });
  assert(code === 0 && stdout.includes("28-20. No moves were recorded"));
  assert.doesNotMatch(pageOf(folder.read("out/report.html")).body.textContent, /NaN|undefined|Infinity|unfinished/);
});

Deno.test("a large archive prints its worst moments and players, and each game only with --long", async () => {
  using folder = tempFolder();
  const blunder = `[Position "1,6,1,1,2,0/13/0,1,2,2,1,1/17/1"]\n[PitNumbers "index"]\n0 *\n`;
  const review = (flags) =>
    mangala(`review - --keep-duplicates --table 8 --threads 1 --out out ${flags}`, {
      cwd: folder.root,
      input: blunder.repeat(26),
    });
  const { stdout } = await review("");
  assert.match(
    stdout,
    /^The worst moments:\n\nGame 1 .*\nMove 1, P1. Blunder: win to loss.*\n.*\n.*P1: 1 → P2: .*\n.*\n\nPlayer /,
  );
  assert.equal((await review("--long")).stdout.match(/^Turning point/gm).length, 26);
});

Deno.test("book stats --side counts one player's own choices, and says where they leave proven play", async () => {
  using folder = tempFolder();
  const games = [
    gameOf([4, 12, 0], "A", "B"),
    gameOf([4, 12, 1], "C", "B"),
    gameOf([4, 11], "A", "B"),
    gameOf([3, 5, 9], "B", "A"),
  ];
  // Here B has the first seat, but moves second.
  games.push({ ...gameOf([11, 5], "B", "A"), start: parsePosition("4,4,4,4,4,4/0/4,4,4,4,4,4/0/2") });
  const options = { cwd: folder.root, input: mpgnOf(games) };
  const views = await mangalaJson("book stats - --player b --side 2 --out b.json", options);
  const choices = views.flatMap(({ line, moves }) =>
    moves.filter(({ games }) => games).map(({ pit, games }) => [line, pit, games])
  );
  assert.deepEqual([views[0].games, choices], [4, [[[4], 11, 1], [[4], 12, 3]]]);
  const { stdout } = await mangala("book stats - --player b --side 2", options);
  assert.match(stdout, /^4 12 +3 +0 +0 +0 +4 +12 +11 +4 +3\n4 11 +1 .* -\n\nThey left proven play in 3 games/m);
  assert.match((await mangala("book show 4 --stats b.json", options)).stdout, /Only the choices of b as P2/);
  await assertRefused("book stats - --side 1", /--side needs --player/);
});

Deno.test("puzzles --missed are a player's own proven errors, and the worksheet keeps its answers apart", async () => {
  using folder = tempFolder();
  const games = cases.map(({ moves }, i) =>
    gameOf(moves, ...i % 2 ? [PUPIL, "Sarı"] : ["Sarı", PUPIL], { Date: `${i + 13}.03.2026` })
  );
  const options = { cwd: folder.root, input: mpgnOf(games) };
  const puzzles = await mangalaJson(
    ["puzzles", "-", "--player", PUPIL, ..."--missed --table 20 --out out".split(" ")],
    options,
  );
  assert(puzzles.length > 3);
  for (const { game, date, ply, played, player, position, steps: [{ pit, values }] } of puzzles) {
    const { moves, values: proven, losses } = cases[game - 1], state = START.after(...moves.slice(0, ply - 1));
    assert.deepEqual([position, played, date, player], [`${state}`, moves[ply - 1], `2026-03-${game + 12}`, PUPIL]);
    assert.equal(games[game - 1].tags[`Player${state.player}`], PUPIL);
    assert.deepEqual([values[pit], values[played]], [proven[ply - 1], proven[ply - 1] - losses[ply - 1]]);
    assert.deepEqual(state.legal.filter((other) => Math.sign(values[other]) === Math.sign(values[pit])), [pit]);
    assert.notEqual(pit, played);
  }
  const page = pageOf(folder.read("out/worksheet.html"));
  assert.deepEqual(
    [...page.querySelectorAll(".questions svg")].map((board) => board.getAttribute("aria-label")),
    puzzles.map(({ position }) => position),
  );
  assert.deepEqual(
    textsOf(page, ".answers li > b:first-child"),
    puzzles.map(({ steps }) => `Pit ${steps[0].pit % 7 + 1}.`),
  );
  assert(textsOf(page, ".origin").every((text) => text.startsWith(`${PUPIL} – Sarı · `)));
  assert.deepEqual(new Set(folder.read("out/worksheet.html").match(/#[0-9a-f]{3,6}(?=")/g)), new Set(["#fff", "#000"]));
});
