import assert from "node:assert/strict";
import { endingOf } from "../../../analysis/review/ending.ts";
import { GameState } from "../../../engine/mod.ts";
import { mangala, randomMoves, tempFolder } from "../../helpers.ts";

const start = GameState.start(), moves = [4, 11];
const textFor = (tags, language = "en") => endingOf({ tags, start, moves }, { names: ["Red", "Blue"], language })?.text;

Deno.test("a game that stopped early says who won and how, if its record does", () => {
  assert.equal(textFor({ Termination: "P1 lost on time" }), "Blue wins on time");
  assert.equal(textFor({ Termination: "Black resigned" }), "Red wins by resignation");
  assert.equal(textFor({ Termination: "P2 forfeited: it gave no move in time" }), "Red wins by forfeit");
  assert.equal(textFor({ Termination: "Beyaz çekildi" }, "tr"), "Red çekildi. Kazanan: Blue");
  assert.equal(textFor({ Result: "0-1" }), "Blue wins");
  assert.equal(textFor({ Result: "1/2-1/2" }), "A draw");
  assert.deepEqual([textFor({}), textFor({ Result: "1-1" })], [undefined, undefined]);
});

Deno.test("a list shows the treasuries only if they decided the game", () => {
  const whole = randomMoves(start, 1), resultOf = (tags, moves) => endingOf({ tags, start, moves }).result;
  assert.equal(resultOf({}, whole), start.after(...whole).score.join("-"));
  assert.equal(resultOf({ Result: "28-20" }, []), "28-20");
  assert.equal(resultOf({ Result: "2-1", Termination: "P1 lost on time" }, [4, 11, 5]), "0-1");
});

Deno.test("a review and its report do not call a resigned game unfinished", async () => {
  using folder = tempFolder();
  folder.write("game.mpgn", `[Player1 "Red"]\n[Termination "P2 resigned"]\n[PitNumbers "index"]\n\n4 11 1-0\n`);
  const { stdout } = await mangala("review game.mpgn --quick --table 10 --out review", { cwd: folder.root });
  for (const text of [stdout, folder.read("review/report.html")]) assert.match(text, /\(Red wins by resignation\)/);
});

Deno.test("games lists a resigned game with its winner, and only one with no result as unfinished", async () => {
  using folder = tempFolder();
  const record = (tag, result) => `[Player1 "Red"]\n[PitNumbers "index"]\n${tag}\n\n4 11 ${result}\n\n`;
  folder.write("games.mpgn", record(`[Termination "P2 resigned"]`, "1-0") + record("", "0-1") + record("", "*"));
  const { stdout } = await mangala("games games.mpgn", { cwd: folder.root });
  assert.deepEqual(stdout.match(/1-1 .*/g), [
    "1-1 (Red wins by resignation), 2 moves",
    "1-1 (P2 wins), 2 moves",
    "1-1 (unfinished), 2 moves",
  ]);
});
