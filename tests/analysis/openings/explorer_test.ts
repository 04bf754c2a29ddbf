import assert from "node:assert/strict";
import { exploreOpening, findTraps } from "../../../analysis/openings/explorer.ts";
import { OpeningStatistics } from "../../../analysis/openings/statistics.ts";
import { GameState, parseGames, parsePosition } from "../../../engine/mod.ts";
import { positionKey } from "../../../engine/notation/position.ts";
import { Book } from "../../../engine/search/book.ts";
import { readBook } from "../../../pipelines/host/engine_files.ts";
import { assertNear } from "../../helpers.ts";

const book = readBook("mangala"), start = GameState.start();
const statisticsOf = (text) =>
  parseGames(text, { pitNumbers: "index" }).reduce((all, game) => all.add(game), new OpeningStatistics("mangala", 8));

Deno.test("the board turned round, with other treasuries, shares a book entry", () => {
  const state = parsePosition("4 11");
  const { value } = book.lookUp(state);
  const mirror = GameState.from([...state.pits.slice(7, 13), 0, ...state.pits.slice(0, 6), 0], 3 - state.player);
  assert.deepEqual(book.lookUp(mirror), { value: value - state.lead, exact: true });
});

Deno.test("a book reads back, keeps proofs over estimates, and refuses damage", () => {
  const small = new Book("kalah");
  const state = GameState.start("kalah");
  small.set(state, { value: 8, exact: true });
  small.set(state, { value: 7.5, exact: false });
  small.set(state.after(0), { value: 12.5, exact: false });
  const again = Book.parse(`${small}`.replaceAll("\n", "\r\n"));
  assert.deepEqual([again.provenValue(state), again.provenValue(state.after(0)), again.lookUp(state.after(0)).value], [
    8,
    undefined,
    12.5,
  ]);
  assert.throws(() => Book.parse(`${small}`.replace("4 8", "4 6")), /checksum/);
  assert.throws(() => Book.parse(`${small}`.replace(`"version":2`, `"version":3`)), /version 3/);
  assert.throws(() => Book.parse(`${small}`.replace(`"version":2`, `"version":1`)), /checksum/);
  assert.throws(() => Book.parse(`${small}`.replace(`"kalah"`, `"mangala"`)), /checksum/);
  assert.equal(`${Book.parse(`${small}`.replaceAll("\n", "\n\n"))}`, `${small}`);
  assert.equal(`${Book.parse(small.canonicalText)}`, `${small}`);
  assert.throws(() => again.lookUp(start), /for kalah/);
});

Deno.test("results are the mover's, and unknown ones count only as games", () => {
  const statistics = statisticsOf("4 11 5 1-0\n4 11 5 1-0\n4 12 1/2-1/2\n4 12 *\n0 7 0-1");
  const { games, wins, draws, losses, score, scoreLow, scoreHigh } = statistics.played(start, 4);
  assert.deepEqual([games, wins, draws, losses, score], [4, 2, 1, 0, 0.8333]);
  assertNear(scoreLow, 0.31, 0.005);
  assertNear(scoreHigh, 0.982, 0.005);
  assert.deepEqual([statistics.played(start.after(4), 11).losses, statistics.reached(start).games], [2, 5]);
  assert.equal(`${OpeningStatistics.parse(`${statistics}`)}`, `${statistics}`);
});

Deno.test("a move played here is kept apart from its position being reached", () => {
  let lines = [[]];
  for (let ply = 0; ply < 5; ply++) {
    lines = lines.flatMap((line) => start.after(...line).legal.map((pit) => [...line, pit]));
  }
  const byPosition = Map.groupBy(lines, (line) => `${positionKey(start.after(...line))} ${start.after(...line).lead}`);
  const parentOf = (line) => start.after(...line.slice(0, -1));
  const [one, other] = byPosition.values().find(([a, b]) => b && `${parentOf(a)}` !== `${parentOf(b)}`);
  const statistics = statisticsOf(`${one.join(" ")} *\n${other.join(" ")} *`);
  const { games, reached } = exploreOpening(parentOf(one), { statistics }).moves.find(({ pit }) => pit === one.at(-1));
  assert.deepEqual({ games, reached }, { games: 1, reached: 2 });
});

Deno.test("a trap is a popular move that provably loses", () => {
  const traps = findTraps(book, statisticsOf(`${"3 *\n".repeat(8)}${"4 *\n".repeat(11)}0 *`));
  assert.deepEqual(traps.map(({ line, pit, value, best, games, share }) => [line, pit, value, best, games, share]), [[
    [],
    3,
    -2,
    4,
    8,
    0.4,
  ]]);
});
