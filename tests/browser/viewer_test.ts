import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { winningChances } from "../../analysis/mod.ts";
import { studyRoute } from "../../analysis/study_route.ts";
import { formatGame, GameState, parseGames, parsePosition } from "../../engine/mod.ts";
import { Book } from "../../engine/search/book.ts";
import { cachedSite } from "../../pipelines/batch/site/cached_site.ts";
import { casePath, mangalaJson, moveValue, randomMoves, readCases, ROOT, tempFolder } from "../helpers.ts";
import {
  browserTest,
  counts,
  download,
  newGame,
  openFiles,
  paste,
  PLAIN_HOST,
  PLAYABLE,
  press,
  see,
  seeBoard,
  sowPit,
} from "./browser.ts";

const START = GameState.start();
const notes = (page) => page.locator(".board .note.proven:not(:empty)").allTextContents();
const seeProofs = (page, count) => page.locator(".board .note.proven:not(:empty)").nth(count - 1).waitFor();

browserTest(
  "study proves the first moves, branches, undoes, and loads nothing from elsewhere",
  async ({ visit, server }) => {
    const urls = [];
    const page = await visit("", { prepare: (page) => page.on("request", (request) => urls.push(request.url())) });
    await seeProofs(page, 6);
    assert.deepEqual(await notes(page), ["-8", "-8", "-8", "-2", "0", "-2"]);
    assert(urls.every((url) => url.startsWith(server.url) || url.startsWith("data:")));

    await page.goto(`${server.url}#study?moves=4,11,5`);
    await seeBoard(page, START.after(4, 11, 5));
    for (const key of ["ArrowLeft", "ArrowLeft", "1"]) await page.keyboard.press(key);
    await see(page, "You have left the game's moves");
    assert.deepEqual((await download(page)).variations[2][0].moves, [7]);
    await press(page, "Undo");
    await page.keyboard.press("End");
    await seeBoard(page, START.after(4, 11, 5));
    await press(page, "Openings");
    await see(page, "Games that reached this position");
    await press(page, "Set up");
    await page.getByLabel("Position text").fill("1,6,1,1,2,0/13/0,1,2,2,1,1/17/1");
    await press(page, "Use this text");
    await seeProofs(page, 5);
    assert.deepEqual(await notes(page), ["-8", "+2", "+2", "-2", "-4"]);
  },
);

browserTest("the evaluation bar gives P1's chances, and stands in the middle for a proven draw", async ({ visit }) => {
  const percent = 100 - Math.round(100 * winningChances(8, 48));
  await see(await visit("#study?moves=0"), `-8 stones for Player 1 (proven) · ${percent}% chances`);
  for (const route of ["#study", "#study?moves=4"]) {
    const page = await visit(route);
    await see(page, "0 a draw (proven)");
    assert.equal(await page.locator(".share").evaluate(({ style }) => style.width), "50%");
  }
});

Deno.test("the first screen needs under 300 KB compressed", async () => {
  const site = await cachedSite();
  const imports = (name) =>
    [...new TextDecoder().decode(site.get(name)).matchAll(/(?:from|import)"\.\/([\w-]+\.js)"/g)].map((found) =>
      found[1]
    );
  const needed = new Set(["main.js"]);
  for (const name of needed) imports(name).forEach((other) => needed.add(other));
  const bytes = [...needed, "index.html", "style.css", "worker.js", "kernel.wasm", "mangala.net"].reduce(
    (sum, name) => sum + gzipSync(site.get(name)).length,
    0,
  );
  assert(needed.size > 1 && bytes < 300_000, `${bytes}`);
});

browserTest("files open with the reader's own messages, names stay text, and a match is rated", async ({ visit }) => {
  using folder = tempFolder();
  const [{ elo }] = await mangalaJson("selfplay --games 30 --p1 easy --p2 greedy --out match", { cwd: folder.root });
  const page = await visit();
  await press(page, "Games");
  await page.locator("[type=file]").first().setInputFiles(
    ["names", "pass", "windows-1254"].map((name) => casePath(`mpgn/${name}.mpgn`)),
  );
  await see(page, "pass.mpgn: line 8, game 1: a pass is not a Mangala move");
  await see(page, `=1+1 "A" <b>team</b>`);
  await see(page, "Kırmızı Takım Ğ");
  await page.locator("[webkitdirectory]").setInputFiles(folder.path("match"));
  await see(page, "30 of 30 games");
  await press(page, "Match");
  await see(page, `+${elo.toFixed(1)}`);
});

browserTest(
  "a workbook's library loads only for a workbook, and the page says how each file was read",
  async ({ visit }) => {
    const page = await visit("#study", { serviceWorkers: "block" }), fetched = [];
    page.on("request", (request) => fetched.push(request.url()));
    const open = async (name, buffer) => {
      await press(page, "Games");
      await openFiles(page, { name, mimeType: "application/octet-stream", buffer });
    };
    const sample = (name) => Buffer.from(Deno.readFileSync(casePath(name)));
    await open("sets.gz", gzipSync(sample("tables/match-scores.csv")));
    await see(page, "results are sets won, and each set is a game");
    assert(!fetched.some((url) => url.includes("workbook")));
    await open("club", sample("tables/workbook.xlsx"));
    await see(page, /pits are numbered as “1-6 for both sides” \(assumed/);
    await see(page, "2. Cem – Defne");
    assert(fetched.some((url) => url.includes("workbook")));

    await open("other.mpgn", Buffer.from(`${sample("ratings/last-mover-untagged.mpgn")}\n[White "Ada"]\n4 11 *`));
    await see(page, "this one may be under those rules too: choose under");
    await page.getByLabel("Rules in untagged games").selectOption("mangala-last-mover");
    await see(page, "2. Ada");
    await open("cut.gz", gzipSync(sample("tables/match-scores.csv")).subarray(0, 60));
    await see(page, "the gzip data is damaged");
  },
);

browserTest("a spreadsheet opens, and what was skipped in a score sheet is shown", async ({ visit }) => {
  const page = await visit();
  await press(page, "Games");
  await page.locator("[type=file]").first().setInputFiles(
    ["sheet-excel-tr.csv", "lone-number.mpgn"].map((name) => casePath(`untidy/${name}`)),
  );
  await see(page, "1. Çınar – Ömür");
  await see(page, "5 of 5 games");
  await see(page, "lone-number.mpgn: line 9: skipped the lone number 3");
});

browserTest("a pasted game is reviewed, and the better move can be tried", async ({ visit }) => {
  const [{ moves }] = readCases("games.jsonl");
  const page = await visit();
  await paste(page, formatGame({ tags: {}, start: START, moves, comments: {} }));
  await page.locator(".move").last().waitFor();
  await press(page, "Review");
  await see(page, /\d\d of 41 moves are proven/);
  await see(page, "Pit 4 lost 2 stones. Pit 5 was better.");
  await see(page, /After pit 4 \(played\) – P1: 4, \d → P2: \d/);
  await press(page, "See what follows");
  await page.waitForFunction(() => document.querySelector("[type=range]").valueAsNumber > 2);
  await press(page, "Try the better move");
  await seeBoard(page, START.after(4));
});

browserTest("a report's link opens its position from the player's side", async ({ visit }) => {
  const state = START.after(4);
  const page = await visit(`#${studyRoute(state, [], 2)}`);
  await seeBoard(page, state);
  assert.equal(await page.locator(".pit.far[data-slot='0']").count(), 1);
});

browserTest("a whole game against the engine survives a reload, and ends in a review", async ({ visit }) => {
  const page = await visit("#play");
  const turn = page.locator(`${PLAYABLE}, button:text("Review the game")`).first();
  await press(page, "Hint");
  await page.locator(".cue[data-slot='4']").waitFor();
  for (let moves = 0; await turn.getAttribute("data-slot") !== null; moves++) {
    await turn.click();
    if (moves !== 2) continue;
    await turn.waitFor();
    const before = await counts(page);
    await page.reload();
    await press(page, "Undo");
    assert.notDeepEqual(await counts(page), before);
    await press(page, "Redo");
    assert.deepEqual(await counts(page), before);
  }
  const game = await download(page);
  assert.deepEqual([game.tags.Player2, START.after(...game.moves).gameOver, START.after(...game.moves).pits], [
    "Easy",
    true,
    await counts(page),
  ]);
  await press(page, "Review the game");
  await see(page, "Accuracy");
});

browserTest("two engines play each other to the end", async ({ visit }) => {
  const page = await visit("#play");
  await newGame(page, "medium", "easy");
  await see(page, "Review the game");
  assert.deepEqual((await download(page)).tags.Player1, "Medium");
});

browserTest("a clock that runs out while the page sleeps loses the game", async ({ visit }) => {
  const page = await visit("#play", { prepare: (page) => page.clock.install() });
  await newGame(page, "person", "person", "bullet");
  await sowPit(page, 4);
  await page.clock.fastForward(61_000);
  await see(page, "Player 1 wins on time");
  const { tags } = await download(page);
  assert.deepEqual([tags.Termination, tags.TimeControl], ["P2 lost on time", "60+1"]);
  await press(page, "Open in Study");
  await page.locator("main.study .status").getByText("Player 1 wins on time").waitFor();
});

browserTest("the tutorial can be played on a phone, in Turkish, by keyboard, with its animation", async ({ visit }) => {
  const page = await visit("#learn", {
    locale: "tr-TR",
    viewport: { width: 360, height: 700 },
    settings: { speed: "double" },
  });
  await page.locator(".cue").waitFor();
  await page.keyboard.press("1");
  await see(page, "O değil.");
  for (const [lesson, key] of ["2", "4", "6", "2", "6"].entries()) {
    await page.keyboard.press(key);
    await see(page, "Aferin.");
    if (lesson === 4) await see(page, "28–20 kazandınız");
    await page.keyboard.press("Enter");
  }
  await see(page, "Yeni oyun");
  for (const screen of ["İncele", "Oyna", "Öğren", "Bulmaca", "Talim", "Arkadaş"]) {
    await page.getByRole("link", { name: screen, exact: true }).click();
    await page.locator(".card").first().waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, screen);
  }
});

browserTest("a puzzle refutes a wrong move, takes the right ones, and is remembered", async ({ visit }) => {
  const [{ tempting, steps }] = JSON.parse(Deno.readTextFileSync(`${ROOT}data/puzzles.json`)).puzzles;
  const page = await visit("#puzzles");
  await sowPit(page, tempting);
  await seeBoard(page, parsePosition(steps[0].position).after(tempting, ...steps[0].refutations[tempting]));
  await press(page, "Try again");
  await press(page, "Hint");
  await see(page, "Think about");
  for (const { pit } of steps) await sowPit(page, pit);
  await see(page, "Solved. With best play");
  await page.reload();
  await see(page, "Solved: 1 of");
});

browserTest("the single file works from disk", async ({ visit }) => {
  using folder = tempFolder();
  await mangalaJson(["site", "--out", folder.root]);
  const page = await visit(
    pathToFileURL(Deno.realPathSync(folder.write("alone/m.html", folder.read("mangala.html")))).href,
  );
  await seeProofs(page, 6);
  await press(page, "Games");
  await press(page, "Sample engine games");
  await see(page, "24 of 24 games");
  await press(page, "Review");
  await see(page, "moves are proven");
});

browserTest(
  "on plain HTTP, with no clipboard API or service worker, it still evaluates and copies",
  async ({ visit, server }) => {
    const page = await visit(`http://${PLAIN_HOST}:${server.port}/#study?moves=4`);
    assert.deepEqual(await page.evaluate(() => [typeof navigator.clipboard, typeof navigator.serviceWorker]), [
      "undefined",
      "undefined",
    ]);
    await seeProofs(page, 6);
    await press(page, "Copy MPGN");
    await see(page, "Copied");
    await press(page, "Games");
    await page.getByLabel("Paste MPGN here").press("ControlOrMeta+v");
    assert.deepEqual(parseGames(await page.getByLabel("Paste MPGN here").inputValue())[0].moves, [4]);
  },
);

browserTest("a site with the user's book shows it under that book's rules, from disk", async ({ visit }) => {
  using folder = tempFolder();
  const start = GameState.start("kalah"), book = new Book("kalah");
  // No search would give these values.
  for (const pit of start.legal) book.set(start.after(pit), { value: 30 + 2 * pit, exact: true });
  const [{ singleFile }] = await mangalaJson([
    "site",
    "--out",
    folder.path("site"),
    "--book",
    folder.write("own.book", `${book}`),
  ]);
  const page = await visit(`${pathToFileURL(singleFile)}#study?rules=kalah`);
  await seeProofs(page, 6);
  assert.deepEqual(await notes(page), ["-30", "-32", "+34", "-36", "-38", "-40"]);
  await press(page, "Openings");
  await page.getByRole("cell", { name: "+34" }).waitFor();
  await page.goto(`${pathToFileURL(singleFile)}#study?moves=4`);
  await page.getByRole("cell", { name: "0", exact: true }).first().waitFor();
});

browserTest("Openings says who played a move, what ratings predict, and what was not counted", async ({ visit }) => {
  const page = await visit("#study?moves=4");
  await press(page, "Openings");
  await see(page, /expected \d\d/);
  await see(page, /Pit 4: easy played \d+ of its \d+ games/);
  await see(page, "the first moves were assigned evenly");
  const line = randomMoves(START, 1, 12);
  await page.goto(page.url().replace(/#.*/, `#study?moves=${line}`));
  await press(page, "Openings");
  await see(page, "There are no statistics past 10 sowings");
  assert.equal(await page.getByRole("columnheader", { name: "Games" }).count(), 0);
});

browserTest("Study sets up other switches and starts, and takes them from a link", async ({ visit }) => {
  const rules = "mangala:even-capture=off,sweep=owner";
  const page = await visit("#study");
  await press(page, "Set up");
  await page.getByLabel("Making an opposing pit even captures it").uncheck();
  await page.getByLabel("The last stones go to").selectOption("owner");
  await page.getByLabel("Stones in each pit").selectOption("6");
  await press(page, "Start position");
  await seeBoard(page, GameState.start(rules, 6));
  await see(page, "Rules: mangala:even-capture=off, sweep=owner");

  const ending = parsePosition("0,1,0,2,0,1/40/1,0,0,3,0,1/23/1", rules);
  await page.goto(new URL(`#study?position=${ending}&rules=${rules}`, page.url()).href);
  await seeBoard(page, ending);
  await seeProofs(page, 3);
  assert.deepEqual((await notes(page)).filter(Boolean).map(Number), ending.legal.map((pit) => moveValue(ending, pit)));
  await page.goto(new URL("#study?stones=5&moves=0", page.url()).href);
  await seeBoard(page, GameState.start("mangala", 5).after(0));
});
