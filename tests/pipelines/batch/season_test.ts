import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { posix } from "node:path";
import { parseHTML } from "linkedom";
import { GameState, parseGames, parsePosition } from "../../../engine/mod.ts";
import { Random } from "../../../engine/random.ts";
import { streamReviews } from "../../../pipelines/batch/review/review_games.ts";
import { loadRuns, rateGames } from "../../../pipelines/mod.ts";
import {
  assertNear,
  checksumsIn,
  csvRecords,
  editHeader,
  moveValue,
  mpgnOf,
  randomMoves,
  ROOT,
  tempFolder,
  withNotes,
} from "../../helpers.ts";

const textsOf = (node, selector) =>
  [...node.querySelectorAll(selector)].map(({ textContent }) => textContent.replace(/\s+/g, " ").trim());

/** Short games that plain minimax can check. Every other one has an odd number of stones. */
function endings(names, count) {
  const random = new Random(7);
  return Array.from({ length: count }, (_, i) => {
    const start = parsePosition(`1,${1 + i % 2},0,2,1,1/18/1,0,2,1,1,1/18/1`);
    const [Player1, Player2] = random.shuffled(names);
    const tags = { Player1, Player2, Date: `2026-03-${10 + Math.floor(i / 4)}`, Notes: "private" };
    return { tags, start, moves: randomMoves(start, i) };
  });
}

const resultOnly = (Player1, Player2, Result, more) => (
  { tags: { Player1, Player2, Result, ...more }, start: GameState.start(), moves: [] }
);

async function site(folder, games, more) {
  const options = { site: true, effort: "quick", table: 14, threads: 1, out: folder.path("site"), ...more };
  const { result, stderr } = await withNotes(() => streamReviews(games, options, () => {}));
  const standings = existsSync(folder.path("site/standings.csv")) ? csvRecords(folder.read("site/standings.csv")) : [];
  return { ...result.report, stderr, standings, page: (name) => parseHTML(folder.read(`site/${name}`)).document };
}

const pagesIn = (folder) =>
  Object.keys(checksumsIn(folder.path("site"))).filter((name) => /(?<!^mangala)\.html$/.test(name));

Deno.test("the standings have elo's ratings, and points for results with no moves, byes and forfeits", async () => {
  using folder = tempFolder();
  const played = endings(["Mavi", "Sarı", "Yeşil"], 12);
  const games = [
    ...played,
    resultOnly("Mor", "MAVİ", "30-18"),
    resultOnly("Sarı", "Mor", "1/2-1/2"),
    resultOnly("Mor", "BYE", "1-0"),
    resultOnly("Gri", "Mor", "0-1", { Termination: "walkover" }),
  ];
  const { standings, players, page } = await site(folder, games);
  const rated = (await withNotes(() => rateGames(games))).result.players;
  const rowOf = (name) => standings.find((row) => row.name === name);
  assert.deepEqual(standings.map(({ name }) => name).sort(), ["Gri", "Mavi", "Mor", "Sarı", "Yeşil"]);
  assert.partialDeepStrictEqual(rowOf("Mor"), { games: "4", points: "3.5", rated_games: "2", accuracy: "" });
  assert.partialDeepStrictEqual(rowOf("Gri"), { place: "5", games: "1", points: "0", elo: "" });
  for (const { name, elo, eloError, games, score } of rated) {
    assertNear(Number(rowOf(name).elo), elo, 0.051);
    assertNear(Number(rowOf(name).elo_error), eloError, 0.051);
    if (name !== "Mor") assertNear(Number(rowOf(name).points), games * score, 1e-9);
    assert.equal(rowOf(name).accuracy, `${players.find((player) => player.name === name).accuracy ?? ""}`);
  }
  const points = standings.map(({ points }) => Number(points));
  assert.deepEqual(points, points.toSorted((a, b) => b - a));
  assert.deepEqual(textsOf(page("index.html"), "tbody th b"), standings.map(({ name }) => name));
  assert.deepEqual(textsOf(page("index.html"), "summary b"), [
    "12 Mar 2026",
    "11 Mar 2026",
    "10 Mar 2026",
    "Other games",
  ]);
  assert.equal((await loadRuns(folder.root))[0].result, "a site for 5 players");
});

Deno.test("a worksheet has every error that spoilt a result, and accepts just the moves that hold it", async () => {
  using folder = tempFolder();
  const games = endings(["Mavi", "Sarı"], 16), { standings, page } = await site(folder, games);
  const counts = new Set();
  for (const { name, worksheet } of standings) {
    const expected = new Map();
    for (const { start, moves, tags } of games) {
      moves.forEach((pit, ply) => {
        const state = start.after(...moves.slice(0, ply)), resultOf = (pit) => Math.sign(moveValue(state, pit));
        const right = state.legal.filter((pit) => resultOf(pit) === Math.max(...state.legal.map(resultOf)));
        if (tags[`Player${state.player}`] !== name || right.includes(pit)) return;
        expected.set(`${state}`, right.map((pit) => pit % 7 + 1).join(""));
        counts.add(right.length);
      });
    }
    const boards = [...page(worksheet).querySelectorAll("svg")].map((board) => board.getAttribute("aria-label"));
    const answers = textsOf(page(worksheet), ".answers li > b:first-child").map((text) => text.replace(/\D/g, ""));
    assert.deepEqual(new Map(boards.map((board, index) => [board, answers[index]])), expected);
  }
  assert(counts.has(1) && counts.has(2));
});

Deno.test("any name makes its own safe file, every link leads to a file, and a player's pages judge nobody else", async () => {
  using folder = tempFolder();
  const names = ["Sıla", "Sila", "../../x", "CON", "李", "<img src=x>&", "=1+1", "uzun ".repeat(40).trim(), "a#b?c%20"];
  const games = endings(names, 40), { standings, page } = await site(folder, games, { lang: "tr", csv: "standard" });
  const paths = standings.flatMap(({ page, worksheet }) => [page, worksheet]);
  assert.equal(new Set(paths).size, 2 * names.length);
  assert(paths.every((path) => /^players\/[a-z\d-]{1,60}\.html$/.test(path)), `${paths}`);
  assert(standings.some(({ name }) => name === "'=1+1"));
  for (const name of pagesIn(folder)) {
    assert.doesNotMatch(folder.read(`site/${name}`), /<img|<script|127\.0\.0\.1|undefined|NaN|lang="en"/, name);
    for (const link of page(name).querySelectorAll("a[href]:not([href^='#'])")) {
      const target = posix.join(posix.dirname(name), link.getAttribute("href").split("#")[0]);
      assert(existsSync(folder.path(`site/${target}`)), `${name} links to ${target}`);
    }
  }
  const own = page(standings.find(({ name }) => name === "CON").page);
  assert(own.querySelector("figure") && textsOf(own, ".games .name").length > 0);
  own.querySelector(".games").remove();
  assert.deepEqual(names.filter((name) => own.documentElement.textContent.includes(name)), ["CON"]);
  // The folder is published whole, so it must not have the archive's other tags.
  const files = Object.keys(checksumsIn(folder.path("site"))).filter((name) => name !== "mangala.html");
  assert.deepEqual(files.filter((name) => folder.read(`site/${name}`).includes("private")), []);
});

Deno.test("next week's call proves only what is new, in a site that lies within its archive's folder", async () => {
  using folder = tempFolder();
  const games = endings(["Mavi", "Sarı", "Yeşil"], 12), journal = () => folder.read("site/journal.jsonl");
  folder.write("1.mpgn", mpgnOf(games.slice(4)));
  await site(folder, folder.root);
  const [before, pages] = [journal(), pagesIn(folder)];
  assert.equal((await site(folder, folder.root)).stderr, "");
  assert.equal(journal(), before);

  folder.write("0.mpgn", mpgnOf(games.slice(0, 4)));
  const { resumedGames, stderr } = await site(folder, folder.root);
  assert.deepEqual([resumedGames, stderr], [8, ""]);
  assert(new Set(pages).isSubsetOf(new Set(pagesIn(folder))));
  const keys = journal().match(/"key":"\w+"/g);
  assert.equal(new Set(keys).size, keys.length);
});

Deno.test("a player who leaves the archive leaves the site, and what is replaced is kept outside it", async () => {
  using folder = tempFolder();
  const games = endings(["Mavi", "Sarı", "Yeşil"], 12);
  const { standings } = await site(folder, games), earlier = checksumsIn(folder.path("site"));
  const gone = standings.find(({ name }) => name === "Yeşil").page;
  folder.write("site/players/mine.html", "Not ours.");
  const rest = games.filter(({ tags }) => !Object.values(tags).includes("Yeşil"));
  assert.match(
    (await site(folder, rest)).stderr,
    /^What changed in the earlier site is kept in .*site\.1\.bak, since .*\n$/,
  );
  assert.deepEqual(pagesIn(folder).filter((name) => folder.read(`site/${name}`).includes("Yeşil")), []);
  assert.equal(checksumsIn(folder.path("site.1.bak"))[gone], earlier[gone]);
  assert.equal(folder.read("site/players/mine.html"), "Not ours.");

  folder.write("site/index.html", "Edited.");
  folder.write("games.mpgn", mpgnOf(rest));
  await site(folder, rest);
  assert.deepEqual([readdirSync(folder.path("site.2.bak")), folder.read("site.2.bak/index.html")], [
    ["index.html"],
    "Edited.",
  ]);
  assert.equal((await withNotes(() => rateGames(folder.root))).result.input.unreadableFiles, 0);
});

Deno.test("a stopped call leaves the site as it was, and a read-only review still makes one", async () => {
  using folder = tempFolder();
  const games = endings(["Mavi", "Sarı"], 8), pages = () => pagesIn(folder).map((name) => folder.read(`site/${name}`));
  await site(folder, games.slice(0, 4));
  const before = pages(), stop = new AbortController();
  const options = { site: true, effort: "quick", table: 14, threads: 1, out: folder.path("site"), signal: stop.signal };
  await streamReviews(games, options, (_, { number }) => number === 6 && stop.abort());
  assert.deepEqual(pages(), before);
  assert.equal(readdirSync(folder.path("site/games")).length, 4);

  await site(folder, games, { site: false });
  editHeader(folder, "site", (header) => header.fingerprint.play--);
  const journal = folder.read("site/journal.jsonl"), { standings } = await site(folder, games);
  assert.deepEqual([standings[0].games, folder.read("site/journal.jsonl")], ["8", journal]);
});

Deno.test("one day's games go by round, and a site is refused for one player or in another site's folder", async () => {
  using folder = tempFolder();
  const games = ["1.1", "1.2", "2.1", "10.1"].map((Round) =>
    resultOnly("Mavi", "Sarı", "1-0", { Round, Date: "2026-03-14" })
  );
  await assert.rejects(site(folder, games, { player: "Mavi" }), /leave out --player/);
  folder.write("other/index.html", "Mine.");
  await assert.rejects(site(folder, games, { out: folder.path("other") }), /already holds index.html/);
  const { page } = await site(folder, games);
  assert.deepEqual(textsOf(page("index.html"), "summary b"), [10, 2, 1].map((round) => `14 Mar 2026 · Round ${round}`));
});

Deno.test("the sample season is labelled as engine games, and everyone meets everyone on both sides", () => {
  const games = parseGames(Deno.readTextFileSync(`${ROOT}data/season.mpgn`));
  assert(games.every(({ tags }) => /engine games/.test(tags.Event) && tags.Player1 !== tags.Player2));
  assert.deepEqual([games.length, new Set(games.map(({ tags }) => `${tags.Player1} ${tags.Player2}`)).size], [
    132,
    132,
  ]);
});
