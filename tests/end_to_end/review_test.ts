import assert from "node:assert/strict";
import { GameState } from "../../engine/mod.ts";
import { csvRecords, mangala, mangalaJson, mpgnOf, readCases, tempFolder } from "../helpers.ts";

Deno.test("an exact review gets every value and loss right, and prints as JSON what its table has", async () => {
  using folder = tempFolder();
  const games = readCases("games.jsonl").slice(0, 3);
  const input = mpgnOf(games.map(({ moves }) => ({ tags: {}, start: GameState.start(), moves })));
  const call = "review - --exact --threads 1 --lang tr --csv standard --viewer https://club.test/m/ --out out";
  const lines = await mangalaJson(call, { cwd: folder.root, input });
  assert.deepEqual(
    lines.map(({ moves }) => moves.map(({ value, loss, exact }) => [value, loss, exact])),
    games.map(({ values, losses }) => values.map((value, ply) => [value, losses[ply], true])),
  );
  assert.deepEqual(
    lines.flatMap(({ moves }) => moves.map(({ explanation }) => explanation ?? "")),
    csvRecords(folder.read("out/moves.csv")).map(({ explanation }) => explanation),
  );
  assert(folder.read("out/report.html").includes("https://club.test/m/#study"));
});

Deno.test("the terminal names a score sheet's pits as the sheet does, in one language", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root, input: "Red vs Blue\n2 6 6 5 3 6 6 4 4 6 1 6 4 4 3 3 6 1 5 6 2 6 6 5  33-15" };
  const printed = async (lang) => {
    const call = `review - --quick --table 14 --threads 1 --out out --lang ${lang}`;
    const { stdout, stderr } = await mangala(call, options);
    return stdout + stderr;
  };
  const [english, turkish] = [await printed("en"), await printed("tr")];
  assert.match(english, /Move 1, Red\. .* Pit 2 lost 8 stones\. Pit 5 was better/);
  assert.doesNotMatch(english, /[Pp]it (0|[7-9]|1\d)|(Red|Blue): ([1-6], )*(0|[7-9]|1\d)|Centistones/);
  assert.doesNotMatch(turkish, /\b(the|pit|game|move|loss|player|accuracy|proven)\b/i);
  assert.match(turkish, /^1 oyun bu klasörde daha önce incelenmişti\.\nRapor: /m);
  const { stdout: ratings } = await mangala("elo - --lang tr", options);
  assert.match(ratings, /^Oyuncu +Elo +%95 +Oyun +Başarı\nRed \* .* %100,0$/m);
  assert.doesNotMatch(ratings, /\b(the|is|to)\b/i);
});

Deno.test("a large archive prints its worst moments and players, each game only with --long, and names as text", async () => {
  using folder = tempFolder();
  const tags = `[Player2 "=1+1 <img> \x1b[31m"]\n[Position "1,6,1,1,2,0/13/0,1,2,2,1,1/17/1"]\n[PitNumbers "index"]`;
  const options = { cwd: folder.root, input: `${tags}\n0 *\n`.repeat(26) };
  const review = "review - --keep-duplicates --table 8 --threads 1 --out out";
  const brief = await mangala(review, options), long = await mangala(`${review} --long`, options);
  assert.match(
    brief.stdout,
    /^The worst moments:\n\nGame 1 .*\nMove 1, P1. Blunder: win to loss.*\n.*\n.*P1: 1 → =1\+1 <img> .*\n.*\n\nPlayer /,
  );
  assert.deepEqual([long.code, long.stdout.match(/^Turning point: Move/gm).length], [0, 26]);
  assert(!long.stdout.includes("\x1b"));
  assert.match(long.stderr, /^26 games had already been reviewed/m);
});
