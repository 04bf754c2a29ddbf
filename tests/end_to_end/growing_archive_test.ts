import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { GameState } from "../../engine/mod.ts";
import { reviewGames, streamReviews } from "../../pipelines/batch/review/review_games.ts";
import { checksumsIn, linesIn, mangala, mangalaJson, mpgnOf, readCases, tempFolder } from "../helpers.ts";

const GAMES = readCases("games.jsonl").map(({ moves }) => ({
  tags: {},
  start: GameState.start(),
  moves,
  comments: {},
}));
const outputsOf = (folder, out) =>
  Object.entries(checksumsIn(folder.path(out))).filter(([name]) => name !== "journal.jsonl" && !name.endsWith(".bak"));

for (const command of ["review club.mpgn --quick --table 12 --skip 20", "puzzles club.mpgn --table 12 --threads 1"]) {
  Deno.test(`${command.split(" ")[0]} does only new and changed games, and writes what a new folder gets`, async () => {
    using folder = tempFolder();
    const options = { cwd: folder.root };
    const [a, b, c, d, e] = GAMES;
    folder.write("club.mpgn", mpgnOf([a, b, c, d]));
    await mangalaJson(`${command} --out kept`, options);
    const renamed = { ...a, tags: { Player1: "Mavi" } }, corrected = { ...c, moves: c.moves.slice(0, -1) };
    folder.write("club.mpgn", mpgnOf([e, d, renamed, corrected]));
    const grown = await mangala(`${command} --out kept --json`, options);
    assert.match(grown.stderr, /^2 games had already been/m);
    assert.equal(linesIn(folder.path("kept/journal.jsonl")), 1 + 4 + 2);
    assert.deepEqual(grown.json, await mangalaJson(`${command} --out new`, options));
    assert.deepEqual(outputsOf(folder, "kept"), outputsOf(folder, "new"));

    folder.write("club.mpgn", mpgnOf([b]));
    assert.match((await mangala(`${command} --out kept`, options)).stderr, /kept as kept.*\.2\.bak.*\n1 game had/);
  });
}

Deno.test("with no --out, the same paths go on in their folder, and other paths or filters get their own", async () => {
  using folder = tempFolder();
  const review = (paths) => mangala(`review ${paths} --quick --table 8 --skip 20 --threads 1`, { cwd: folder.root });
  const runs = () => readdirSync(folder.path("runs")).filter((name) => name.startsWith("review")).length;
  folder.write("b.mpgn", mpgnOf(GAMES.slice(0, 1)));
  await review("b.mpgn");
  folder.write("b.mpgn", mpgnOf([{ ...GAMES[1], tags: { Event: "Cup" } }, GAMES[0]]));
  folder.write("a.mpgn", mpgnOf([GAMES[2]]));
  assert.match((await review("a.mpgn b.mpgn")).stderr, /^1 game had already been reviewed/);
  assert.equal(runs(), 1);
  await review("a.mpgn");
  await review("b.mpgn --event Cup");
  assert.equal(runs(), 3);
});

Deno.test("a stop among new games leaves the files of the old ones as they were", async () => {
  using folder = tempFolder();
  const options = { effort: "quick", table: 8, threads: 1, out: folder.root };
  await reviewGames(GAMES.slice(0, 1), options);
  const before = outputsOf(folder, ""), stop = new AbortController();
  await streamReviews(
    GAMES.toReversed(),
    { ...options, signal: stop.signal },
    (_, { number }) => number === 2 && stop.abort(),
  );
  assert.deepEqual(outputsOf(folder, ""), before);
});
