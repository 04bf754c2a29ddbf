// Which of a club's files are read, and how.
import assert from "node:assert/strict";
import { relative } from "node:path";
import { gzipSync } from "node:zlib";
import { formatGame, GameState, parseGames } from "../../../engine/mod.ts";
import { selectGames } from "../../../pipelines/batch/select_games.ts";
import { analyzePositions, gatherStatistics, minePuzzles, rateGames, readGames } from "../../../pipelines/mod.ts";
import { reviewGames, runCorpus, runMatch } from "../../../pipelines/mod.ts";
import { casePath, randomMoves, tempFolder, withNotes } from "../../helpers.ts";

const START = GameState.start(), SMALL = { table: 8, threads: 1 }, QUICK = { ...SMALL, effort: "quick" };
const record = (seed, tags = { Player1: "A", Player2: "B" }, start = START) =>
  formatGame({ tags, start, moves: randomMoves(start, seed) });

/** The games with their places, the counts, and what was said. */
async function listed(paths, options) {
  const games = [], onGame = (found) => games.push(found);
  const { result, stderr } = await withNotes(() => selectGames(paths, { ...options, onGame }));
  return { games, ...result, stderr };
}

Deno.test("a folder's spreadsheets are read by every pipeline, and its other tables by none", async () => {
  using folder = tempFolder();
  const sheet = folder.write("club/kasım.csv", Deno.readFileSync(casePath("untidy/sheet-excel-tr.csv")));
  folder.write("club/fees.csv", "month,paid,owed\n3,5,9\n");
  await runMatch("easy", "greedy", { ...SMALL, games: 2, out: folder.path("club/match") });
  const { input, stderr } = await listed(folder.path("club"));
  assert.deepEqual(input, { games: 5, rejected: 0, unreadableFiles: 0 });
  assert.match(stderr, /fees.csv: skipped: it has no header row/);

  const { players } = await rateGames(sheet);
  assert.equal(players.length, 4);
  assert.equal((await reviewGames(sheet, { ...QUICK, out: folder.path("club/review") })).length, 3);
  assert.equal((await gatherStatistics(sheet)).games, 3);
  assert.equal((await minePuzzles(sheet, { table: 12, threads: 1, out: folder.path("puzzles") })).games, 3);
  assert.equal((await runMatch("easy", "easy", { ...SMALL, games: 2, openings: sheet, out: false })).games, 2);
  assert.deepEqual((await rateGames(folder.path("club/review/games.csv"))).players, players);
  assert.equal((await listed(folder.path("club"))).kept, 5);
});

Deno.test("our own table of games, in any format, holds the games of the MPGN beside it", async () => {
  using folder = tempFolder();
  const factsOf = ({ tags: { Player1, Player2, Result, GivenMoves }, start, moves }) =>
    `${[Player1, Player2, Result, GivenMoves, start, start.rules, moves]}`;
  const read = (name) => Array.fromAsync(readGames(folder.path(name)), factsOf);
  async function assertAlike(run, name, format) {
    const mpgn = await read(`${run}/${name}.mpgn`);
    assert.deepEqual([await read(`${run}/${name}.${format}`), await read(run), mpgn.length], [mpgn, mpgn, 4]);
  }
  await runMatch("easy", "greedy", { ...SMALL, games: 4, stones: 3, out: folder.path("match") });
  await assertAlike("match", "games", "csv");
  const kalah = ["parquet", "jsonl"].map((format) => ({ format, rules: "kalah" }));
  for (const [run, more] of [{}, { opening: 0 }, { slips: 0.1 }, ...kalah].entries()) {
    const options = { ...SMALL, games: 4, players: ["easy"], label: "greedy", format: "csv", ...more };
    await runCorpus({ ...options, out: folder.path(`${run}`) });
    await assertAlike(`${run}`, "games-00000", options.format);
  }
});

Deno.test("a user's games.csv is never passed over for its name", async () => {
  using folder = tempFolder();
  folder.write("games.mpgn", record(1));
  folder.write("games.csv", "Weiß;Schwarz;Ergebnis\nA;B;1-0");
  assert.match((await listed(folder.root)).stderr, /games\.csv: .*no header row/);
});

Deno.test("a folder's files are read whatever their names, but for those that a run wrote there", async () => {
  using folder = tempFolder();
  folder.write("club/games-2025.csv", "White,Black,Result\nC,D,1-0\n");
  folder.write("club/2025/round one", record(1));
  folder.write("club/.old/games.doc", randomMoves(START, 2).join(" "));
  folder.write("club/._games.mpgn", new Uint8Array([0, 5, 22, 7, 0, 2, 0, 0]));
  folder.write("club/notes.md", "# Friday\n\n3 5 9\n\nBring 4 boards.");
  const review = (from, out) => reviewGames(folder.path(from), { ...QUICK, skip: 20, out: folder.path(out) });
  const files = async (path) =>
    (await listed(folder.path(path))).games.map(({ file }) => relative(folder.root, file).replaceAll("\\", "/"));
  const own = ["club/.old/games.doc", "club/2025/round one", "club/games-2025.csv"];
  assert.deepEqual(await files("club"), own);
  await review("club/2025", "club/2025");
  await review("club", "club");
  const { stderr } = await listed(folder.path("club"));
  assert.deepEqual([await files("club"), stderr.match(/: skipped/g).length], [own, 2]);

  await review("club/2025", "report");
  assert.deepEqual(await files("report"), ["report/annotated.mpgn"]);
  folder.write("club/games.csv", "White,Black,Result\nE,F,1-0\n");
  assert((await files("club")).includes("club/games.csv"));
  folder.write("none/notes.txt", "Bring the boards.");
  await assert.rejects(rateGames(folder.path("none")), /none: it holds no games/);
});

Deno.test("joined gzip files read, and the option encoding names what cannot be detected", async () => {
  using folder = tempFolder();
  const names = async (path, options) => (await listed(path, options)).games.map(({ game }) => game.tags.Player1);
  const parts = ["Şule", "Çağrı"].map((name) => gzipSync(`[Player1 "${name}"]\n3 5 9 7 *\n`));
  assert.deepEqual(await names(folder.write("both.mpgn.gz", Buffer.concat(parts))), ["Şule", "Çağrı"]);
  const cyrillic = folder.write("cyrillic.mpgn", Buffer.from(`[Player1 "\xcf\xe5\xf2\xff"]\n3 5 9 7 *`, "latin1"));
  assert.deepEqual(await names(cyrillic, { encoding: "cp1251" }), ["Петя"]);
  const { input, stderr } = await listed(cyrillic, { encoding: "utf-8" });
  assert.equal(input.unreadableFiles, 1);
  assert.match(stderr, /cyrillic.mpgn: rejected: it is not utf-8 text throughout: if it is text, name its --encoding/);
  await assert.rejects(listed(cyrillic, { encoding: "klingon" }), /encoding must be an encoding such as/);
  const file = folder.write("short.txt", Buffer.from("# 盤盤盤盤盤盤盤盤盤\n4", "utf16le"));
  const { analyses } = await analyzePositions([], { ...SMALL, file, player: "easy", encoding: "utf-16le" });
  assert.equal(analyses.length, 1);
});

Deno.test("a gigabyte with no end of a line, or of a game, is refused at its limit", async () => {
  using folder = tempFolder();
  const floods = [["3 5 {", "a ", /line 1 is over 16 MB/], ["3 5 *\n", "% a note\n", /no game ends in the 4 MB/]];
  for (const [head, filling, limit] of floods) {
    const megabytes = Array(1000).fill(gzipSync(filling.repeat(1e6 / filling.length)));
    const { input, stderr } = await listed(folder.write("in", Buffer.concat([gzipSync(head), ...megabytes])));
    assert(input.rejected + input.unreadableFiles > 0 && limit.test(stderr), stderr);
  }
});

Deno.test("a listing says how a workbook was read, and a column that fits no file is refused", async () => {
  assert.match(
    (await listed(casePath("tables/workbook.xlsx"))).stderr,
    /Result = "Sonuç", Moves = "Hamleler"\n.*label \(assumed from the moves\).*Player1 moves first \(assumed\)\n/,
  );
  const rated = (column) => rateGames(casePath("tables/slash-dates.csv"), { column: [column] });
  await assert.rejects(rated("Result=Skor"), /no column "Skor": choose "Date"/);
  await assert.rejects(rated("Outcome=5"), /the role in \S*column must be/);
});

Deno.test("no pipeline takes a file for mangala while some of its games need other rules", async () => {
  using folder = tempFolder();
  const untagged = Deno.readTextFileSync(casePath("ratings/last-mover-untagged.mpgn"));
  const path = folder.write("in.mpgn", `${untagged}\n[White "A"]\n[Black "B"]\n4 11 1-0`);
  const options = { ...SMALL, out: folder.path("out") };
  for (const { input } of [await rateGames(path), await gatherStatistics(path), await minePuzzles(path, options)]) {
    assert.deepEqual([input.games, input.rejected], [0, 2]);
  }
  assert.deepEqual(await reviewGames(path, options), []);
  assert.equal((await rateGames(path, { rules: "mangala" })).games, 1);
});

Deno.test("--stones is for other people's games, and never changes ours", () => {
  const ours = record(1, {}), theirs = ours.replace(/\[Rules.*\n/, "").replace(/\[Result.*\n[^]*/, "\n4 *");
  const stonesIn = (text) => parseGames(text, { stones: 6, pitNumbers: "index" })[0].start.stonesInPlay;
  assert.deepEqual([ours, theirs].map(stonesIn), [48, 72]);
  const untagged = record(1, {}, GameState.start("mangala", 6)).replace(/\[Position.*\n/, "");
  assert.throws(() => parseGames(untagged, { stones: 6 }), /say so with the tag \[Position "6,6,6/);
});
