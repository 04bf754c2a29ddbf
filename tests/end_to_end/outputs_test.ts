// No command loses a file.
import assert from "node:assert/strict";
import { parseGames } from "../../engine/mod.ts";
import { assertRefused, background, commandLine, mangala, mangalaJson, spawn } from "../helpers.ts";
import { checksumsIn, ROOT, tempFolder, until } from "../helpers.ts";

const unix = Deno.build.os !== "windows";
const SAMPLE = Deno.readTextFileSync(`${ROOT}data/sample.mpgn`);

Deno.test("an archive is replaced neither by a table nor by no games", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  folder.write("keep.mpgn", SAMPLE);
  const before = checksumsIn(folder.root);
  await assertRefused("book show --csv keep.mpgn", /does not hold a table/, options);
  const { code, stderr } = await mangala("games - --player=nobody --out=keep.mpgn", { ...options, input: SAMPLE });
  assert.match(stderr, /\nno game has the player .*\nerror: no game was kept, so keep.mpgn is left as it is\n$/);
  assert.deepEqual([code, checksumsIn(folder.root)], [1, before]);
});

Deno.test("a file in use is known behind a redirection", { ignore: !unix }, async () => {
  using folder = tempFolder();
  for (const name of ["games.mpgn", "other.mpgn"]) folder.write(name, SAMPLE);
  for (const rest of ["- --player easy --out games.mpgn < games.mpgn", "other.mpgn --out games.mpgn >> games.mpgn"]) {
    const args = ["-c", `"$@" games ${rest}`, "sh", ...commandLine("games")];
    const { code } = await new Deno.Command("sh", { args, cwd: folder.root, env: { INIT_CWD: "" } }).output();
    assert.deepEqual([code, folder.read("games.mpgn")], [2, SAMPLE]);
  }
});

Deno.test("site keeps a folder's own files, and writes over its own earlier ones", async () => {
  using folder = tempFolder();
  folder.write("www/style.css", "body { color: teal }");
  const own = checksumsIn(folder.root);
  await assertRefused("site --out www", /www already holds style.css, from something else/, { cwd: folder.root });
  assert.deepEqual(checksumsIn(folder.root), own);
  Deno.renameSync(folder.path("www/style.css"), folder.path("www/club.css"));
  await mangalaJson("site --out www", { cwd: folder.root });
  const first = checksumsIn(folder.root);
  for (const name of ["main.js", "index.html", "mangala.html"]) folder.write(`www/${name}`, "from an earlier release");
  await mangalaJson("site --out www", { cwd: folder.root });
  assert.deepEqual(checksumsIn(folder.root), first);
});

Deno.test("Ctrl-C while games is writing leaves the old file, and no draft", { ignore: !unix }, async () => {
  using folder = tempFolder();
  folder.write("keep.mpgn", SAMPLE);
  const before = checksumsIn(folder.root);
  await using games = background("games - --json --out keep.mpgn", { cwd: folder.root });
  await games.send(SAMPLE.repeat(60));
  await until(() => games.stdout.text !== "");
  games.child.kill("SIGINT");
  assert.deepEqual([(await games.child.status).code, checksumsIn(folder.root)], [130, before]);
});

Deno.test("a closed pipe ends quietly", async () => {
  using folder = tempFolder();
  const child = spawn(["games", folder.write("many.mpgn", SAMPLE.repeat(80)), "--json"]);
  await Promise.all([child.stdin.close(), child.stdout.cancel()]);
  assert.match(await new Response(child.stderr).text(), /^\S+: read as .*\n$/);
  assert.equal((await child.status).code, 0);
});

Deno.test("a command with files to write finishes them after its pipe is closed, and leaves no draft", async () => {
  using folder = tempFolder();
  folder.write("in.mpgn", SAMPLE.split(/(?=\[Event )/).slice(0, 3).join(""));
  for (const command of ["review --quick --skip 20 --table 8 --threads 1 --out .", "games --json --out clean.mpgn"]) {
    const child = spawn(`${command} in.mpgn`, { cwd: folder.root });
    await Promise.all([child.stdin.close(), child.stdout.cancel(), child.stderr.cancel()]);
    assert.equal((await child.status).code, 0);
  }
  assert.equal(folder.read("report.html").match(/<details/g).length, 3);
  assert.equal(parseGames(folder.read("clean.mpgn")).length, 3);
  assert.deepEqual([...Deno.readDirSync(folder.root)].filter(({ name }) => name.endsWith(".draft")), []);
});
