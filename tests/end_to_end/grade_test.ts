import assert from "node:assert/strict";
import { parsePosition, randomPositions } from "../../engine/mod.ts";
import { assertNear, assertRefused, mangala, mangalaJson, minimax, moveValue, tempFolder } from "../helpers.ts";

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

Deno.test("--by grades each group and all, and JSON keeps the file's other columns", async () => {
  using folder = folderWithEndings(30);
  const rows = folder.states.map((state, index) =>
    `{"position":"${state}","Kind":"${["a", "b", ""][index % 3]}","value":"mine","id":${2n ** 60n + BigInt(index)}}`
  );
  folder.write("kinds.jsonl", rows.join("\n"));
  const call = "analyze --player greedy --grade --table 4 --threads 1 --file";
  const { json, stdout } = await mangala(`${call} kinds.jsonl --by kind --json`, folder.options);
  const summaries = json.splice(30);
  const lossIn = (kind) =>
    meanOf(
      json.filter(({ Kind }) => kind === null || Kind === kind).map(({ position, best }) =>
        lossOf(parsePosition(position), best)
      ),
    );
  assert.deepEqual(
    summaries.map(({ group, meanLoss }) => [group, meanLoss]),
    ["a", "b", "", null].map((kind) => [kind, lossIn(kind)]),
  );
  assert.match(stdout, /"Kind":"b","input_value":"mine","id":1152921504606846977\}/);

  const again = await mangala(`${call} - --by Kind`, { ...folder.options, input: stdout });
  assert.match(again.stdout, /^Graded: greedy\n\nKind .*\na +10 .*\nb +10 .*\n\(blank\) +10 .*\nAll +30 .*\n$/);
  assert.equal(again.code, 0);
  await assertRefused(`${call} kinds.jsonl --by group`, /no column "group": choose "position", "Kind"/, folder.options);
  await assertRefused("analyze --file kinds.jsonl --by Kind", /--by needs --grade/, folder.options);
});

Deno.test("the standard suite is found from any folder, and easy scores on it as the docs say", async () => {
  using folder = tempFolder();
  const { stdout } = await mangala("analyze --file suite --player easy --grade --by group", { cwd: folder.root });
  assert.match(stdout, /\nopening-hardest +150 .*\n(.*\n){6}All +1,500 +65\.5% +1\.10 /);
});
