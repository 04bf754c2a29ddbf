// A club's files, through the commands.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { GameState, parseGames } from "../../engine/mod.ts";
import { assertRefused, casePath, mangala, mangalaJson, mpgnOf, randomMoves, tempFolder } from "../helpers.ts";

const START = GameState.start();
const sample = (name) => Deno.readFileSync(casePath(`mpgn/${name}`));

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
});

Deno.test("games takes an encoding and filters, and writes no control character to stdout", async () => {
  const record = (moves) =>
    `[Player1 "\xcf\xe5\xf2\xff"]\n[Player2 "\x1b[31m"]\n[PitNumbers "index"]\n${moves} 1-0\n\n`;
  const text = ["3 5", "3 5", "4 12"].map(record).join(""), input = Buffer.from(text, "latin1");
  const { stdout } = await mangala("games - --encoding cp1251 --unique --result 1-0 --position 3 --out -", { input });
  assert.deepEqual([parseGames(stdout).map(({ tags }) => tags.Player1), stdout.includes("\x1b")], [["Петя"], false]);
});

Deno.test("games --repair lists edits and applies none, and --keep-legal keeps the game's first part", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root }, moves = randomMoves(START, 1);
  const score = START.after(...moves).score.join("-");
  const slipped = moves.toSpliced(12, 1).map((pit) => pit % 7 + 1);
  folder.write("sheet.txt", `${slipped.join(" ")} ${score}\n${moves.join(" ")}`);
  const { code, json } = await mangala("games sheet.txt --repair --json --out clean.mpgn", options);
  assert.deepEqual([code, json[0].line, parseGames(folder.read("clean.mpgn")).length], [1, 1, 1]);
  const { edit } = json[0].repairs.find((repair) => `${repair.moves}` === `${moves}`);
  assert.match(edit, /^pit \d is missing before move 13$/);
  assert.match((await mangala("games sheet.txt --repair --quiet", options)).stdout, /would mend it\n +\d+% +line 1: /);
  const turkish = (await mangala("games sheet.txt --repair --lang tr", options)).stdout;
  assert.match(turkish, /1\. satır: 13\. hamleden önce kuyu \d eksik/);
  assert.doesNotMatch(turkish, /\b(moves?|pit|line|game|date)\b/);
  const kept = await mangalaJson("games sheet.txt --keep-legal", options);
  assert.deepEqual(kept.map(({ finished }) => finished), [false, true]);
});

Deno.test("elo leaves out games with no names", async () => {
  const { code, json, stderr } = await mangala("elo - --json", {
    input: "4 11 4 7 1-0\n\nRed vs Blue\n4 11 4 8 0-1\n",
  });
  assert.deepEqual([code, json.map(({ name }) => name)], [0, ["Blue", "Red"]]);
  assert.match(stderr, /1 game with an unknown player left out: \S+:1\n/);
  await assertRefused(["elo", casePath("tables/slash-dates.csv"), "--column", "Result=Skor"], /no column "Skor"/);
});

Deno.test("every archive command takes the same filters, counts its games, and exits with 1 for a bad one", async () => {
  using folder = tempFolder();
  const tags = [{ Round: "1.2" }, { Round: "10" }, { Date: "03/04/2026" }, { Player1: "Ece" }];
  const usual = { Player1: "Ege", Player2: "Can", Round: "1", Date: "2026-03-01", Result: "1-0" };
  const games = tags.map((more, pit) => ({ tags: { ...usual, ...more }, start: START, moves: [pit] }));
  folder.write("in.mpgn", `${mpgnOf(games)}[Event "?"]\n3 3 3 3 3 3 3 *\n`);
  const small = "--table 8 --threads 1", filters = "--player ege --round 1 --from 2026-01-01";
  for (const command of ["games", "elo", "book stats", `review --quick ${small}`, `puzzles ${small}`]) {
    const { code, stderr } = await mangala(`${command} in.mpgn ${filters}`, { cwd: folder.root });
    assert.equal(code, 1, stderr);
    assert.match(stderr, /^1 game left out, with no date that can be read: in.mpgn:\d+\n[^]*5 games read, 1 kept/m);
  }
});

Deno.test("--lang tr words what is said of tables, positions and aliases", async () => {
  using folder = tempFolder();
  folder.write("club.csv", Deno.readFileSync(casePath("tables/half-point.csv")));
  folder.write("list.txt", `Bulmacalar\n1,0,0,2,1,1/21/0,1,0,2,0,1/18/1\n4 4`);
  folder.write("names.txt", "A = X\nB = X");
  const said = {
    "games club.csv": /tablo olarak okundu[^]*:3: 2\. oyun reddedildi: "½-0" sonucu okunamadı\n3 oyun okundu/,
    "solve --file list.txt --table 8": /:1: .* başlık sayılıp atlandı\n.*:3: konum.*\n1 satır red/,
    "elo club.csv --aliases names.txt": /names.txt:2: "X", 1. satıra göre zaten "A"/,
  };
  for (const [command, message] of Object.entries(said)) {
    assert.match((await mangala(`${command} --lang tr`, { cwd: folder.root })).stderr, message);
  }
});
