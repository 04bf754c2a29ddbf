import assert from "node:assert/strict";
import { parseGames } from "../../engine/mod.ts";
import { commandsFor } from "../../pipelines/cli/commands/mod.ts";
import { assertRefused, background, jsonLines, linesIn, mangala, tempFolder, until } from "../helpers.ts";

Deno.test("the terminal game asks again, hints, undoes, saves, and ends cleanly with its input", async () => {
  using folder = tempFolder();
  const input = ["9", "1", "medium", "1", "x", "7", "u", "h", "5", "u", "4", "s my game.mpgn", "s my game.mpgn"].join(
    "\r\n",
  );
  const { code, stdout, stderr } = await mangala("play --table 10 --seed 1", { cwd: folder.root, input });
  assert.deepEqual([code, stderr, stdout.includes("\x1b")], [0, "", false]);
  assert.match(
    stdout,
    /no move of yours[^]*Hint: pit 5, worth 0 \(proven\)[^]*P2 \(medium\) sowed[^]*P1 sowed pit 4; moves again[^]*exists already/,
  );
  assert.deepEqual(parseGames(folder.read("my game.mpgn")).map(({ moves, tags }) => [moves, tags.Player2]), [[
    [3],
    "medium",
  ]]);
});

Deno.test("two engines show their analysis, and the game ends with its result and offers a review", async () => {
  const unreviewed = await mangala("play --p1 medium --p2 random --table 4 --threads 1 --seed 1");
  assert.match(unreviewed.stdout, /wins, \d+-\d+\.\n\nType r for a review[^\n]*\n$/);
  const command = "play --p1 expert:nodes=2000 --p2 easy --table 20 --threads 1 --seed 1 --lang tr";
  const { stdout } = await mangala(command, { input: "r\n" });
  assert.match(
    stdout,
    /chooses pit 5, worth 0 \(proven\); line 5[^]*P1 \(expert:nodes=2000\) wins, \d+-\d+[^]*İnceleme: .* kanıtlı[^]*Dönüm noktası/,
  );
  assert.match(stdout, /\nHamle \d+, easy\. .*kuyu daha iyiydi\.\n.*taş.*\n.*\(oynanan\) – easy: [1-6]/);
});

Deno.test("two people can play from a position, and an empty pit is refused", async () => {
  const { stdout } = await mangala("play --p1 person --table 6 --position 0,0,0,0,0,1/20/2,0,0,0,0,1/24/1", {
    input: "1\n6\n",
  });
  assert.match(stdout, /pit 1 is empty: choose 6[^]*P1 takes the last 3[^]*A draw, 24-24/);
});

Deno.test("serve listens on loopback, says when --app has no browser, and refuses a port in use", async () => {
  using empty = tempFolder();
  await using server = background("serve --port 0 --app --json", {
    env: { PATH: empty.root, PROGRAMFILES: empty.root },
  });
  await until(() => server.stdout.text.endsWith("\n"), "the address");
  const [{ url, share }] = jsonLines(server.stdout.text);
  assert.deepEqual([new URL(url).hostname, share], ["127.0.0.1", []]);
  assert.match(await (await fetch(url)).text(), /<title>Mangala/);
  if (Deno.build.os === "linux") await until(() => server.stderr.text.includes("--app needs Chrome"), "the note");
  await assertRefused(`serve --no-browser --port ${new URL(url).port}`, /cannot listen on 127.0.0.1 port/);
});

if (Deno.build.os === "linux") {
  Deno.test("serve opens the usual browser, or with --app a window of Chromium's", async () => {
    using folder = tempFolder();
    for (const name of ["browser", "google-chrome"]) {
      Deno.chmodSync(folder.write(name, `#!/bin/sh\necho "$@" > "$0.asked"\n`), 0o755);
    }
    const PATH = `${folder.root}:${Deno.env.get("PATH")}`;
    const env = {
      PATH,
      BROWSER: folder.path("browser"),
      XDG_CURRENT_DESKTOP: "X-Generic",
      DISPLAY: "",
      WAYLAND_DISPLAY: "",
    };
    for (const [flag, name, before] of [["", "browser", ""], ["--app", "google-chrome", "--app="]]) {
      await using server = background(`serve --port 0 --json ${flag}`, { env });
      await until(() => server.stdout.text.endsWith("\n") && linesIn(folder.path(`${name}.asked`)) > 0, name);
      assert(folder.read(`${name}.asked`).startsWith(before + jsonLines(server.stdout.text)[0].url));
    }
  });
}

Deno.test("every command is listed by its job, and has help with an example", async () => {
  const names = [...(await mangala("")).stdout.matchAll(/^ {2}(?!help)([a-z]+) /gm)].map((found) => found[1]);
  assert.deepEqual([names.length, names[0], ...names.slice(-3)], [26, "solve", "bench", "data", "chances"]);
  for (const name of names) {
    const [command] = await commandsFor(name);
    let help = "";
    command.configureOutput({ writeOut: (text) => help += text }).outputHelp();
    assert.match(help, new RegExp(`Examples?:\\n  mangala ${name}`));
  }
  assert.match((await mangala("play --help")).stdout, /Examples:\n {2}mangala play/);
});
