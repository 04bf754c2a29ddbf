// What a run stores may be passed on, so it holds no secret and no full path.
import assert from "node:assert/strict";
import { runCorpus, runMatch, runTournament } from "../../pipelines/mod.ts";
import { redactDefinition } from "../../pipelines/players/engine_spec.ts";
import { redactSettings, redactValue, textRedactor } from "../../pipelines/system/redaction.ts";
import { checksumsIn, mockCommand, quoted, ROOT, tempFolder } from "../helpers.ts";

const FILES = `${ROOT}tests/release/79b1c06/files`;

Deno.test("no file of a corpus or a tournament has an option's secret or a full path", async () => {
  using folder = tempFolder();
  const bot = folder.write(
    "bot.js",
    `export default (_, { options }) => { throw new Error("no " + options.Login + " in " + import.meta.url); };`,
  );
  const engine = [
    `name=a,module=${bot},option.ApiKey=sk-SECRET1,option.Login=SECRET2,option.Depth=3`,
    `name=b,cmd=${quoted(mockCommand("crash"))},option.Level=SECRET3,dir=${folder.root}`,
  ];
  const players = ["a", "b", `hard:depth=1,net=${FILES}/own.net`];
  const openings = folder.write("openings.txt", "4 11");
  const options = { engine, book: `${FILES}/book/mangala.book`, openings, table: 8, threads: 1 };
  await runCorpus({ ...options, players, games: 8, format: "csv", out: folder.path("out/corpus") });
  await runTournament(players, { ...options, games: 2, log: true, anchor: players[2], out: folder.path("out/all") });
  const texts = Object.keys(checksumsIn(folder.path("out"))).map((name) => [name, folder.read(`out/${name}`)]);
  for (const [name, text] of texts) {
    for (const secret of ["SECRET", folder.root, ROOT]) assert(!text.includes(secret), `${name} has ${secret}`);
  }
  assert.match(folder.read("out/corpus/README.md"), /option\.ApiKey=redacted-\w{8},.*option\.Depth=3/);
  assert.match(folder.read("out/all/games.mpgn"), /forfeited: threw Error: no redacted-\w{8} in …\/bot\.js/);
});

Deno.test("a secret still tells runs apart, and so do two folders' files of one name", async () => {
  using folder = tempFolder();
  const bot = folder.write("bot.js", "export default (state) => state.legal[0];");
  const play = (key) =>
    runMatch("a", "easy", { engine: [`name=a,module=${bot},option.Key=${key}`], games: 2, out: folder.path("out") });
  await play("one");
  assert.equal((await play("one")).resumedGames, 2);
  await assert.rejects(play("two"), /other names, options or clocks/);
  await assert.rejects(play(redactValue("Key", "one")), /needs the real value in place of redacted-/);

  const nets = ["a", "b"].map((name) => folder.write(`${name}/own.net`, Deno.readFileSync(`${FILES}/own.net`)));
  const { p1, p2 } = await runMatch(...nets.map((net) => `hard:depth=1,net=${net}`), {
    games: 2,
    table: 0,
    out: false,
  });
  assert(p1 !== p2 && p1.endsWith("/own.net"));
});

Deno.test("settings that an earlier release stored whole come out as today's, and stay so", () => {
  const player = "hard:net=/nets/my, own.net,depth=2";
  const settings = { p1: player, ownBook: "/books/a.book", engines: [{ name: "a", options: { Key: "x1", N: "2" } }] };
  const once = redactSettings(settings);
  assert.doesNotMatch(JSON.stringify(once), /\/nets|\/books|x1/);
  assert.match(once.p1, /^hard:net=redacted-\w{8}\/my, own\.net,depth=2$/);
  assert.deepEqual(redactSettings(once), once);
});

Deno.test("a program's arguments are redacted too, but not its flags, files or numbers", () => {
  const definition = `name=a,cmd=python3 deno.json --depth 5 --token=abc --pin 1234,arg=hunter2`;
  assert.equal(
    redactDefinition(definition).replace(/redacted-\w{8}/g, "X"),
    "name=a,cmd=python3 deno.json --depth 5 --token=X --pin X,arg=X",
  );
  const token = "eyJ".repeat(90), redact = textRedactor([["Token", token], ["Style", "fast"]]);
  assert.match(redact(`too fast: ${token.slice(0, 99)}`), /^too fast: redacted-\w{8}$/);
  const quoting = textRedactor([["-c", "run --token S3CRET"], ["Login", `a"b1`]]);
  assert.doesNotMatch(quoting(`S3CRET ${JSON.stringify(`a"b1`)} '/home/A B/my bots/w.bin'`), /S3CRET|b1|A B|bots/);
  const position = "position fen 4,4,4,4,4,4/0/4,4,4,4,4,4/0/1";
  assert.equal(redact(position), position);
});
