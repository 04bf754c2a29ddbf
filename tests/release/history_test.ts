import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { basename } from "node:path";
import { loadRuns, rateGames } from "../../pipelines/mod.ts";
import { checksumsIn, mangala } from "../helpers.ts";
import { frozen, releasedFolder } from "./released.ts";

for (const release of ["b555162", "79b1c06"]) {
  Deno.test(`every run of ${release} is listed with a result, and is left as it is`, () => {
    using folder = releasedFolder(release);
    const before = checksumsIn(folder.root);
    const rows = loadRuns(folder.root);
    const made = frozen("runs.json", release).flatMap(({ command }) => /--out (\S+)/.exec(command)?.[1] ?? []);
    assert(made.length > 10 && made.every((name) => rows.some((row) => basename(row.folder) === name)));
    assert(rows.every(({ result, finished, date }) => result && finished !== false && /^2026-12-\d\d$/.test(date)));
    assert.doesNotMatch(JSON.stringify(rows), /not-a-real-key/);
    assert.deepEqual(checksumsIn(folder.root), before);
  });
}

Deno.test("an interval that a release gave for one opening is not repeated", () => {
  using folder = releasedFolder("79b1c06");
  const [[few], [many]] = ["one-opening", "match"].map((name) => loadRuns(folder.path(name)));
  assert.deepEqual([few.eloLow, Math.round(many.eloLow)], [null, 97]);
});

Deno.test("a released run's build is known from its journal, and the run can be given a note", async () => {
  using folder = releasedFolder("79b1c06");
  cpSync(folder.path("engine-match"), folder.path("lab/old"), { recursive: true });
  const call = "selfplay --engine name=bot,module=./bot.js,option.ApiKey=not-a-real-key --p1 bot --p2 random --games 2";
  await mangala("runs lab/old --note old", { cwd: folder.root });
  folder.write("bot.js", "export default (state) => state.legal[0];");
  await mangala(`${call} --out lab/new --note new`, { cwd: folder.root });
  const { players } = await rateGames(folder.path("lab"));
  assert.deepEqual(players.map(({ name }) => name).sort(), ["bot (new)", "bot (old)", "random"]);
});
