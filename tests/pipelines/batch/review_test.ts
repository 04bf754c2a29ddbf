import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { JSDOM } from "jsdom";
import { GameState, parseGames } from "../../../engine/mod.ts";
import { streamReviews } from "../../../pipelines/batch/review/review_games.ts";
import { gameText, playersText } from "../../../pipelines/batch/review/review_text.ts";
import { reviewGames, runTournament } from "../../../pipelines/mod.ts";
import { csvRecords, mpgnOf, outcome, PIPES, readCases, ROOT, tempFolder } from "../../helpers.ts";

const cases = readCases("games.jsonl");
const START = GameState.start();
const PUPIL = "Mavi <b>";
const gameOf = (moves, Player1, Player2, more) => ({ tags: { Player1, Player2, ...more }, start: START, moves });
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

/** A quick review into the folder's `out`: each game's, with the report's summary. */
async function review(folder, games, more) {
  const reviews = [], options = { effort: "quick", table: 14, threads: 1, out: folder.path("out"), ...more };
  const { report } = await streamReviews(games, options, (review) => reviews.push(review));
  return { reviews, ...report };
}

Deno.test("a review repeats on any threads, resumes, and never reads its own output", async () => {
  using folder = tempFolder();
  const club = folder.path("club"), games = CLUB.slice(3);
  folder.write("club/games.mpgn", mpgnOf(games));
  const first = await review(folder, club, { out: folder.path("club/one") });
  // Even with its journal edited, a review's folder is no input.
  folder.write("club/one/journal.jsonl", folder.read("club/one/journal.jsonl").replace(`"quick"`, `"quack"`));
  assert.deepEqual((await review(folder, club, { threads: 3, out: club })).reviews, first.reviews);
  const again = await review(folder, club, { out: club });
  assert.deepEqual([again.reviews, again.resumedGames], [first.reviews, 4]);
  const annotated = parseGames(folder.read("club/annotated.mpgn"));
  assert.deepEqual(annotated.map(({ moves }) => moves), games.map(({ moves }) => moves));
});

Deno.test("names stay text in CSV, MPGN and HTML, and one player's report can be in Turkish", async () => {
  using folder = tempFolder();
  const hostile = `=1+1 <img src=x> \x1b[31m"`;
  const games = [gameOf(cases[0].moves, hostile, "Işık Takımı", { Event: "<script>" }), gameOf([4, 11], "A", "B")];
  const path = folder.write("in.mpgn", mpgnOf(games).replace("\ufffd", "\x1b"));
  await review(folder, path);
  const moves = csvRecords(folder.read("out/moves.csv")), page = pageOf(folder.read("out/report.html"));
  assert(!folder.read("out/annotated.mpgn").includes("\x1b"));
  assert(moves[0].name === `'${hostile.replace("\x1b", "\ufffd")}` && moves.some(({ value }) => /^-\d/.test(value)));
  assert.deepEqual(["img, script", "details", ".graph > svg"].map((all) => textsOf(page, all).length), [0, 2, 2]);
  assert(page.querySelector("figure svg") && page.body.textContent.includes(hostile));

  await review(folder, path, { player: "IŞIK TAKIMI", lang: "tr" });
  const [report, players] = ["out/report.html", "out/players.csv"].map(folder.read);
  assert.match(report, /lang="tr"[^]*<h1>Mangala oyun incelemesi: Işık Takımı[^]*kuyu daha iyiydi/);
  assert.match(players, /^\ufeff?name;games;.*\r\nIşık Takımı;1;0;0;1;\d+;\d+;\d+,?\d?;\d,\d+;.*\r\n$/);
  await assert.rejects(review(folder, path, { player: "nobody" }), /has the player "nobody"; the names include/);
});

Deno.test("a report's links lead to the viewer beside it, and a script that may start no program gets none", async () => {
  using folder = tempFolder();
  await review(folder, [CLUB[4]]);
  const linksIn = (name) =>
    [...pageOf(folder.read(name)).querySelectorAll("a.open")].map(({ href }) => href.split("#")[0]);
  assert.deepEqual(new Set(linksIn("out/report.html")), new Set(["mangala.html"]));
  assert.match(folder.read("out/mangala.html"), /id="asset worker.js"/);

  const script = folder.write(
    "script.js",
    `import { reviewGames } from "${new URL("../../../pipelines/mod.ts", import.meta.url)}";
    await reviewGames("out/annotated.mpgn", { effort: "quick", table: 14, threads: 1, out: "narrow" });`,
  );
  const args = ["run", "-q", "-P=cli", "--config", `${ROOT}deno.json`, script];
  const { code, stderr } = await outcome(
    new Deno.Command(Deno.execPath(), { args, cwd: folder.root, ...PIPES }).spawn(),
  );
  assert.deepEqual([code, linksIn("narrow/report.html")], [0, []], stderr);
});

Deno.test("a report of many games is split into linked pages", async () => {
  using folder = tempFolder();
  const games = parseGames(`[Position "1,0,0,1,0,1/22/1,0,0,1,1,0/20/1"]\n[PitNumbers "index"]\n5 0 *\n`.repeat(505));
  await review(folder, games, { keepDuplicates: true, table: 6 });
  const pages = ["report.html", "report-2.html", "report-3.html"].map((name) => folder.read(`out/${name}`));
  assert.deepEqual(pages.map((page) => page.match(/<details/g).length), [250, 250, 5]);
  assert.match(pages[0], /href="report-3.html">501–505/);
  await review(folder, games.slice(0, 5), { keepDuplicates: true, table: 6 });
  assert.deepEqual(readdirSync(folder.path("out")).filter((name) => /^report.*html$/.test(name)), ["report.html"]);
});

Deno.test("accuracy rises from random through easy and medium to perfect", async () => {
  using folder = tempFolder();
  const levels = ["random", "easy", "medium", "perfect"], options = { table: 20, threads: 1 };
  // A round robin, since accuracy depends on the opponent too.
  await runTournament(levels, { ...options, games: 6, stones: 3, out: folder.path("games") });
  await reviewGames(folder.path("games"), { ...options, skip: 6, effort: "exact", out: folder.path("out") });
  const players = csvRecords(folder.read("out/players.csv"));
  assert.deepEqual(players.map(({ name }) => name), levels.toReversed());
  assert(players[0].accuracy === "100" && Number(players[3].accuracy) < 65);
});

Deno.test("a player's figures are marked in every table if any of their moves is an estimate", async () => {
  const games = [gameOf(cases[0].moves, "Red", "Blue")];
  for (const [options, exact] of [[{ table: 4, effort: "quick" }, false], [{ skip: 24 }, true]]) {
    using folder = tempFolder();
    const { reviews, players } = await review(folder, games, { ...options, player: "Red" });
    const printed = `${gameText(reviews[0], "Game 1", "en")}\n${playersText(players, "en")}`;
    const read = (name) => folder.read(`out/${name}`), tables = read("report.html").match(/<table>.*?<\/table>/gs);
    const texts = [printed.match(/^Red .*/gm), tables.slice(0, 2), read("annotated.mpgn").match(/Accuracy1.*/)].flat();
    assert.deepEqual(texts.map((text) => !/~\d/.test(text)), Array(5).fill(exact));
    for (const name of ["players.csv", "games.csv"]) assert.equal(csvRecords(read(name))[0].exact, `${exact}`);
  }
});

Deno.test("an error is explained alike in the review, the table, the MPGN and its card, in the language asked for", async () => {
  using folder = tempFolder();
  const options = { lang: "tr", csv: "standard", viewer: "https://club.test/m/" };
  const { reviews: [{ moves }] } = await review(folder, [CLUB[4]], options);
  const rows = csvRecords(folder.read("out/moves.csv"));
  const [{ comments }] = parseGames(folder.read("out/annotated.mpgn"));
  const page = pageOf(folder.read("out/report.html"));
  const errors = [...moves.entries()].filter(([, { miss }]) => miss);
  assert(new Set(errors.map(([, { player }]) => player)).size === 2);
  for (const [ply, { refutation, reason, explanation, player, pit }] of errors) {
    assert.match(explanation, /taş|hamle|oyun/);
    assert.partialDeepStrictEqual(rows[ply], { refutation: refutation.join(" "), reason, explanation });
    assert(comments[ply + 1].endsWith(`reason ${reason}: ${explanation}]`));

    const card = page.querySelector(page.querySelector(`.moves [href$="-${ply + 1}"]`).hash);
    assert(card.textContent.includes(explanation) && card.querySelectorAll("svg").length === 3);
    const [position, punishment] = [...card.querySelectorAll("a")].map(({ href }) => href.split("#study?"));
    const query = new URLSearchParams(position[1]), before = START.after(...CLUB[4].moves.slice(0, ply));
    assert.equal(position[0], options.viewer);
    assert.deepEqual([query.get("position"), query.get("side") ?? "1"], [`${before}`, `${player}`]);
    assert(`${[pit, ...refutation]}`.startsWith(new URLSearchParams(punishment[1]).get("moves")));
  }
  const listed = textsOf(page, ".moves li").flatMap((turn) => turn.match(/\d/g)).map(Number);
  assert.deepEqual(listed, CLUB[4].moves.map((pit) => pit % 7 + 1));
  await assert.rejects(review(folder, CLUB, { viewer: "javascript:1" }), /must be an address that begins with http/);
});

Deno.test("a player's page has their repeated errors, their openings, and the whole archive's average", async () => {
  using folder = tempFolder();
  const { reviews: own } = await review(folder, CLUB, { player: PUPIL });
  const page = pageOf(folder.read("out/report.html"));
  assert.equal(own.length, 5);
  assert.doesNotMatch(textsOf(page, "figure").join(), /Sarı/);
  assert(textsOf(page, "summary").every((text) => /Accuracy ~?[\d.]+ \d\d\.03/.test(text)));
  assert.match(page.body.textContent, /Misplayed \d times out of \d\s+\(games 1, 2, 3/);
  assert.deepEqual(tableUnder(page, "Over time")[0].slice(0, 2), ["1 Mar 2026 – 5 Mar 2026", "5"]);
  assert.deepEqual(tableUnder(page, "first player")[0].slice(0, 2), [`${PUPIL}: 4, 6`, "3"]);
  assert.match(tableUnder(page, "first player")[0][3], /^Move 1: pit 4, where pit 5 is better \(3 of 3\)/);
  assert.equal(tableUnder(page, "second player").length, 1);

  const all = await review(folder, CLUB);
  assert.equal(all.resumedGames, 7);
  const deepRate = (moves) => {
    const chosen = moves.filter(({ forced }) => !forced);
    const rate = 100 * chosen.filter(({ reason }) => reason === "deep").length / chosen.length;
    return `${chosen.every(({ exact }) => exact) ? "" : "~"}${rate.toFixed(1)}`;
  };
  const theirs = own.flatMap(({ game, moves }) => moves.filter(({ player }) => game.tags[`Player${player}`] === PUPIL));
  const everyones = all.reviews.flatMap(({ moves }) => moves);
  assert.deepEqual(tableUnder(page, "Why moves").at(-1).slice(2, 4), [theirs, everyones].map(deepRate));
});

Deno.test("a player with only results gets a page all the same", async () => {
  using folder = tempFolder();
  const games = parseGames(mpgnOf(["28-20", "1-0", "0-1"].map((Result) => gameOf([], "Mavi", "Sarı", { Result }))));
  const { reviews } = await review(folder, games, { table: 4, player: "mavi" });
  assert.match(gameText(reviews[0], "Game 1", "en"), /28-20. No moves were recorded/);
  assert.doesNotMatch(pageOf(folder.read("out/report.html")).body.textContent, /NaN|undefined|Infinity|unfinished/);
});
