import assert from "node:assert/strict";
import { GameState, InputError } from "../../engine/mod.ts";
import { readCorpus, readGames, readOpenings, reviewGames, runCorpus, runMatch } from "../../pipelines/mod.ts";
import { mangalaJson, readCases, tempFolder } from "../helpers.ts";

Deno.test("runMatch plays the games of selfplay, which then finds them done", async () => {
  using folder = tempFolder();
  const counts = [];
  const match = await runMatch("medium", "easy", {
    games: 6,
    out: folder.root,
    onPair: ({ games }) => counts.push(games),
  });
  const [again] = await mangalaJson(["selfplay", "--games=6", "--p1=medium", "--p2=easy", "--out", folder.root]);
  assert.deepEqual([again.resumedGames, again.pairs, counts], [6, match.pairs, [2, 4, 6]]);
  assert.equal((await Array.fromAsync(readGames(folder.root))).length, 6);
});

Deno.test("a signal stops a match, which returns what has finished", async () => {
  using folder = tempFolder();
  const stop = new AbortController();
  const options = { games: 100_000, out: folder.root, signal: stop.signal, onPair: () => stop.abort() };
  const { games, interrupted } = await runMatch("easy", "random", options);
  assert(interrupted && games >= 2 && games < 5000);
});

Deno.test("reviewGames gives the proven losses", async () => {
  using folder = tempFolder();
  const [{ moves, losses }] = readCases("games.jsonl");
  const ending = {
    tags: {},
    start: GameState.start().after(...moves.slice(0, 20)),
    moves: moves.slice(20),
    comments: {},
  };
  const [review] = await reviewGames([ending], { effort: "exact", table: 14, out: folder.root });
  assert.deepEqual(review.moves.map(({ loss }) => loss), losses.slice(20));
});

Deno.test("a corpus loads as rows and as opening statistics, unless a file has changed", async () => {
  using folder = tempFolder();
  await runCorpus({ games: 40, table: 8, slips: undefined, out: folder.root });
  const games = await readCorpus(folder.root, "games");
  const positions = await readCorpus(folder.root, "positions");
  assert.deepEqual([games.length, positions.length], [40, games.reduce((sum, { plies }) => sum + plies, 0)]);

  const start = (await readOpenings(folder.root)).explore();
  assert.deepEqual([start.value, start.games, start.wins], [0, 40, games.filter(({ winner }) => winner === 1).length]);

  folder.write("games-00000.parquet", "edited");
  await assert.rejects(readCorpus(folder.root, "games"), /games-00000.parquet does not match its checksum/);
});

Deno.test("a wrong option is an InputError, before any work", async () => {
  using folder = tempFolder();
  const out = folder.path("run");
  const kalahGame = { tags: {}, start: GameState.start("kalah"), moves: [], comments: {} };
  const calls = [
    [() => runMatch("genius", "easy", { out }), /unknown player/],
    [() => runMatch("easy", "easy", { games: 0, out }), /games must be/],
    [() => runMatch("easy", "easy", { threads: 0, out }), /threads must be/],
    [() => runMatch("easy", "easy", { seed: 0.5, out }), /seed must be/],
    [() => runMatch("hard", "easy", { table: -1, out }), /table must be/],
    [() => runCorpus({ games: 1, slips: 5, out }), /slips must be/],
    [() => runCorpus({ games: 1, opening: -1, out }), /opening must be/],
    [() => runCorpus({ games: 1, players: [], out }), /at least one player/],
    [() => reviewGames([], { effort: "deep", out }), /effort must be/],
    [() => reviewGames([kalahGame], { out }), /game 1 has rules kalah/],
  ];
  for (const [call, message] of calls) {
    await assert.rejects(call, (error) => error instanceof InputError && message.test(error.message), `${message}`);
  }
  assert.deepEqual([...Deno.readDirSync(folder.root)], []);
});
