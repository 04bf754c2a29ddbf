import assert from "node:assert/strict";
import { randomPositions } from "../../engine/mod.ts";
import { assertNear, mangala, mangalaJson, minimax, moveValue, tempFolder } from "../helpers.ts";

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
  const call = "analyze --player greedy --grade --table 4 --threads 1 --rules kalah --file";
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

Deno.test("--grade adds grades to what a resumed match and a tournament print", async () => {
  using folder = folderWithEndings(20);
  const flags = "--openings ends.txt --table 4 --threads 1";
  const match = `selfplay --p1 random --p2 perfect ${flags} --out run`;
  await mangalaJson(`${match} --games 4`, folder.options);
  const { json: [{ grades }], stderr } = await mangala(`${match} --games 8 --grade --json`, folder.options);
  assert.deepEqual([stderr, grades.map(({ meanLoss }) => meanLoss > 0)], ["Resumed after 4 games.\n", [true, false]]);
  const players = await mangalaJson(`tournament random greedy ${flags} --grade --no-out`, folder.options);
  assert(players.length === 2 && players.every(({ meanLossHigh, elo }) => meanLossHigh > 0 && elo !== undefined));
});
