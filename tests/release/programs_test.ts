// A program that was written against the release keeps working.
import assert from "node:assert/strict";
import { sha256 } from "../../pipelines/system/hashes.ts";
import { background, checksumsIn, jsonLines, mangala, mangalaJson, outcome, PIPES, ROOT, until } from "../helpers.ts";
import { assertSameShape, frozen, releasedFolder, releasePath } from "./released.ts";

Deno.test("each release's files are as it made them", () => {
  const checksums = {
    "b555162": "80428a932017462ff9b9cea00ee1619ff2605b011b44dd53804ff102f7eab9dd",
    "79b1c06": "8d3d987ab6e5b2564a0e6bba88ea3919b1e6efc2743ddce7e23b1fb9a434a9dc",
  };
  for (const [release, checksum] of Object.entries(checksums)) {
    assert.equal(
      sha256(JSON.stringify(checksumsIn(releasePath(release)))),
      checksum,
      `Nothing under tests/release/${release} may change. Mend the product, or give it a migration.`,
    );
  }
});

Deno.test("a program against the released API runs", async () => {
  using folder = releasedFolder();
  const args = ["run", "-q", "-A", "--config", `${ROOT}deno.json`, `${releasePath()}/program.js`];
  const { stdout, stderr } = await outcome(
    new Deno.Command(Deno.execPath(), { args, cwd: folder.root, ...PIPES }).spawn(),
  );
  assert.equal(stdout, "The program ran to its end.\n", stderr);
});

Deno.test("every released command still has its flags", async () => {
  for (const { command, flags } of frozen("flags.json")) {
    const { stdout } = await mangala(`${command} --help`);
    for (const flag of flags) assert.match(stdout, new RegExp(`^  (-\\w, )?${flag} `, "m"), `${command} ${flag}`);
  }
});

Deno.test("released calls print their JSON fields, and write over their released outputs", async () => {
  using folder = releasedFolder();
  for (const { command, prints } of frozen("calls.json")) {
    assertSameShape(await mangalaJson(command, { cwd: folder.root }), prints, command);
  }
});

Deno.test("a new run of each pipeline prints the released JSON fields", async () => {
  using folder = releasedFolder();
  const runs = frozen("runs.json").filter(({ command }) => / --out (match|corpus|quick-review|puzzles)$/.test(command));
  assert.equal(runs.length, 4);
  for (const { command, prints } of runs) {
    assertSameShape(await mangalaJson(`${command}-again`, { cwd: folder.root }), prints, command);
  }
  assertSameShape(...["match-again", "match"].map((run) => JSON.parse(folder.read(`${run}/summary.json`))), "summary");
});

Deno.test("the released routes answer with their fields", async () => {
  await using server = background("serve --port 0 --no-browser --table 8 --json");
  await until(() => server.stdout.text.endsWith("\n"), "the server");
  const [{ url }] = jsonLines(server.stdout.text);
  let room;
  for (const { path, body, status, reply } of frozen("routes.json")) {
    const request = body && { method: "POST", body: JSON.stringify(body).replace("ROOM", room) };
    const response = await fetch(url + path.replace("ROOM", room), request);
    const answer = await response.json();
    room ??= answer.room;
    assert.equal(response.status, status, path);
    assertSameShape(answer, reply, path);
  }
});
