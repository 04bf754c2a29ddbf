import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { parseGames, parsePosition } from "../../engine/mod.ts";
import { minePuzzles, reviewGames } from "../../pipelines/mod.ts";
import { ROOT, tempFolder } from "../helpers.ts";
import { browserTest, openFiles, see, seeBoard, sowPit } from "./browser.ts";

const GAMES = parseGames(Deno.readTextFileSync(`${ROOT}data/season.mpgn`)).slice(0, 12);
const SMALL = { table: 20, threads: 1 };

browserTest("a season's pages fit a phone, and from disk their boards open in the viewer", async ({ visit }) => {
  using folder = tempFolder();
  await reviewGames(GAMES, { ...SMALL, site: true, effort: "quick", lang: "tr", out: folder.root });
  const firstIn = (name) => readdirSync(folder.path(name)).sort().slice(0, 2).map((page) => `${name}/${page}`);
  const page = await visit(pathToFileURL(folder.path("index.html")), { viewport: { width: 360, height: 740 } });
  for (const name of [...firstIn("games"), ...firstIn("players"), "index.html"]) {
    await page.goto(pathToFileURL(folder.path(name)).href);
    const tooWide = await page.$$eval(
      "html, .scroll",
      (all) => all.filter((part) => part.scrollWidth > part.clientWidth).length,
    );
    assert.equal(tooWide, 0, name);
  }
  await page.locator("tbody a").first().click();
  const position = await page.locator("figure svg").first().getAttribute("aria-label");
  await page.locator("figure a.open").first().click();
  await seeBoard(page, parsePosition(position));
});

browserTest("a missed puzzle accepts any move that holds the result, and no other", async ({ visit }) => {
  using folder = tempFolder();
  const { puzzles } = await minePuzzles(GAMES.slice(0, 4), { ...SMALL, missed: true, out: folder.root });
  const otherRight = ({ steps: [{ pit, values }] }) =>
    Object.keys(values).find((other) => other !== `${pit}` && values[other] > 0);
  const puzzle = puzzles.find(otherRight), [{ values }] = puzzle.steps;
  const page = await visit("#puzzles");
  await see(page, "Exactly one move");
  await openFiles(
    page,
    folder.write("one.json", JSON.stringify({ ...JSON.parse(folder.read("puzzles.json")), puzzles: [puzzle] })),
  );
  await see(page, "Several moves win");
  await sowPit(page, puzzle.played);
  await page.getByRole("button", { name: "Try again" }).click();
  await sowPit(page, otherRight(puzzle));
  await see(page, `Solved. With best play you win by ${values[otherRight(puzzle)]}`);
  await seeBoard(page, parsePosition(puzzle.position).after(Number(otherRight(puzzle))));
});
