import assert from "node:assert/strict";
import { GameState, parseGames } from "../../../engine/mod.ts";
import { selectGames } from "../../../pipelines/batch/select_games.ts";
import { readGames, reviewGames } from "../../../pipelines/mod.ts";
import { casePath, checksumsIn, mpgnOf, readCases, ROOT, tempFolder, withNotes } from "../../helpers.ts";

const SAMPLE = Deno.readTextFileSync(`${ROOT}data/sample.mpgn`);
const GAMES = SAMPLE.split(/(?=\[Event )/);

Deno.test("games are filtered, duplicates dropped, and clean MPGN written", async () => {
  using folder = tempFolder();
  const cases = readCases("games.jsonl"), undated = [{}, { Player1: "Işık" }];
  const tags = [{ Player1: "IŞIK", Date: "14.03.2026" }, { Player2: "ışık", Date: "2026-04-01" }, ...undated];
  const games = [0, 1, 2, 0].map((game, i) => ({ tags: tags[i], start: GameState.start(), moves: cases[game].moves }));
  const path = folder.write("in.mpgn", mpgnOf(games));
  async function kept(options) {
    const numbers = [];
    await selectGames(path, { ...options, onGame: ({ number }) => numbers.push(number) });
    return numbers;
  }
  assert.deepEqual(await kept({ player: "ışık", unique: true, out: folder.path("out.mpgn") }), [1, 2]);
  assert.deepEqual(parseGames(folder.read("out.mpgn")).map(({ tags }) => tags.Date), ["2026-03-14", "2026-04-01"]);
  assert.deepEqual(await kept({ player: "ışık", result: "win" }), [1, 4]);
  assert.deepEqual(await kept({ result: "draw" }), [2]);
  assert.deepEqual(await kept({ from: "15 March 2026" }), [2]);
  assert.deepEqual(await kept({ position: "4 12" }), [3]);
});

Deno.test("variations and glyphs survive a clean copy and a review, with skip too", async () => {
  using folder = tempFolder();
  const inputs = ["variations", "glyphs"].map((name) => casePath(`untidy/${name}.mpgn`));
  const notesIn = (games) => games.map(({ glyphs, variations }) => ({ glyphs, variations }));
  const expected = notesIn(await Array.fromAsync(readGames(inputs))), clean = folder.path("clean.mpgn");
  assert(expected[0].variations[2][0].moves[0] === 7 && expected[2].glyphs[3] === "!?");
  await selectGames(inputs, { out: clean });
  async function annotated(skip) {
    await reviewGames(clean, { effort: "quick", table: 14, threads: 1, skip, out: folder.path(`${skip}`) });
    return parseGames(folder.read(`${skip}/annotated.mpgn`));
  }
  assert.deepEqual(notesIn(await annotated(0)), expected);
  const late = await annotated(2);
  assert.deepEqual([late[0].variations, late[2].glyphs[1]], [{ 5: expected[0].variations[7] }, "!?"]);
});

Deno.test("an archive that would lose a game or a note is kept beside the new one", async () => {
  using folder = tempFolder();
  const out = folder.path("club/all.mpgn");
  const merge = (more) => selectGames(folder.path("club"), { unique: true, out, ...more });
  const written = (more) => merge(more).then(() => parseGames(folder.read("club/all.mpgn")).length);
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
    const { stderr } = await withNotes(merge);
    assert(stderr.includes(`all.mpgn.${index + 1}.bak, since the new one lacks or changes ${lost} of it`), stderr);
    assert.equal(folder.read(`club/all.mpgn.${index + 1}.bak`), held);
  }

  folder.write("club/all.mpgn", GAMES[1]);
  assert.deepEqual([await written(), await written()], [3, 3]);
  folder.write("club/april.mpgn", GAMES[3]);
  assert.equal(await written(), 4);
  assert.equal(Object.keys(checksumsIn(folder.root)).filter((name) => name.endsWith(".bak")).length, losses.length);
  folder.write("club/april.mpgn", GAMES[3].replace("[Site", `[Date "2026-04-01"]\n[Site`));
  assert.equal(await written(), 4);
  // The games that a filter leaves out are still in the other files.
  assert(await written({ player: "easy" }) < 4);
});
