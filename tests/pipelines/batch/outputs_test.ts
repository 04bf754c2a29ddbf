// No pipeline loses a file.
import assert from "node:assert/strict";
import { InputError, parseGames } from "../../../engine/mod.ts";
import { deriveOpenings } from "../../../pipelines/batch/book/derive_openings.ts";
import { measureChances } from "../../../pipelines/batch/chances.ts";
import { selectGames } from "../../../pipelines/batch/select_games.ts";
import { trainNet } from "../../../pipelines/batch/training.ts";
import {
  gatherStatistics,
  generateFixtures,
  makeCertificate,
  reviewGames,
  runCorpus,
  runMatch,
} from "../../../pipelines/mod.ts";
import { checksumsIn, ROOT, tempFolder, withNotes } from "../../helpers.ts";

const SAMPLE = Deno.readTextFileSync(`${ROOT}data/sample.mpgn`);
const GAMES = SAMPLE.split(/(?=\[Event )/);

/** Each call is refused in one line, and the folder is as it was. */
async function assertHarmless(folder, calls) {
  const before = checksumsIn(folder.root);
  for (const [call, message] of calls) {
    const error = await withNotes(call).catch((error) => error);
    assert(error instanceof InputError && !error.message.includes("\n"), `${call}: ${error}`);
    assert.match(error.message, message);
  }
  assert.deepEqual(checksumsIn(folder.root), before);
}

Deno.test("no output replaces an input, or a file of another kind", async () => {
  using folder = tempFolder();
  const { path } = folder, club = path("club"), archive = folder.write("club/games.mpgn", SAMPLE);
  const notes = folder.write("notes.txt", "Bring the boards.");
  const chess = folder.write("chess.pgn", `[Event "?"]\n[White "A"]\n[Black "B"]\n\n1. e4 e5 *\n`);
  const openings = folder.write("openings.json", Deno.readTextFileSync(`${ROOT}data/mangala-openings.json`));
  for (const name of ["games-00007.csv", "report-2.html"]) folder.write(`club/${name}`, "mine");
  const play = (options) => runMatch("easy", "medium", { out: path("new"), ...options });
  await assertHarmless(folder, [
    [() => selectGames(archive, { out: path("club/../club/games.mpgn") }), /also an input/],
    [() => gatherStatistics(archive, { out: archive }), /also an input/],
    [() => gatherStatistics(archive, { csv: archive }), /also an input/],
    [() => gatherStatistics(archive, { out: path("new"), csv: path("./new") }), /would both write to .*new/],
    [() => gatherStatistics(club, { csv: archive }), /does not hold a table of opening moves/],
    [() => gatherStatistics(club, { out: openings }), /does not hold opening statistics/],
    [() => selectGames(club, { out: notes }), /notes.txt exists and does not hold games in MPGN/],
    [() => selectGames(club, { out: chess }), /does not hold games in MPGN/],
    [() => deriveOpenings(archive, {}), /does not hold a list of openings/],
    [() => measureChances({ out: archive }), /does not hold a curve/],
    [() => makeCertificate("start", { out: openings }), /does not hold a certificate/],
    [() => generateFixtures({ out: openings }), /does not hold fixtures/],
    [() => trainNet({ out: archive }), /does not hold a net/],
    [() => trainNet({ out: club }), /cannot write .*club/],
    [() => play({ log: archive }), /does not hold a dialogue/],
    [() => play({ log: path("new/games.csv") }), /one of the run's own files/],
    [() => play({ out: club }), /club already holds games.mpgn, from something else/],
    [() => runCorpus({ out: club }), /club already holds games-00007.csv/],
    [() => reviewGames(archive, { out: club }), /club already holds report-2.html/],
  ]);
});

Deno.test("a file in use is known through a link", { ignore: Deno.build.os === "windows" }, async () => {
  using folder = tempFolder();
  const out = folder.write("games.mpgn", SAMPLE), link = folder.path("link.mpgn");
  Deno.symlinkSync(out, link);
  await assertHarmless(folder, [[() => selectGames(link, { player: "easy", out }), /also an input/]]);
});

Deno.test("nothing replaces a file when there is nothing to write", async () => {
  using folder = tempFolder();
  const keep = folder.write("keep.mpgn", SAMPLE), bad = folder.write("bad.mpgn", `[Event "?"]\n3 3 3 3 3 3 3 *\n`);
  const statistics = { out: folder.path("keep.json"), csv: folder.path("keep.csv") };
  const log = folder.write("keep.log", "# Round 1.1: bot vs easy\n");
  await gatherStatistics(keep, statistics);
  const before = checksumsIn(folder.root);
  const calls = [[selectGames, { out: keep }], [selectGames, { out: `${keep}.new` }], [gatherStatistics, statistics]];
  for (const [call, options] of calls) {
    const { result, stderr } = await withNotes(() => call(bad, options));
    assert(result.input.rejected === 1 && stderr.includes("No game could be read"), stderr);
  }
  await runMatch("easy", "easy", { games: 2, threads: 1, log, out: false });
  assert.deepEqual(checksumsIn(folder.root), before);
});

Deno.test("a review keeps its input, another archive's report and any notes, but no backup when it only grows", async () => {
  using folder = tempFolder();
  const backups = () => Object.keys(checksumsIn(folder.path("out"))).filter((name) => name.endsWith(".bak"));
  const options = { effort: "quick", table: 8, skip: 20, threads: 1, out: folder.path("out") };
  const review = (games, more) => reviewGames(parseGames(games.join("")), { ...options, ...more });
  await review([GAMES[1]]);
  const own = folder.path("out/annotated.mpgn");
  await assertHarmless(folder, [[() => reviewGames(own, options), /annotated.mpgn is also an input/]]);
  await review([GAMES[0], GAMES[1]], { lang: "tr" });
  assert.deepEqual(backups(), []);

  const noted = `${folder.read("out/annotated.mpgn")}% Show this in class\n`;
  folder.write("out/annotated.mpgn", noted);
  await review([GAMES[0], GAMES[1]]);
  assert.deepEqual([backups(), folder.read("out/annotated.mpgn.1.bak")], [["annotated.mpgn.1.bak"], noted]);

  const season = folder.read("out/report.html");
  await review([GAMES[2]]);
  assert.deepEqual([backups().length, folder.read("out/report.html.1.bak")], [6, season]);
});

Deno.test("notes in a match's games, and earlier statistics, are kept too", async () => {
  using folder = tempFolder();
  const play = (games) => runMatch("easy", "greedy", { games, threads: 1, out: folder.path("match") });
  await play(2);
  await play(4);
  const noted = folder.read("match/games.mpgn").replace("[Site", `[Note "odd"]\n[Site`);
  folder.write("match/games.mpgn", noted);
  await play(6);
  const gather = (games) => gatherStatistics(parseGames(games), { out: folder.path("club.json") });
  await gather(SAMPLE);
  await gather(SAMPLE);
  const statistics = folder.read("club.json");
  await gather(GAMES[0]);
  const backups = Object.keys(checksumsIn(folder.root)).filter((name) => name.endsWith(".bak"));
  assert.deepEqual(backups, ["club.json.1.bak", "match/games.mpgn.1.bak"]);
  assert.deepEqual(backups.map(folder.read), [statistics, noted]);
});
