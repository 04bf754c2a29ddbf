import assert from "node:assert/strict";
import { parseGames, parsePosition, randomPositions, replay } from "../../../engine/mod.ts";
import {
  analyzePositions,
  labelPositions,
  readCorpus,
  reviewGames,
  runMatch,
  runTournament,
} from "../../../pipelines/mod.ts";
import { jsonLines, linesIn, minimax, moveValue, tempFolder } from "../../helpers.ts";

const lossOf = (state, pit) => minimax(state) - moveValue(state, pit);
const worstIn = ({ worstFile }) => jsonLines(Deno.readTextFileSync(worstFile));
const SMALL = { table: 4, threads: 1 };

Deno.test("a match is graded afterwards, grows, and writes worst positions that other pipelines take", async () => {
  using folder = tempFolder();
  const openings = folder.write("ends.txt", [...randomPositions(9).take(20)].join("\n"));
  const play = (games, grade) =>
    runMatch("random", "perfect", { ...SMALL, openings, games, grade, out: folder.path("run") });
  await play(10, false);
  await play(10, true);
  const { grades: [random, perfect], resumedGames } = await play(40, true);
  assert.deepEqual([resumedGames, linesIn(folder.path("run/grades/journal.jsonl"))], [10, 41]);

  const losses = parseGames(folder.read("run/games.mpgn")).flatMap((game, index) =>
    replay(game).flatMap(({ player, pit }, ply) => {
      const state = game.start.after(...game.moves.slice(0, ply));
      return player === index % 2 + 1 && state.legal.length > 1 ? [lossOf(state, pit)] : [];
    })
  );
  assert.deepEqual([random.moves, random.meanLoss], [losses.length, losses.reduce((a, b) => a + b) / losses.length]);
  assert.deepEqual([perfect.meanLoss, perfect.worstFile], [0, null]);
  const worst = worstIn(random), file = random.worstFile;
  assert.equal(worst[0].loss, Math.max(...losses));
  for (const { position, move, loss } of worst) assert.equal(lossOf(parsePosition(position), move), loss);

  await labelPositions([], { ...SMALL, file, out: folder.path("solved") });
  const solved = await readCorpus(folder.path("solved"), "positions");
  assert.deepEqual(solved.map(({ value }) => value), worst.map(({ value }) => value));
  const { grades } = await runTournament(["easy", "greedy"], {
    ...SMALL,
    grade: true,
    openings: file,
    out: false,
  });
  assert(grades.length === 2 && grades.every(({ meanLossHigh }) => meanLossHigh > 0));
  await play(40, false);
  assert.equal(JSON.parse(folder.read("run/summary.json")).grades[0].moves, random.moves);
});

Deno.test("a player against itself is graded twice, and not on its given moves", async () => {
  using folder = tempFolder();
  const openings = folder.write("line.txt", "3 4 9 0 12 0 8 4 12 9 3\n");
  const options = { openings, games: 2, table: 20, threads: 1, grade: true, out: folder.path("run") };
  const { grades } = await runMatch("easy", "easy", options);
  assert.notEqual(grades[0].worstFile, grades[1].worstFile);
  for (const { ply, line, position } of grades.flatMap(worstIn)) {
    assert.deepEqual([ply > 11, line.length, `${parsePosition(line.join(" "))}`], [true, ply - 1, position]);
  }
});

Deno.test("a file's own moves are graded unless a player is named, and the grade says whose they were", async () => {
  using folder = tempFolder();
  const ending = "1,2,0,1,2,0/20/0,1,2,0,1,1/17/";
  const rows = (...moves) => `position,move\n${moves.map((move, i) => `"${ending}${1 + i % 2}",${move}\n`).join("")}`;
  const grade = (text, more) =>
    analyzePositions([], { file: folder.write("answers.csv", text), grade: true, threads: 1, ...more });
  const losses = [[1, 0], [2, 8]].map(([side, pit]) => {
    const state = parsePosition(ending + side);
    return minimax(state) - moveValue(state, pit);
  });
  assert(losses[0] > 0);
  const own = await grade(rows(0, 8, 5, ""));
  assert.deepEqual([own.analyses.map(({ loss }) => loss), own.badLines], [losses, 2]);
  assert.equal(own.grade.player, folder.path("answers.csv"));
  const { player, bestShare } = (await grade(rows(0, 8), { player: "perfect" })).grade;
  assert.deepEqual([player, bestShare], ["perfect", 1]);
  await assert.rejects(grade(rows(1, 2)), /--pit-numbers label/);
  assert.deepEqual((await grade(rows(1, 2), { pitNumbers: "label" })).analyses.map(({ loss }) => loss), losses);
});

Deno.test("a match's loss is split by phase and by reason as its review has them", async () => {
  using folder = tempFolder();
  const options = { table: 16, threads: 1 };
  const openings = ["3 4 9 0 12 0 8 4 12 9 3", "4 11 5"];
  const { grades: [grade] } = await runMatch("random", "easy", {
    ...options,
    openings,
    games: 4,
    grade: true,
    out: folder.path("run"),
  });
  const reviews = await reviewGames(folder.path("run"), { ...options, effort: "exact", out: folder.path("review") });
  const moves = reviews.flatMap(({ moves }, index) =>
    moves.filter(({ player, forced, given }) => player === index % 2 + 1 && !forced && !given)
  );
  const sumOf = (some) => ({ moves: some.length, loss: some.reduce((sum, { loss }) => sum + loss, 0) });
  for (const [phase, { moves: count, loss }] of Object.entries(grade.byPhase)) {
    assert.deepEqual({ moves: count, loss }, sumOf(moves.filter((move) => move.phase === phase)), phase);
  }
  for (const [reason, figures] of Object.entries(grade.byReason)) {
    assert.deepEqual(
      figures,
      sumOf(moves.filter((move) => move.loss > 0 && (move.reason ?? "minor") === reason)),
      reason,
    );
  }
  assert(grade.loss === sumOf(moves).loss && Object.values(grade.byReason).filter(({ loss }) => loss > 0).length >= 3);
});
