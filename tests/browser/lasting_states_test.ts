// What is slow, broken or out of sight says so for as long as it is, and then carries on.
import assert from "node:assert/strict";
import { formatGame, GameState } from "../../engine/mod.ts";
import { cachedSite } from "../../pipelines/batch/site/cached_site.ts";
import { randomMoves } from "../helpers.ts";
import {
  browserTest,
  goTo,
  holdBack,
  newGame,
  openFiles,
  PLAYABLE,
  press,
  secondTab,
  see,
  seeBoard,
  sowPit,
  textFile,
} from "./browser.ts";

const START = GameState.start();
const seeProof = (page) => page.locator(".board .note.proven:not(:empty)").nth(5).waitFor();

browserTest("an engine that fails to load says so, and moves when it is tried again", async ({ visit }) => {
  const page = await visit("#play", {
    serviceWorkers: "block",
    prepare: (page) => page.route("**/worker.js", (route) => route.abort()),
  });
  await sowPit(page, 4);
  await see(page, "Waiting for the engine, which could not be loaded");
  await page.unrouteAll();
  await press(page, "Try again");
  await page.locator(PLAYABLE).first().waitFor();
  assert.equal(await page.locator(".notice").count(), 0);
}, { expectedErrors: /ERR_FAILED/ });

browserTest(
  "the engine's clock stands while its screen is closed, and an interrupted review ends",
  async ({ visit }) => {
    let release;
    const page = await visit("#study?rules=kalah&position=1,0,2,0,1,1/20/1,1,0,0,2,1/18/1&moves=0,7", {
      serviceWorkers: "block",
      async prepare(page) {
        await page.clock.install();
        release = await holdBack(page, "**/kernel.wasm");
      },
    });
    await press(page, "Review");
    await see(page, "Comparing each move");
    await goTo(page, "Play");
    await newGame(page, "easy", "person", "bullet");
    await goTo(page, "Learn");
    await page.clock.fastForward(120_000);
    await goTo(page, "Play");
    release();
    await page.locator(PLAYABLE).first().waitFor();
    await goTo(page, "Study");
    await see(page, "2 of 2 moves are proven");
  },
);

browserTest(
  "a file that is slow to read shows its progress, and waits if other work was opened meanwhile",
  async ({ visit }) => {
    let release;
    const page = await visit("", {
      serviceWorkers: "block",
      prepare: async (page) => release = await holdBack(page, "**/read_games*"),
    });
    await press(page, "Games");
    await openFiles(page, textFile("slow.mpgn", formatGame({ start: START, moves: randomMoves(START, 1) }).repeat(3)));
    await page.getByRole("progressbar", { name: "Opening…" }).waitFor();
    await sowPit(page, 4);
    release();
    await see(page, "Your files have been read. Games: 3.");
    await seeBoard(page, START.after(4));
    await press(page, "Open");
    await see(page, "3 of 3 games");
  },
);

function staticHost(site, port = 0) {
  const types = { html: "text/html", js: "text/javascript", css: "text/css", svg: "image/svg+xml" };
  return Deno.serve({ hostname: "127.0.0.1", port, onListen() {} }, ({ url }) => {
    const name = new URL(url).pathname.replace(/^\/(club\/mangala\/)?/, "") || "index.html";
    const headers = { "Content-Type": types[name.split(".").pop()] ?? "" };
    return new Response(site.get(name), { status: site.has(name) ? 200 : 404, headers });
  });
}

browserTest("under a subpath it works offline, and an update leaves a second tab working", async ({ visit }) => {
  const site = new Map(await cachedSite()), host = staticHost(site);
  const page = await visit(`http://127.0.0.1:${host.addr.port}/club/mangala/`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  // A tab begins to watch for releases a moment after it opens, and hears of none that takes over before then.
  await page.context().addInitScript(() => {
    const workers = navigator.serviceWorker, register = workers?.register.bind(workers);
    if (workers) workers.register = (script) => register(script).finally(() => globalThis.isWatching = true);
  });
  const second = await secondTab(page, "#study?moves=4");
  await second.waitForFunction(() => globalThis.isWatching);
  // The new release's scripts have other names, as a real one's would.
  for (const [name, bytes] of [...site].filter(([name]) => /\.(js|html)$/.test(name))) {
    const renamed = (text) => text.replaceAll("review_panel-", "review_panel-new");
    const text = renamed(new TextDecoder().decode(bytes)).replace(`"id":"`, `"id":"new`);
    site.delete(name);
    site.set(renamed(name), new TextEncoder().encode(text.replace("<head>", "<head><meta name=release>")));
  }
  await page.evaluate(async () => void await (await navigator.serviceWorker.ready).update());
  await press(page, "A new version is ready: reload");
  await page.locator("meta[name=release]").waitFor({ state: "attached" });
  await host.shutdown();
  await press(second, "Review");
  await see(second, "1 of 1 moves are proven");
  await press(second, "A new version is ready: reload");
  await second.locator("meta[name=release]").waitFor({ state: "attached" });
  await page.reload();
  await seeProof(page);
  await goTo(page, "Puzzles");
  await see(page, "Exactly one move");
  assert.equal(await page.evaluate(async () => (await caches.keys()).length), 1);
}, { expectedErrors: /ERR_CONNECTION_REFUSED/ });

browserTest(
  "another program that takes the viewer's port is seen at once, and the service worker goes",
  async ({ visit }) => {
    const host = staticHost(await cachedSite()), { port } = host.addr;
    const page = await visit(`http://127.0.0.1:${port}/`);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await host.shutdown();
    const script = `document.body.append("Another program")`;
    await using _other = staticHost(
      new Map([["index.html", `<body><script src="main.js"></script>`], ["main.js", script]]),
      port,
    );
    await page.reload();
    await see(page, "Another program");
    const left = await page.evaluate(
      async () => [await navigator.serviceWorker.getRegistrations(), await caches.keys()],
    );
    assert.deepEqual(left, [[], []]);
  },
  { expectedErrors: /status of 404|404\) was received/ },
);
