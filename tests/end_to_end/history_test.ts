import assert from "node:assert/strict";
import { assertRefused, mangala, mangalaJson, mockCommand, quoted, tempFolder } from "../helpers.ts";

Deno.test("runs shows a note as text, and a command with no secret", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  assert.deepEqual(await mangalaJson("runs", options), []);
  const engine = `name=mine,module=${
    folder.write("bot.js", "export default (state) => state.legal[0];")
  },option.Key=SECRET`;
  const note = "two\nlines \x1b[2J";
  await mangalaJson(["selfplay", "--engine", engine, "--p1", "mine", "--games", "2", "--note", note], options);
  const [row] = await mangalaJson("runs", options);
  assert.deepEqual([row.note, row.kind, row.finished], [note, "selfplay", true]);
  assert.match(
    row.command,
    /^mangala selfplay --p1 mine --p2 medium --engine name=mine,module=redacted-\w+\/bot.js,option.Key=redacted-\w+ --games 2$/,
  );
  const { stdout } = await mangala("runs .", options);
  assert.match(
    stdout,
    /^[\d-]{10} \d\d:\d\d {2}runs.selfplay-mine-vs-medium-\w+ {2}\(finished\)\n {2}Note +two lines \ufffd\[2J\n {2}Players +mine \(build \w{8}\) vs medium\n/,
  );
  assert.match((await mangala("elo runs", options)).stderr, /^2 games read/);
  assert.equal((await mangalaJson(["runs", row.folder, "--note", "later"], options))[0].note, "later");
  await assertRefused("runs --note all", /the folder of one run/, options);
  await assertRefused("solve start --note why", /--note needs --out/, options);
});

Deno.test({
  name: "a program that is found on the PATH is another build once it has changed",
  ignore: Deno.build.os === "windows",
  async fn() {
    using folder = tempFolder();
    const options = { cwd: folder.root, env: { PATH: `${folder.path("bin")}:${Deno.env.get("PATH")}` } };
    for (const version of [1, 2]) {
      Deno.chmodSync(
        folder.write("bin/my-bot", `#!/bin/sh\n# version ${version}\nexec ${quoted(mockCommand("first"))}\n`),
        0o755,
      );
      await mangalaJson("selfplay --engine name=mine,cmd=my-bot --p1 mine --p2 easy --games 2 --threads 1", options);
    }
    assert.equal((await mangalaJson("elo runs", options)).length, 3);
  },
});

Deno.test("a match of tied pairs points to sharp openings and to grades", async () => {
  using folder = tempFolder();
  folder.write("bot.js", "export default (state) => state.legal[0];");
  const printed = async (flags) =>
    (await mangala(`selfplay --no-out --threads 1 --games 10 --p1 mine --engine name=mine,module=bot.js ${flags}`, {
      cwd: folder.root,
    })).stdout;
  assert.match(await printed("--p2 mine"), /5 of 5 pairs were tied.*\n {2}--openings sharp .*\n {2}--grade /);
  assert.doesNotMatch(await printed("--p2 medium"), /tied/);
  for (const flags of ["--openings sharp", "--rules kalah"]) {
    assert.match(await printed(`--p2 mine ${flags}`), /apart:\n {2}--grade /);
  }
  await assertRefused("selfplay --openings sharp --stones 5", /only for the usual game/, { cwd: folder.root });
  folder.write("sharp", "4 11");
  assert.match(await printed("--p2 mine --openings sharp"), /from 1 opening\n/);
});
