// No command loses a file.
import assert from "node:assert/strict";
import { parseGames } from "../../engine/mod.ts";
import { gatherStatistics, reviewGames, runMatch } from "../../pipelines/mod.ts";
import {
  assertRefused,
  background,
  checksumsIn,
  commandLine,
  mangala,
  mangalaJson,
  ROOT,
  tempFolder,
  until,
} from "../helpers.ts";

const unix = Deno.build.os !== "windows";
const SAMPLE = Deno.readTextFileSync(`${ROOT}data/sample.mpgn`);
const GAMES = SAMPLE.split(/(?=\[Event )/);

/** Each call is refused in one line, and the folder is as it was. */
async function assertHarmless(folder, calls) {
  const before = checksumsIn(folder.root);
  for (const [command, message] of calls) await assertRefused(command, message, { cwd: folder.root });
  assert.deepEqual(checksumsIn(folder.root), before);
}

Deno.test("no output replaces an input, or a file of another kind", async () => {
  using folder = tempFolder();
  folder.write("club/games.mpgn", SAMPLE);
  folder.write("notes.txt", "Bring the boards.");
  folder.write("chess.pgn", `[Event "?"]\n[White "A"]\n[Black "B"]\n\n1. e4 e5 *\n`);
  folder.write("openings.json", Deno.readTextFileSync(`${ROOT}data/mangala-openings.json`));
  for (const name of ["games-00007.csv", "report-2.html"]) folder.write(`club/${name}`, "mine");
  const archive = "club/games.mpgn";
  await assertHarmless(folder, [
    [`games ${archive} --out club/../${archive}`, /also an input/],
    [`book stats ${archive} --out ${archive}`, /also an input/],
    [`book stats ${archive} --csv ${archive}`, /also an input/],
    [`book stats ${archive} --out new --csv ./new`, /would both write to new/],
    [`book stats club --csv ${archive}`, /does not hold a table of opening moves/],
    [`book stats club --out openings.json`, /does not hold opening statistics/],
    ["games club --out notes.txt", /notes.txt exists and does not hold games in MPGN/],
    ["games club --out chess.pgn", /does not hold games in MPGN/],
    [`book show --csv ${archive}`, /does not hold a table/],
    [`book openings --out ${archive}`, /does not hold a list of openings/],
    [`chances --out ${archive}`, /does not hold a curve/],
    ["certificate make start --out openings.json", /does not hold a certificate/],
    ["fixtures generate --out openings.json", /does not hold fixtures/],
    [`train --out ${archive}`, /does not hold a net/],
    ["train --out club", /cannot write club/],
    [`selfplay --log ${archive}`, /does not hold a dialogue/],
    ["selfplay --out new --log new/games.csv", /one of the run's own files/],
    ["selfplay --p1 easy --out club", /club already holds games.mpgn, from something else/],
    ["corpus --out club", /club already holds games-00007.csv/],
    [`review ${archive} --out club`, /club already holds report-2.html/],
  ]);
});

Deno.test("a file in use is known through a link, and behind a redirection", { ignore: !unix }, async () => {
  using folder = tempFolder();
  Deno.symlinkSync(folder.write("games.mpgn", SAMPLE), folder.path("link.mpgn"));
  await assertHarmless(folder, [["games link.mpgn --player easy --out games.mpgn", /also an input/]]);
  folder.write("one.mpgn", GAMES[0]);
  for (const rest of ["- --player easy --out games.mpgn < games.mpgn", "one.mpgn --out games.mpgn >> games.mpgn"]) {
    const args = ["-c", `"$@" games ${rest}`, "sh", ...commandLine("games")];
    const { code } = await new Deno.Command("sh", { args, cwd: folder.root, env: { INIT_CWD: "" } }).output();
    assert.deepEqual([code, folder.read("games.mpgn")], [2, SAMPLE]);
  }
});

Deno.test("nothing replaces a file when there is nothing to write", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  folder.write("keep.mpgn", SAMPLE);
  folder.write("bad.mpgn", `[Event "?"]\n3 3 3 3 3 3 3 *\n`);
  await mangalaJson("book stats keep.mpgn --out keep.json --csv keep.csv", options);
  const before = checksumsIn(folder.root);
  for (const rest of ["games --out keep.mpgn", "games --out new.mpgn", "book stats --out keep.json --csv keep.csv"]) {
    const { code, stderr } = await mangala(`${rest} bad.mpgn`, options);
    assert(code === 1 && stderr.includes("No game could be read"), stderr);
  }
  const filtered = await mangala(["games", `${ROOT}data/sample.mpgn`, "--player=nobody", "--out=keep.mpgn"], options);
  assert.equal(filtered.code, 1);
  assert.match(
    filtered.stderr,
    /\nno game has the player .*\nerror: no game was kept, so keep.mpgn is left as it is\n$/,
  );
  assert.deepEqual(checksumsIn(folder.root), before);

  folder.write("keep.log", "# Round 1.1: bot vs easy\n");
  await mangalaJson("selfplay --p1 easy --p2 easy --games 2 --log keep.log", options);
  assert.equal(folder.read("keep.log"), "# Round 1.1: bot vs easy\n");
});

Deno.test("an archive that would lose a game or a note is kept beside the new one", async () => {
  using folder = tempFolder();
  const merge = "games club --unique --out club/all.mpgn";
  const written = async (command) => {
    await mangalaJson(command, { cwd: folder.root });
    return parseGames(folder.read("club/all.mpgn")).length;
  };
  folder.write("club/march.mpgn", GAMES.slice(0, 3).join(""));
  const losses = [
    [SAMPLE, "21 games"],
    [GAMES[0] + GAMES[0].replace("Engine game", "Cup final"), "1 game"],
    [GAMES[0].replace(/(pit \d+)/, "$1 {well played}"), "1 game"],
    [GAMES[0] + GAMES[1].replace(/pit \d+/, "pit 6"), "1 game"],
    [`${GAMES[0]}% Ask about this one`, "1 game"],
  ];
  for (const [index, [held, lost]] of losses.entries()) {
    folder.write("club/all.mpgn", held);
    const { stderr } = await mangala(merge, { cwd: folder.root });
    assert(stderr.includes(`all.mpgn.${index + 1}.bak, since the new one lacks or changes ${lost} of it`), stderr);
    assert.equal(folder.read(`club/all.mpgn.${index + 1}.bak`), held);
  }

  folder.write("club/all.mpgn", GAMES[1]);
  assert.deepEqual([await written(merge), await written(merge)], [3, 3]);
  folder.write("club/april.mpgn", GAMES[3]);
  assert.equal(await written(merge), 4);
  assert.equal(Object.keys(checksumsIn(folder.root)).filter((name) => name.endsWith(".bak")).length, losses.length);
  folder.write("club/april.mpgn", GAMES[3].replace("[Site", `[Date "2026-04-01"]\n[Site`));
  assert.equal(await written(merge), 4);
  // The games that a filter leaves out are still in the other files.
  assert(await written(`${merge} --player easy`) < 4);
});

Deno.test("a review does not write over the annotated games that it is reading", async () => {
  using folder = tempFolder();
  const review = "--quick --table 8 --out review";
  await mangalaJson(`review - ${review}`, { cwd: folder.root, input: GAMES[0] });
  await assertHarmless(folder, [[`review review/annotated.mpgn ${review}`, /annotated.mpgn is also an input/]]);
});

Deno.test("site keeps a folder's own files, and writes over its own earlier ones", async () => {
  using folder = tempFolder();
  folder.write("www/style.css", "body { color: teal }");
  await assertHarmless(folder, [["site --out www", /www already holds style.css, from something else/]]);
  Deno.renameSync(folder.path("www/style.css"), folder.path("www/club.css"));
  await mangalaJson("site --out www", { cwd: folder.root });
  const first = checksumsIn(folder.root);
  for (const name of ["main.js", "index.html", "mangala.html"]) folder.write(`www/${name}`, "from an earlier release");
  await mangalaJson("site --out www", { cwd: folder.root });
  assert.deepEqual(checksumsIn(folder.root), first);
});

Deno.test("Ctrl-C while games is writing leaves the old file, and no draft", { ignore: !unix }, async () => {
  using folder = tempFolder();
  folder.write("keep.mpgn", SAMPLE);
  const before = checksumsIn(folder.root);
  await using games = background("games - --json --out keep.mpgn", { cwd: folder.root });
  await games.send(SAMPLE.repeat(60));
  await until(() => games.stdout.text !== "");
  games.child.kill("SIGINT");
  assert.deepEqual([(await games.child.status).code, checksumsIn(folder.root)], [130, before]);
});

Deno.test("a review keeps another archive's report, and any notes, but leaves no backup when it only grows", async () => {
  using folder = tempFolder();
  const backups = () => Object.keys(checksumsIn(folder.path("out"))).filter((name) => name.endsWith(".bak"));
  function review(games, more = {}) {
    const options = { effort: "quick", table: 8, skip: 20, threads: 1, out: folder.path("out"), ...more };
    return reviewGames(parseGames(games.join("")), options);
  }
  await review([GAMES[1]]);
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
