// A game's record holds the moves that were played and its true result, and nothing replaces it unkept.
import assert from "node:assert/strict";
import { formatGame, GameState } from "../../engine/mod.ts";
import { mangalaJson, randomMoves, ROOT, tempFolder } from "../helpers.ts";
import {
  browserTest,
  download,
  goTo,
  newGame,
  openFiles,
  paste,
  PLAYABLE,
  press,
  see,
  seeBoard,
  sowPit,
  textFile,
} from "./browser.ts";

const START = GameState.start();
const SAMPLE = `${ROOT}data/sample.mpgn`;
const recentGames = (page) => page.locator(".recent button").allTextContents();
const withClock = { prepare: (page) => page.clock.install({ time: new Date(2024, 2, 5, 12) }) };

browserTest("trying a line leaves a typed game as it is, and Review leads back to it", async ({ visit }) => {
  const page = await visit();
  await sowPit(page, 0);
  await press(page, "Review");
  for (const button of ["Try the better move", "See what follows"]) {
    await press(page, button);
    await page.locator(PLAYABLE).first().click();
    await press(page, "Back to the game");
    await press(page, "Moves");
    assert.deepEqual((await download(page)).moves, [0]);
    await press(page, "Review");
  }
  await press(page, "Try the better move");
  await press(page.locator(".errors"), "Back to the game");
  await page.keyboard.press("End");
  await seeBoard(page, START.after(0));
});

browserTest("moves that were taken back are not in the record, which has the day of the game", async ({ visit }) => {
  const page = await visit("#play", withClock);
  await newGame(page, "person", "person", "bullet");
  for (const pit of [4, 5]) {
    await sowPit(page, pit);
    await press(page, "Undo");
  }
  await see(page, "No moves yet");
  await page.clock.fastForward(3 * 86_400_000);
  await see(page, "Player 2 wins on time");
  const { moves, tags } = await download(page);
  assert.deepEqual([moves, tags.Result, tags.Date], [[], "0-0", "2024-03-05"]);
});

browserTest("Recent games gives each result as the board did, and a review keeps one's side", async ({ visit }) => {
  const page = await visit("#play", withClock), moves = randomMoves(START, 1);
  await newGame(page, "person", "person");
  await page.locator(PLAYABLE).first().waitFor();
  await page.keyboard.type(moves.map((pit) => pit % 7 + 1).join(""));
  await newGame(page, "easy", "person", "bullet");
  await page.locator(PLAYABLE).first().waitFor();
  await page.clock.fastForward(61_000);
  await press(page, "Review the game");
  await page.locator(`main.study .pit.far[data-slot="0"]`).waitFor();
  await goTo(page, "Play");
  await press(page, "New game");
  const [flagged, finished] = await recentGames(page);
  assert.match(flagged, /^Easy – Player 21-0Easy wins on time/);
  assert(finished.startsWith(`Player 1 – Player 2${START.after(...moves).score.join("-")}`), finished);
});

browserTest("a game that is keyed in can be given names and a resignation", async ({ visit }) => {
  const page = await visit("", { locale: "tr" });
  await sowPit(page, 4, 11, 5);
  await page.getByText("Adlar ve sonuç").click();
  await page.getByRole("textbox", { name: "1. oyuncu" }).fill("Kırmızı");
  await page.keyboard.press("Tab");
  await page.keyboard.type("Mavi 2\t");
  await page.getByLabel("Oyun nasıl bitti").selectOption({ label: "1. oyuncu çekildi" });
  await see(page, "Kırmızı çekildi. Kazanan: Mavi 2");
  await page.reload();
  const { moves, tags } = await download(page, "MPGN indir");
  assert.deepEqual([moves, tags.Player1, tags.Player2, tags.Termination], [
    [4, 11, 5],
    "Kırmızı",
    "Mavi 2",
    "P1 resigned",
  ]);
});

browserTest("a new name keeps the result, and an edit leaves the pasted game within reach", async ({ visit }) => {
  const page = await visit(),
    tags = { Player1: "Red", Player2: "Blue", Result: "2-1", Termination: "Red lost on time" };
  await paste(page, formatGame({ tags, start: START, moves: [4, 11, 5] }));
  await page.locator(".move").last().click();
  await page.getByText("Names and result").click();
  await page.getByRole("textbox", { name: "Player 1" }).pressSequentially("Dark ");
  await see(page, "Blue wins on time");
  await page.reload();
  assert.match((await download(page)).tags.Player1, /Dark/);
  for (const edit of ["Delete from this move", undefined]) {
    await press(page, "Games");
    await page.locator(".recent button", { hasText: "Pasted text" }).click();
    await page.keyboard.press("End");
    await seeBoard(page, START.after(4, 11, 5));
    if (edit) await press(page, edit);
  }
});

browserTest("every pasted game is kept, and a paste leaves a half-typed sheet alone", async ({ visit }) => {
  const page = await visit();
  const pasteGame = async (name, moves, comments = {}) => {
    await paste(page, formatGame({ tags: { Player1: name }, start: START, moves, comments }));
    await page.locator(".stage .seat").getByText(name).waitFor();
    await press(page, "Games");
  };
  await sowPit(page, 0);
  await press(page, "Games");
  await page.getByLabel("Paste MPGN here").fill("5 6 2");
  await pasteGame("Red", [4, 11]);
  await page.locator(".recent button", { hasText: "1 move" }).click();
  await pasteGame("Blue", [4, 11], { 1: "The best" });
  await pasteGame("Green", [3]);
  await pasteGame("Red", [4, 11]);
  await paste(page, "1. P1 pit 9 *");
  await see(page, "is not one of P1's pits");
  await page.reload();
  assert.equal(await page.getByLabel("Paste MPGN here").inputValue(), "5 6 2");
  assert.deepEqual((await recentGames(page)).map((text) => text.split(" –")[0]), ["Green", "Blue", "Red", "Player 1"]);
});

browserTest("a file that is refused replaces nothing, and a run's files count each game once", async ({ visit }) => {
  using folder = tempFolder();
  await mangalaJson("selfplay --games 6 --p1 easy --p2 greedy --out match", { cwd: folder.root });
  await mangalaJson("review match --quick --table 10 --out review", { cwd: folder.root });
  const filesOf = (run) => [...Deno.readDirSync(folder.path(run))].map(({ name }) => folder.path(`${run}/${name}`));
  const page = await visit("#drill");
  await see(page, "Learn a repertoire");
  await openFiles(page, textFile("mine.mpgn", `[Repertoire "P1"]\n[PitNumbers "index"]\n\n4 11 5 *\n`));
  await see(page, "Repertoire: mine.mpgn");
  await openFiles(page, textFile("results.csv", "White,Black,Result\nRed,Blue,1-0\n"));
  await see(page, "results.csv: it holds no moves");
  await page.reload();
  await see(page, "Repertoire: mine.mpgn");

  await goTo(page, "Study");
  await press(page, "Games");
  for (
    const files of [
      filesOf("match"),
      filesOf("review"),
      filesOf("match").filter((path) => /games\.\w+$/.test(path)),
    ]
  ) {
    await openFiles(page, SAMPLE);
    await see(page, "24 of 24 games");
    await openFiles(page, files);
    await see(page, "6 of 6 games");
    assert.equal(await page.locator(".problem, .problems").count(), 0);
  }
  await openFiles(page, folder.path("review/players.csv"));
  await page.locator(".problems").getByText("players.csv").waitFor();
  await see(page, "6 of 6 games");

  await openFiles(page, [folder.path("match/games.mpgn"), folder.path("review/annotated.mpgn")]);
  await see(page, "12 of 12 games");
  await press(page, "Match");
  await see(page, "Left out: 6");
  await press(page, "Openings");
  await see(page, "Games that reached this position: 6.");
});

browserTest("Set up keeps what is typed, uses the stones chosen, and lies as the board does", async ({ visit }) => {
  const page = await visit("#study?moves=4");
  const pit = page.getByRole("spinbutton", { name: "Player 1, pit 1" });
  await press(page, "Set up");
  await pit.fill("9");
  await pit.blur();
  await page.keyboard.press("ArrowLeft");
  await seeBoard(page, START);
  await page.keyboard.press("f");
  await page.locator(`.set-up > :first-child[aria-label="Player 1, treasury"]`).waitFor();
  await page.reload();
  assert.equal(await page.getByLabel("Position text").inputValue(), `9${`${START.after(4)}`.slice(1)}`);
  await press(page, "Copy from the board");
  await page.locator("button:disabled", { hasText: "Copy from the board" }).waitFor();
  assert.equal(await pit.inputValue(), "4");
  await page.getByLabel("Position text").fill("start");
  await page.getByLabel("Stones in each pit").selectOption("6");
  assert.equal(await page.getByLabel("Position text").inputValue(), `${GameState.start("mangala", 6)}`);
  await press(page, "Use this position");
  await seeBoard(page, GameState.start("mangala", 6));
});

browserTest("a set of puzzles opens unfiltered, and a wrong move is told by its result", async ({ visit }) => {
  const set = JSON.parse(Deno.readTextFileSync(`${ROOT}data/puzzles.json`));
  const own = set.puzzles.find(({ difficulty, steps: [{ values }] }) =>
    difficulty === "easy" && Math.max(...Object.values(values)) > 0 && Object.values(values).includes(0)
  );
  const page = await visit("#puzzles");
  await page.getByLabel("Difficulty").selectOption("hard");
  await openFiles(page, textFile("coach.json", JSON.stringify({ ...set, puzzles: [own] })));
  await see(page, "Solved: 0 of 1");
  const [pit] = Object.entries(own.steps[0].values).find(([, value]) => value === 0);
  await sowPit(page, pit);
  await see(page, `pit ${pit % 7 + 1} only draws`);
});

browserTest("on a low or narrow phone, the board is wide enough and its evaluation whole", async ({ visit }) => {
  const low = await visit("#study?moves=0", { viewport: { width: 780, height: 280 } });
  await see(low, "chances");
  const [stage, board] = await Promise.all([".stage", ".board"].map((name) => low.locator(name).boundingBox()));
  assert(board.width > 400 && stage.height <= 280, JSON.stringify([stage, board]));

  const narrow = await visit("#study?moves=0", { viewport: { width: 360, height: 640 }, locale: "tr" });
  await see(narrow, "şans");
  const isCut = (parts) => parts.some(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth);
  assert(!await narrow.locator(".reading, .reading > *").evaluateAll(isCut));
});
