// Installs the package as a stranger would, from a tarball and from a git URL, and uses it outside the checkout.
// It needs npm, git and the network, and the git URL installs HEAD, so it has a task of its own: `deno task test:install`.
import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import which from "which";
import { launchBrowser } from "./browser/browser.ts";
import { background, freePort, jsonLines, linesIn, outcome, PIPES, ROOT, tempFolder, until } from "./helpers.ts";

async function succeed(program, args, options) {
  const result = await outcome(new Deno.Command(program, { args, ...options, ...PIPES }).spawn());
  assert.equal(result.code, 0, result.stderr || result.stdout);
  return result;
}

const fingerprint = (folder) =>
  readdirSync(folder, { recursive: true }).map((name) => `${name} ${statSync(join(folder, name)).mtimeMs}`);

/** Each gives the words that start it. */
const NPMS = {
  "this machine's npm": () => ["npm"],
  "npm 12": async (folder) => {
    await succeed("npm", ["install", "--silent", "--no-audit", "--prefix", folder.path("npm"), "npm@12.2.3"]);
    return ["node", folder.path("npm/node_modules/npm/bin/npm-cli.js")];
  },
};

function installGlobally([npm, ...first], folder, flags, source) {
  const args = [...first, "install", "--prefix", folder.path("a prefix"), "--no-audit", "--no-fund", ...flags, source];
  return succeed(npm, args, { cwd: folder.root });
}

const COMMANDS_PAGE = Deno.readTextFileSync(`${ROOT}docs/commands.md`);
const DOCUMENTED_FLAGS = /^npm install (.*) GIT_URL/m.exec(COMMANDS_PAGE)[1].split(" ");

/** A proxy that hangs up on everyone, which leaves Deno with no network. */
function deadProxy() {
  const port = freePort();
  const server = createServer((socket) => socket.destroy()).listen(port, "127.0.0.1");
  const names = ["http_proxy", "https_proxy", "all_proxy"].flatMap((name) => [name, name.toUpperCase()]);
  const proxies = Object.fromEntries(names.map((name) => [name, `http://127.0.0.1:${port}`]));
  return { env: { ...proxies, no_proxy: "", NO_PROXY: "" }, [Symbol.dispose]: () => server.close() };
}

const SOURCES = {
  "a tarball": async ([npm, ...first], folder) =>
    folder.path((await succeed(npm, [...first, "pack", "--silent", ROOT], { cwd: folder.root })).stdout.trim()),
  "a git URL": () => `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`,
};

for (const [npmName, kind] of Object.keys(NPMS).flatMap((npm) => Object.keys(SOURCES).map((kind) => [npm, kind]))) {
  Deno.test(`installed by ${npmName} from ${kind}, mangala works from any folder, offline, with only Node`, async () => {
    using folder = tempFolder();
    using proxy = deadProxy();
    const npm = await NPMS[npmName](folder);
    await installGlobally(npm, folder, DOCUMENTED_FLAGS, await SOURCES[kind](npm, folder));
    const installed = folder.path("a prefix/lib/node_modules/mangala");
    const before = fingerprint(installed);
    const cwd = dirname(folder.write("my work/note.txt", ""));
    Deno.mkdirSync(folder.path("bin"));
    Deno.symlinkSync(which.sync("node"), folder.path("bin/node"));
    const program = folder.path("a prefix/bin/mangala");
    const env = { PATH: folder.path("bin"), INIT_CWD: "/nowhere", DENO_DIR: folder.path("deno") };
    const options = { cwd, env: { ...env, ...proxy.env, MANGALA_CACHE: folder.path("cache") } };
    const start = (words) => new Deno.Command(program, { args: words.split(" "), ...options, ...PIPES }).spawn();
    const json = async (words) => (await succeed(program, [...words.split(" "), "--json"], options)).json;

    assert.equal((await outcome(start("--version"))).code, 1, "the proxy cuts the network");
    assert.equal((await succeed(program, ["--version"], { env })).stderr, "");

    assert.equal((await json("selfplay --games 4 --p1 medium --p2 easy --out match"))[0].games, 4);
    assert.equal((await json("review match --quick --table 14")).length, 4);
    assert.equal((await json("solve 1,6,1,1,2,0/13/0,1,2,2,1,1/17/1"))[0].value, 2);
    assert.equal((await outcome(start("selfplay --p1 genius"))).code, 2);
    const askBot = async () => (await json("analyze --engine name=mine,module=bot.ts --player mine"))[0].best;
    folder.write(
      "my work/bot.ts",
      `import "@mangala/analysis"; import { parsePosition } from "@mangala/engine"; export default () => parsePosition("start").legal[2];`,
    );
    assert.equal(await askBot(), 2);
    folder.write("my work/bot.ts", "export default (): number => 3;");
    folder.write("my work/deno.json", "{}");
    assert.equal(await askBot(), 3);

    await using server = background(start("serve --port 0 --no-browser --json"));
    await until(() => server.stdout.text.endsWith("\n") || server.stderr.text.includes("error"), "the server");
    assert.match(await (await fetch(`${jsonLines(server.stdout.text)[0].url}main.js`)).text(), /serviceWorker/);
    await server.stop("SIGTERM");
    assert.equal((await server.child.status).code, 143);

    const longMatch = "selfplay --games 100000 --p1 medium --p2 easy --out long --json";
    const journalLines = () => linesIn(`${cwd}/long/journal.jsonl`);
    await using killed = background(start(longMatch));
    await until(() => journalLines() > 2);
    await killed.stop("SIGKILL");
    assert.equal(killed.stdout.text, "", "Deno outlived its launcher");

    const kept = journalLines();
    await using resumed = background(start(longMatch));
    await until(() => journalLines() > kept + 2);
    await resumed.stop("SIGINT");
    assert.deepEqual([(await resumed.child.status).code, JSON.parse(resumed.stdout.text).interrupted], [130, true]);
    assert.deepEqual(fingerprint(installed), before);
  });
}

/** An app that has installed the tarball, with no script, no Deno and no other package. */
async function appWithLibrary(folder) {
  // A fresh clone has no library from an earlier packing.
  await succeed("git", ["clone", "--quiet", ROOT, folder.path("clone")]);
  const packed = await succeed("npm", ["pack", "--silent", "--pack-destination", ".."], { cwd: folder.path("clone") });
  const tarball = folder.path(packed.stdout.trim());
  const cwd = dirname(folder.write("app/package.json", JSON.stringify({ type: "module" })));
  await succeed("npm", ["install", "--no-audit", "--ignore-scripts", "--omit=optional", tarball], { cwd });
  assert.deepEqual(readdirSync(`${cwd}/node_modules`).filter((name) => !/^[.@]/.test(name)), ["mangala"]);
  return cwd;
}

const libraryExample = () => /```js\n([^]*?)```/.exec(Deno.readTextFileSync(`${ROOT}docs/api.md`))[1];

/** It calls all that the library exports, under rules with each shipped net. */
const USES_ALL = `
import * as library from "mangala";
const { formatGame, loadEngine, parseGames, randomPositions, replay, RULES_NAMES, winnerOf } = library;
const values = [];
for (const rules of RULES_NAMES) values.push((await loadEngine({ rules, table: 8, stones: 2 })).solve("start").value);
const [game] = parseGames("3 5 9 7 1-0");
const [ending] = randomPositions(8);
export const found = [Object.keys(library).sort(), values, replay(game).length, winnerOf(game), formatGame(game), String(ending)];
`;

Deno.test("the tarball is a library for plain Node, with types, and for a page that Vite builds", async () => {
  using folder = tempFolder();
  const cwd = await appWithLibrary(folder);
  const { found } = await import(
    pathToFileURL(folder.write("in_deno.js", USES_ALL.replace(`"mangala"`, `"${pathToFileURL(ROOT)}engine/mod.ts"`)))
  );
  folder.write("app/uses_all.js", USES_ALL);
  folder.write(
    "app/main.js",
    `import { found } from "./uses_all.js";\n${libraryExample()}\nconsole.log(JSON.stringify(found));`,
  );
  const expected = ["0 true 4", "2", JSON.stringify(found)];
  assert.deepEqual((await succeed("node", ["main.js"], { cwd })).stdout.trim().split("\n"), expected);

  const tools = folder.path("tools"), tool = (name) => `${tools}/node_modules/.bin/${name}`;
  await succeed("npm", ["install", "--silent", "--no-audit", "--prefix", tools, "typescript@5.9.3", "vite@7"]);
  const wrongCall = "// @ts-expect-error: the types are real\nengine.solve(4);";
  folder.write("app/typed.ts", `${libraryExample()}\n${wrongCall}`);
  await succeed(tool("tsc"), "--noEmit --strict --target es2022 --module nodenext typed.ts".split(" "), { cwd });

  folder.write("app/index.html", `<script type="module" src="./main.js"></script>`);
  await succeed(tool("vite"), ["build"], { cwd });
  // A plain static host, which does not isolate the page.
  const port = freePort();
  await using _server = background(
    new Deno.Command(tool("vite"), { args: ["preview", "--host", "127.0.0.1", "--port", `${port}`], cwd, ...PIPES })
      .spawn(),
  );
  const url = `http://127.0.0.1:${port}/`;
  await until(() => fetch(url, { method: "HEAD" }).catch(() => false), "Vite's server");
  await using browser = await launchBrowser();
  const page = await browser.newPage(), logged = [];
  page.on("console", (message) => message.type() === "log" && logged.push(message.text()));
  page.on("pageerror", (error) => logged.push(...expected.map(() => error.stack)));
  await page.goto(url);
  await until(() => logged.length >= expected.length, "the page");
  assert.deepEqual(logged, expected);
});

Deno.test("a clone works offline after `deno install`, behind the wrapper that npm 12 leaves", async () => {
  using folder = tempFolder();
  using proxy = deadProxy();
  await installGlobally(await NPMS["npm 12"](folder), folder, ["-g"], `deno@${Deno.version.deno}`);
  const wrapper = folder.path("a prefix/bin/deno"), cwd = folder.path("clone");
  assert.match(Deno.realPathSync(wrapper), /bin\.cjs$/);
  await succeed("git", ["clone", "--quiet", ROOT, cwd]);
  const env = { PATH: `${dirname(wrapper)}:${Deno.env.get("PATH")}`, DENO_DIR: folder.path("deno") };
  assert.doesNotMatch((await succeed(wrapper, ["install"], { cwd, env })).stderr, /warning/i);

  const offline = { cwd, env: { ...env, ...proxy.env, MANGALA_CACHE: folder.path("cache") } };
  await succeed(wrapper, ["task", "site"], offline);
  const args = ["pipelines/cli/launcher.js", ..."serve --port 0 --no-browser --json".split(" ")];
  await using server = background(new Deno.Command("node", { args, ...offline, ...PIPES }).spawn());
  await until(() => server.stdout.text.endsWith("\n") || server.stderr.text.includes("error"), "the server");
  assert.equal((await fetch(jsonLines(server.stdout.text)[0].url, { method: "HEAD" })).status, 200);
  await server.stop("SIGTERM");
  assert.equal((await server.child.status).code, 143);
});

Deno.test("a script in another Deno project runs as docs/api.md shows", async () => {
  using folder = tempFolder();
  const page = Deno.readTextFileSync(`${ROOT}docs/api.md`);
  const block = (language) => page.match(new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``))[1];
  folder.write("deno.json", block("json").replace(`"../mangala"`, JSON.stringify(ROOT)));
  folder.write("script.ts", block("ts"));
  assert.match(
    (await succeed(Deno.execPath(), ["run", "-q", "-A", "script.ts"], { cwd: folder.root, env: { NO_COLOR: "1" } }))
      .stdout,
    /^0 true 4\n/,
  );
});

Deno.test("the bot and the tuning loop of docs/experiments.md run in another Deno project", async () => {
  using folder = tempFolder();
  const [bot, tuning] = Deno.readTextFileSync(`${ROOT}docs/experiments.md`).matchAll(/```ts\n([^]*?)```/g);
  folder.write("deno.json", JSON.stringify({ links: [ROOT] }));
  folder.write("bot.ts", bot[1]);
  folder.write("tune.ts", tuning[1]);
  const options = { cwd: folder.root, env: { NO_COLOR: "1" } };
  const { stdout } = await succeed(Deno.execPath(), ["run", "-q", "-A", "tune.ts"], options);
  const margins = stdout.trim().split("\n").map((line) => Number(line.split(" ")[1]));
  assert(margins.length === 4 && margins[2] > margins[0], stdout);
});
