// The viewer opens what the commands write, and agrees with them.
import assert from "node:assert/strict";
import { errorPlies } from "../../analysis/review/review.ts";
import { formatGame, GameState, parseGames, parsePosition } from "../../engine/mod.ts";
import { Book } from "../../engine/search/book.ts";
import { reviewGames } from "../../pipelines/mod.ts";
import { mangalaJson, randomMoves, ROOT, tempFolder } from "../helpers.ts";
import {
  browserTest,
  download,
  goTo,
  named,
  openFiles,
  paste,
  press,
  see,
  seeBoard,
  sowPit,
  textFile,
} from "./browser.ts";

const START = GameState.start();
const SAMPLE = `${ROOT}data/sample.mpgn`;

browserTest("a review is the command's, for every game of an archive", async ({ visit }) => {
  using folder = tempFolder();
  const reviews = await reviewGames(SAMPLE, { out: folder.path("review"), threads: 1 });
  const page = await visit();
  await press(page, "Games");
  await openFiles(page, SAMPLE);
  for (const [index, review] of reviews.entries()) {
    await press(page, "Games");
    await page.locator(".games button").nth(index).click();
    await press(page, "Review");
    await see(page, `${review.moves.length} of ${review.moves.length} moves are proven`);
    const accuracy = await page.locator("td b").allTextContents();
    assert.deepEqual(accuracy, review.accuracy.map((figure) => figure.toFixed(1)), `game ${index + 1}`);
    const items = await page.locator(".errors li").allTextContents(), plies = errorPlies(review);
    assert.equal(items.length, plies.length);
    plies.forEach((ply, at) => {
      const { player, loss, best, explanation } = review.moves[ply];
      const parts = [
        `Move ${ply + 1}, ${review.game.tags[`Player${player}`]}`,
        `lost ${loss} stones. Pit ${best % 7 + 1} was`,
        explanation,
      ];
      for (const part of parts) assert(items[at].includes(part), `game ${index + 1}: ${part} in ${items[at]}`);
      assert.equal(items[at].includes("Turning point"), ply === review.turningPoint);
    });
  }
});

browserTest(
  "a review that is not all proven is marked as provisional, and the board still answers",
  async ({ visit }) => {
    const start = GameState.start("mangala", 6), moves = randomMoves(start, 1, 3);
    const page = await visit(`#study?stones=6&moves=${moves}`);
    await press(page, "Review");
    await see(page, "Provisional, and may change");
    assert.match((await page.locator("td b").allTextContents()).join(), /^~[\d.]+,~[\d.]+$/);
    await page.keyboard.press("Home");
    await page.locator(".board .note.estimated:not(:empty)").nth(5).waitFor();
  },
);

browserTest(
  "a match folder's review is not counted again, and a long list can be searched and paged",
  async ({ visit }) => {
    using folder = tempFolder();
    await mangalaJson("selfplay --games 6 --p1 easy --p2 greedy --out match", { cwd: folder.root });
    await mangalaJson("review match --quick --table 10 --out match/review", { cwd: folder.root });
    const page = await visit();
    await press(page, "Games");
    await page.locator("[webkitdirectory]").setInputFiles(folder.path("match"));
    await see(page, "6 of 6 games");

    const games = Array.from({ length: 750 }, (_, index) => {
      const tags = {
        Player1: index % 3 ? "Red" : "Kırmızı",
        Event: index % 5 ? "League" : "Gençlik",
        Date: `2024-03-0${1 + index % 2}`,
        Round: `${1 + index % 9}`,
      };
      return formatGame({ tags, start: START, moves: [4] });
    });
    await openFiles(page, textFile("club.mpgn", games.join("")));
    await see(page, "2024-03-01 · Gençlik · Round 1");
    for (
      const [search, found] of [["genclik", 150], ["2024-03-02", 375], ["round 9", 83], ["genclik kirmizi", 50], [
        "KIRMIZI",
        250,
      ]]
    ) {
      await page.getByRole("searchbox").fill(search);
      await see(page, new RegExp(`^${found} of 750 games`));
    }
    await press(page, "Show more (50 left)");
    await see(page, "748. Kırmızı");
  },
);

browserTest(
  "a puzzles.json opens on Puzzles with its rules marked, and a bad one changes nothing",
  async ({ visit }) => {
    using folder = tempFolder();
    const start = GameState.start("kalah", 2);
    folder.write(
      "games.mpgn",
      Array.from({ length: 20 }, (_, seed) => formatGame({ start, moves: randomMoves(start, seed) })).join(""),
    );
    await mangalaJson("puzzles games.mpgn --rules kalah --count 2 --table 12 --out set", { cwd: folder.root });
    const text = folder.read("set/puzzles.json"), [{ position, steps }] = JSON.parse(text).puzzles;
    const page = await visit("#puzzles");
    await openFiles(page, textFile("mine.json", text));
    await page.locator(".stage").getByText("Rules: kalah").waitFor();
    await openFiles(page, textFile("edited.json", text.replace(/"pit":\d+/, `"pit":6`)));
    await see(page, "edited.json: puzzle 1: one of its moves is not legal");
    await page.reload();
    await seeBoard(page, parsePosition(position, "kalah"));
    await sowPit(page, ...steps.map(({ pit }) => pit));
    await see(page, "Solved: 1 of 2");
    await press(page, "Close this file");
    await see(page, "Solved: 0 of");
  },
);

browserTest("a book opens under its own rules, and an edited one is refused", async ({ visit }) => {
  const start = GameState.start("kalah"), book = new Book("kalah");
  // No search would give these values.
  for (const pit of start.legal) book.set(start.after(pit), { value: 30 + 2 * pit, exact: true });
  const page = await visit();
  await press(page, "Games");
  await openFiles(page, textFile("edited.book", `${book}`.replace(" 30", " 28")));
  await see(page, "edited.book: it is damaged or was edited");
  await openFiles(page, textFile("own.book", `${book}`));
  await page.getByRole("cell", { name: "+34" }).waitFor();
  await page.locator(".board .note.proven").getByText("+34").waitFor();
  await see(page, "from your book, own.book");
});

const REPERTOIRE = `[Repertoire "P1"]\n[PitNumbers "index"]\n\n4 {The only move} 11 (12 0) 5 *\n`;

browserTest(
  "a repertoire shows its variations in Study, and is drilled until each line is known",
  async ({ visit }) => {
    const page = await visit();
    await paste(page, REPERTOIRE);
    await page.locator(".variation .move").last().click();
    await seeBoard(page, START.after(4, 12, 0));
    assert.deepEqual(await download(page), parseGames(formatGame(parseGames(REPERTOIRE)[0]))[0]);
    await goTo(page, "Drill");
    await openFiles(page, textFile("mine.mpgn", REPERTOIRE));
    await sowPit(page, 0);
    await see(page, "The repertoire plays pit 5.");
    await sowPit(page, 4);
    await see(page, "The only move");
    await sowPit(page, 5);
    await see(page, "It will come again");
    await press(page, "Next line");
    await sowPit(page, 4, 0);
    await page.reload();
    await see(page, "Known: 1 of 2 lines");
    await sowPit(page, 4, 5);
    await see(page, "Known: 2 of 2 lines");
  },
);

const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    const onTop = document.elementFromPoint((left + right) / 2, top + 2);
    return top >= -1 && bottom <= innerHeight && element.contains(onTop);
  });

browserTest("on a phone either way up, the board stays in view through New game and a review", async ({ visit }) => {
  for (const viewport of [{ width: 360, height: 640 }, { width: 740, height: 360 }]) {
    const page = await visit("#play", { viewport }), board = page.locator(".board");
    assert(await isInView(board));
    assert(
      await page.locator(".caption small").first().evaluate((label) =>
        parseFloat(getComputedStyle(label).fontSize) >= 12
      ),
    );
    await press(page, "New game");
    assert(await isInView(board));
    await goTo(page, "Study");
    await paste(page, formatGame({ start: START, moves: randomMoves(START, 2) }));
    await page.locator(".move").first().waitFor();
    await press(page, "Review");
    await see(page, "moves are proven");
    assert(await isInView(page.getByText("moves are proven")));
    assert((await page.locator(".chart").boundingBox()).y < viewport.height - 100);
    const last = page.locator(".errors li").last();
    await named(last, "See what follows").scrollIntoViewIfNeeded();
    const place = await last.boundingBox();
    await press(last, "See what follows");
    await page.locator(".errors li[aria-current]").waitFor();
    assert(Math.abs((await last.boundingBox()).y - place.y) < 30 && await isInView(board));
  }
});

browserTest("the Turkish page tells of faults in Turkish, by what it shows", async ({ visit }) => {
  const page = await visit("#study?moves=4,4", { locale: "tr" });
  await see(page, "Bu bağlantı açılamadı: hamlelerden biri kurallara uymuyor");
  await paste(page, "4 *\n\n1. P1 pit 9 *");
  await see(page, "satır 1, oyun 1: kuyu numaraları “0-5 ve 7-12”");
  await press(page, "Konum");
  await page.getByRole("spinbutton", { name: "2. oyuncu, 1. kuyu" }).fill("-1");
  await press(page, "Bu konumu kullan");
  await see(page, "2. oyuncu, 1. kuyu: taş sayısı 0 ile 72 arasında");
  await goTo(page, "Arkadaş");
  await page.getByLabel("Oda kodu").fill("IIII");
  await press(page, "Katıl");
  await see(page, "Bu kodla bir oda yok.");
}, { expectedErrors: /status of 400/ });
