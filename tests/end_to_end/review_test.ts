import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { JSDOM } from "jsdom";
import { formatGame, GameState, parseGames } from "../../engine/mod.ts";
import { assertRefused, casePath, csvRecords, mangala, mangalaJson, readCases, spawn, tempFolder } from "../helpers.ts";

const sample = (name) => Deno.readFileSync(casePath(`mpgn/${name}`));
const cases = readCases("games.jsonl");
const mpgnOf = ({ moves }, tags = {}) => formatGame({ tags, start: GameState.start(), moves, comments: {} });

Deno.test("games reads folders, gzip and stdin, reports each bad one, and goes on", async () => {
  using folder = tempFolder();
  folder.write("club/a/1.MPGN", sample("illegal-move.mpgn"));
  folder.write("club/b.mpgn.gz", gzipSync(sample("utf-16.mpgn")));
  folder.write("club/empty.mpgn", "");
  folder.write("club/notes.txt", "Bring the boards.");
  folder.write("club/photo.jpg", "");
  const { code, json, stderr } = await mangala("games club - --json", { cwd: folder.root, input: "3 5 9 7" });
  assert.deepEqual([code, json.map(({ finished }) => finished)], [1, [true, true, true, false]]);
  assert.match(stderr, /\nclub.a.1.MPGN:\d+: game 2 rejected: move \d+ \(P\d pit 15\)/);
  assert.match(
    stderr,
    /empty.mpgn: rejected: it is empty\n.*notes.txt: skipped.*\n.*photo.jpg: skipped[^]*\n5 games read, 4 kept, 1 rejected, 1 file unreadable\n$/,
  );
  await assertRefused("games nowhere", /cannot read nowhere/);
  await assertRefused("games club/a/1.MPGN --out club/a/1.MPGN", /also an input/, { cwd: folder.root });
});

Deno.test("joined gzip files read, and --encoding names what cannot be detected", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  const names = async (words) => (await mangalaJson(words, options)).map(({ tags }) => tags.Player1);
  folder.write(
    "both.mpgn.gz",
    Buffer.concat(["Şule", "Çağrı"].map((name) => gzipSync(`[Player1 "${name}"]\n3 5 9 7 *\n`))),
  );
  folder.write("cyrillic.mpgn", Buffer.from(`[Player1 "\xcf\xe5\xf2\xff"]\n3 5 9 7 *`, "latin1"));
  folder.write("short.txt", Buffer.from("# 盤盤盤盤盤盤盤盤盤\n4", "utf16le"));
  assert.deepEqual(await names("games both.mpgn.gz"), ["Şule", "Çağrı"]);
  assert.deepEqual(await names("games cyrillic.mpgn --encoding cp1251"), ["Петя"]);
  assert.equal((await mangalaJson("analyze --file short.txt --player easy --encoding utf-16le", options)).length, 1);
  const { code, stderr } = await mangala("games cyrillic.mpgn --encoding utf-8", options);
  assert.deepEqual([code, stderr.split("\n")[0]], [
    1,
    "cyrillic.mpgn: rejected: it is not utf-8 text throughout: if it is text, name its --encoding",
  ]);
  await assertRefused("games cyrillic.mpgn --encoding klingon", /--encoding must be an encoding such as/, options);
});

Deno.test("games filters, drops duplicates and writes clean MPGN", async () => {
  using folder = tempFolder();
  const tags = [{ Player1: "IŞIK", Date: "14.03.2026" }, { Player2: "ışık", Date: "2026-04-01" }, {}, {
    Player1: "Işık",
  }];
  folder.write("in.mpgn", [0, 1, 2, 0].map((game, i) => mpgnOf(cases[game], tags[i])).join(""));
  const kept = async (...flags) =>
    (await mangalaJson(["games", "in.mpgn", ...flags], { cwd: folder.root })).map(({ number }) => number);
  assert.deepEqual(await kept("--player", "ışık", "--unique", "--out", "out.mpgn"), [1, 2]);
  assert.deepEqual(parseGames(folder.read("out.mpgn")).map(({ tags }) => tags.Date), ["2026-03-14", "2026-04-01"]);
  assert.deepEqual(await kept("--player", "ışık", "--result", "win"), [1, 4]);
  assert.deepEqual(await kept("--result", "draw"), [2]);
  assert.deepEqual(await kept("--from", "15 March 2026"), [2]);
  assert.deepEqual(await kept("--position", "4 12"), [3]);
});

Deno.test("a closed pipe ends quietly", async () => {
  using folder = tempFolder();
  const child = spawn(["games", folder.write("many.mpgn", mpgnOf(cases[0]).repeat(2000)), "--json"]);
  await Promise.all([child.stdin.close(), child.stdout.cancel()]);
  assert.match(await new Response(child.stderr).text(), /^\S+: read as .*\n$/);
  assert.equal((await child.status).code, 0);
});

Deno.test("a command with files to write finishes them after its pipe is closed, and leaves no draft", async () => {
  using folder = tempFolder();
  folder.write("in.mpgn", cases.slice(0, 3).map((game) => mpgnOf(game)).join(""));
  for (
    const command of ["review in.mpgn --quick --table 12 --threads 1 --out .", "games in.mpgn --json --out clean.mpgn"]
  ) {
    const child = spawn(command, { cwd: folder.root });
    await Promise.all([child.stdin.close(), child.stdout.cancel(), child.stderr.cancel()]);
    assert.equal((await child.status).code, 0);
  }
  assert.deepEqual(
    [folder.read("report.html").match(/<details/g).length, parseGames(folder.read("clean.mpgn")).length],
    [3, 3],
  );
  assert.deepEqual([...Deno.readDirSync(folder.root)].filter(({ name }) => name.endsWith(".draft")), []);
});

Deno.test("an exact review gets every value and loss right", async () => {
  using folder = tempFolder();
  const games = cases.slice(0, 3);
  const input = games.map((game) => mpgnOf(game)).join("");
  const lines = await mangalaJson("review - --exact", { cwd: folder.root, input });
  assert.deepEqual(
    lines.map(({ moves }) => moves.map(({ value, loss, exact }) => [value, loss, exact])),
    games.map(({ values, losses }) => values.map((value, ply) => [value, losses[ply], true])),
  );
});

Deno.test("a review repeats on any threads, resumes, and never reads its own output", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  const review = "review club --quick --table 14";
  folder.write("club/games.mpgn", cases.slice(0, 4).map((game) => mpgnOf(game)).join(""));
  const first = await mangalaJson(`${review} --threads 1 --out club/one`, options);
  // Even with its journal's header edited, a review's folder is no input.
  folder.write("club/one/journal.jsonl", folder.read("club/one/journal.jsonl").replace(`"quick"`, `"quack"`));
  assert.deepEqual(await mangalaJson(`${review} --threads 3 --out club`, options), first);
  const again = await mangala(`${review} --out club --json`, options);
  assert.deepEqual(again.json, first);
  assert.match(again.stderr, /4 games had already been reviewed/);
  assert.deepEqual(
    parseGames(folder.read("club/annotated.mpgn")).map(({ moves }) => moves),
    cases.slice(0, 4).map(({ moves }) => moves),
  );
});

Deno.test("names stay text in the terminal, CSV and HTML, and one player's report can be in Turkish", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  const hostile = `=1+1 <img src=x> \x1b[31m"`;
  folder.write(
    "in.mpgn",
    mpgnOf(cases[0], { Player1: hostile, Player2: "Işık Takımı", Event: "<script>" }).replace("\ufffd", "\x1b") +
      mpgnOf(cases[1]),
  );
  const { stdout, code } = await mangala("review in.mpgn --quick --table 14 --threads 1 --out all", options);
  assert(
    code === 0 && stdout.includes("=1+1 <img") && !stdout.includes("\x1b") && stdout.includes("Turning point: Move"),
  );
  const moves = csvRecords(folder.read("all/moves.csv"));
  const cleaned = await mangala("games in.mpgn --out -", options);
  assert(![cleaned.stdout, folder.read("all/annotated.mpgn")].some((text) => text.includes("\x1b")));
  assert(moves[0].name === `'${hostile.replace("\x1b", "\ufffd")}` && moves.some(({ value }) => /^-\d/.test(value)));
  const page = new JSDOM(folder.read("all/report.html")).window.document;
  assert.deepEqual(
    ["img, script", "details", ".graph > svg"].map((selector) => page.querySelectorAll(selector).length),
    [0, 2, 2],
  );
  assert(page.querySelector("figure svg") && page.body.textContent.includes(hostile));

  await mangalaJson([
    "review",
    "in.mpgn",
    "--player",
    "IŞIK TAKIMI",
    ..."--quick --table 14 --lang tr --out one".split(" "),
  ], options);
  assert.match(
    folder.read("one/report.html"),
    /lang="tr"[^]*<h1>Mangala oyun incelemesi: Işık Takımı[^]*kuyu daha iyiydi/,
  );
  assert.match(
    folder.read("one/players.csv"),
    /^\ufeff?name;games;.*\r\nIşık Takımı;1;0;0;1;\d+;\d+;\d+,?\d?;\d,\d+;.*\r\n$/,
  );
  await assertRefused("review in.mpgn --player nobody", /no game has the player "nobody"; the names include/, options);
});

Deno.test("a report of many games is split into linked pages", async () => {
  using folder = tempFolder();
  const input = `[Position "1,0,0,1,0,1/22/1,0,0,1,1,0/20/1"]\n[PitNumbers "index"]\n5 0 *\n`.repeat(505);
  const command = "review - --keep-duplicates --table 6 --threads 1 --out many";
  await mangalaJson(command, { cwd: folder.root, input });
  const pages = ["report.html", "report-2.html", "report-3.html"].map((name) => folder.read(`many/${name}`));
  assert.deepEqual(pages.map((page) => page.match(/<details/g).length), [250, 250, 5]);
  assert.match(pages[0], /href="report-3.html">501–505/);
  await mangalaJson(command, {
    cwd: folder.root,
    input: input.slice(0, input.length / 5),
  });
  assert.deepEqual(readdirSync(folder.path("many")).filter((name) => name.endsWith(".html")), ["report.html"]);
});

Deno.test("accuracy rises from random through easy and medium to perfect", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  // A round robin, since accuracy depends on the opponent too.
  await mangalaJson("tournament random easy medium perfect --games 6 --stones 3 --table 20 --out games", options);
  await mangalaJson("review games --skip 6 --exact --table 20 --out review", options);
  const players = csvRecords(folder.read("review/players.csv"));
  assert.deepEqual(players.map(({ name }) => name), ["perfect", "medium", "easy", "random"]);
  assert(players[0].accuracy === "100" && Number(players[3].accuracy) < 65);
});

Deno.test("the terminal names a score sheet's pits as the sheet does, in one language", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root, input: "Red vs Blue\n2 6 6 5 3 6 6 4 4 6 1 6 4 4 3 3 6 1 5 6 2 6 6 5  33-15" };
  const printed = async (lang) =>
    (await mangala(`review - --quick --table 14 --out out --lang ${lang}`, options)).stdout;
  const [english, turkish] = [await printed("en"), await printed("tr")];
  assert.match(english, /Move 1, Red\. .* Pit 2 lost 8 stones\. Pit 5 was better/);
  assert.doesNotMatch(english, /[Pp]it (0|[7-9]|1\d)|(Red|Blue): ([1-6], )*(0|[7-9]|1\d)|Centistones/);
  assert.doesNotMatch(turkish, /\b(the|pit|game|move|loss|player|accuracy|proven)\b/i);
});

Deno.test("a player's figures are marked in every table if any of their moves is an estimate", async () => {
  using folder = tempFolder();
  const input = "Red vs Blue\n2 6 6 5 3 6 6 4 4 6 1 6 4 4 3 3 6 1 5 6 2 6 6 5  33-15";
  for (const [flags, exact] of [["--table 4", false], ["--table 14 --skip 16", true]]) {
    const { stdout } = await mangala(`review - --quick ${flags} --player Red --out ${exact}`, {
      cwd: folder.root,
      input,
    });
    const read = (name) => folder.read(`${exact}/${name}`), tables = read("report.html").match(/<table>.*?<\/table>/gs);
    const texts = [...stdout.match(/^Red .*/gm), ...tables.slice(0, 2), read("annotated.mpgn").match(/Accuracy1.*/)[0]];
    assert.deepEqual(texts.map((text) => !/~\d/.test(text)), Array(5).fill(exact));
    for (const name of ["players.csv", "games.csv"]) {
      assert.equal(csvRecords(read(name))[0].exact, `${exact}`);
    }
  }
});
