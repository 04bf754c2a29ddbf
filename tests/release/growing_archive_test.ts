import assert from "node:assert/strict";
import { GameState, parseGames } from "../../engine/mod.ts";
import { mangala, mangalaJson, mpgnOf, readCases } from "../helpers.ts";
import { releasedFolder } from "./released.ts";

Deno.test("the release's folders grow too, and their results never go to another game", async () => {
  using folder = releasedFolder();
  const options = { cwd: folder.root };
  const [first, second] = parseGames(folder.read("club.mpgn"));
  const third = { tags: {}, start: GameState.start(), moves: readCases("games.jsonl")[0].moves, comments: {} };
  const commands = [
    "review club.mpgn --quick --table 14 --threads 1 --out quick-review",
    "puzzles club.mpgn --table 16 --threads 1 --out puzzles",
  ];
  folder.write("club.mpgn", mpgnOf([first, second, third]));
  for (const command of commands) assert.match((await mangala(command, options)).stderr, /^2 games had already been/m);

  // Version 1 knows a game only by its place.
  folder.write("club.mpgn", mpgnOf([second, first, third]));
  const proofs = (lines) => lines.map(({ moves, steps }) => steps ?? moves.slice(-20).map(({ value }) => value));
  for (const command of commands) {
    const { json, stderr } = await mangala(`${command} --json`, options);
    assert.match(stderr, /^1 game had already been/m);
    assert.deepEqual(proofs(json), proofs(await mangalaJson(`${command}-new`, options)));
  }
});
