import assert from "node:assert/strict";
import { parseGames, parsePosition, randomPositions, replay } from "../../engine/mod.ts";
import { analyzePositions } from "../../pipelines/mod.ts";
import { assertNear, jsonLines, mangala, mangalaJson, minimax, moveValue, tempFolder } from "../helpers.ts";

const lossOf = (state, pit) => minimax(state) - moveValue(state, pit);
const meanOf = (numbers) => numbers.reduce((sum, x) => sum + x) / numbers.length;

function folderWithEndings(count, rules) {
  const folder = tempFolder();
  const states = [...randomPositions(9, { rules }).take(count)];
  folder.write("ends.txt", states.join("\n"));
  return { ...folder, states, options: { cwd: folder.root } };
}

Deno.test("analyze --grade agrees with plain minimax, and its output can be read back", async () => {
  using folder = folderWithEndings(40, "kalah");
  const call = "analyze --player greedy --grade --table 4 --rules kalah --file";
  const { json, stdout } = await mangala(`${call} ends.txt --json`, folder.options);
  const summary = json.pop();
  const losses = folder.states.map((state, index) => lossOf(state, json[index].best));
  assert.deepEqual(json.map(({ loss }) => loss), losses);
  assert.deepEqual(json.map(({ provenValue }) => provenValue), folder.states.map(minimax));
  assertNear(summary.meanLoss, meanOf(losses), 1e-9);
  assertNear(summary.bestShare, meanOf(losses.map((loss) => Number(loss === 0))), 1e-9);
  assert(0 < summary.meanLossLow && summary.meanLossLow < summary.meanLoss && summary.meanLoss < summary.meanLossHigh);
  assert.deepEqual(summary.worst.map(({ loss }) => loss), losses.filter(Boolean).sort((a, b) => b - a).slice(0, 10));
  const again = await mangala(`${call} -`, { ...folder.options, input: stdout });
  assert.match(
    again.stdout,
    /Moves graded +40\nBest moves +[\d.]+%\nMean loss in stones +[\d.]+ \(95%: .*\n\nWorst positions/,
  );
});

Deno.test("a match is graded afterwards, grows, and writes worst positions that other commands take", async () => {
  using folder = folderWithEndings(20);
  const match = "selfplay --p1 random --p2 perfect --openings ends.txt --table 4 --threads 1 --out run";
  await mangalaJson(`${match} --games 20`, folder.options);
  await mangalaJson(`${match} --games 20 --grade`, folder.options);
  const { json: [{ grades: [random, perfect] }], stderr } = await mangala(
    `${match} --games 40 --grade --json`,
    folder.options,
  );
  assert.deepEqual([stderr, folder.read("run/grades/journal.jsonl").split("\n").length], [
    "Resumed after 20 games.\n",
    42,
  ]);

  const losses = parseGames(folder.read("run/games.mpgn")).flatMap((game, index) =>
    replay(game).flatMap(({ player, pit }, ply) => {
      const state = game.start.after(...game.moves.slice(0, ply));
      return player === index % 2 + 1 && state.legal.length > 1 ? [lossOf(state, pit)] : [];
    })
  );
  assert.deepEqual([random.moves, random.meanLoss, perfect.meanLoss, perfect.worstFile], [
    losses.length,
    meanOf(losses),
    0,
    null,
  ]);
  const worst = jsonLines(folder.read(random.worstFile));
  assert.equal(worst[0].loss, Math.max(...losses));
  for (const { position, move, loss } of worst) assert.equal(lossOf(parsePosition(position), move), loss);

  const solved = await mangalaJson(`solve --table 4 --file ${random.worstFile}`, folder.options);
  assert.deepEqual(solved.map(({ value }) => value), worst.map(({ value }) => value));
  const players = await mangalaJson(
    `tournament easy greedy --grade --table 4 --no-out --openings ${random.worstFile}`,
    folder.options,
  );
  assert(players.length === 2 && players.every(({ meanLossHigh, elo }) => meanLossHigh > 0 && elo !== undefined));
  await mangalaJson(`${match} --games 40`, folder.options);
  assert.equal(JSON.parse(folder.read("run/summary.json")).grades[0].moves, random.moves);
});

Deno.test("a player against itself is graded twice, and not on its given moves", async () => {
  using folder = tempFolder();
  folder.write("line.txt", "3 4 9 0 12 0 8 4 12 9 3\n");
  const call = "selfplay --p1 easy --p2 easy --openings line.txt --games 2 --table 20 --grade --out run";
  const [{ grades }] = await mangalaJson(call, { cwd: folder.root });
  assert.notEqual(grades[0].worstFile, grades[1].worstFile);
  for (const { ply, line, position } of grades.flatMap(({ worstFile }) => jsonLines(folder.read(worstFile)))) {
    assert.deepEqual([ply > 11, line.length, `${parsePosition(line.join(" "))}`], [true, ply - 1, position]);
  }
});

Deno.test("a file's own moves are graded unless a player is named, and the grade says whose they were", async () => {
  using folder = tempFolder();
  const ending = "1,2,0,1,2,0/20/0,1,2,0,1,1/17/";
  const rows = (...moves) => `position,move\n${moves.map((move, i) => `"${ending}${1 + i % 2}",${move}\n`).join("")}`;
  const grade = (text, more) => analyzePositions([], { file: folder.write("answers.csv", text), grade: true, ...more });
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
