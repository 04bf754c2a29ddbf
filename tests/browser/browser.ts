import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { chromium } from "playwright-core";
import which from "which";
import { parseGames } from "../../engine/mod.ts";
import { cachedSite } from "../../pipelines/batch/site/cached_site.ts";
import { startServer } from "../../pipelines/frontends/server/server.ts";

// The headless shell comes first, since a whole Chromium builds a window, with its address bar, for every visitor.
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];
const executablePath = NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
if (!executablePath) console.warn("Skipped the browser tests: Chromium is not installed.");

/** A name that is not localhost, so that the page is on plain HTTP, but that still means this machine. */
export const PLAIN_HOST = "plain.test";

const ARGS = [
  ..."--disable-background-networking --disable-component-update --disable-sync --disable-quic --no-first-run".split(
    " ",
  ),
  "--allow-loopback-in-peer-connection",
  `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`,
];

/** The browser looks for a newer service worker when it likes, which may be while a test has cut the connection. */
const FAILED_UPDATE_CHECK = "An unknown error occurred when fetching the script.";

export const launchBrowser = () => chromium.launch({ executablePath, args: ARGS });

export async function serveViewer(settings) {
  const server = startServer(await cachedSite(), {
    host: "127.0.0.1",
    port: 0,
    hostNames: [PLAIN_HOST],
    threads: 1,
    table: 8,
    ...settings,
  });
  return { ...server, url: `http://127.0.0.1:${server.port}/` };
}

/** Runs a test with our server and a browser. `visit` opens a page as a new person, and no page may log an error. */
export function browserTest(name, test, { expectedErrors } = {}) {
  Deno.test(name, { ignore: !executablePath }, async () => {
    await using server = await serveViewer();
    await using browser = await launchBrowser();
    const errors = [];
    const isFault = (text) => !expectedErrors || !(expectedErrors.test(text) || text === FAILED_UPDATE_CHECK);
    async function visit(route = "", { settings = { speed: "instant" }, prepare, ...options } = {}) {
      const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, locale: "en", ...options });
      const stored = JSON.stringify({ version: 1, value: settings });
      const page = await context.newPage();
      await page.addInitScript((stored) => void (localStorage["mangala.settings"] ??= stored), stored);
      context.on("weberror", (failure) => errors.push(failure.error().stack));
      context.on(
        "console",
        (message) => message.type() === "error" && isFault(message.text()) && errors.push(message.text()),
      );
      await prepare?.(page);
      await page.goto(new URL(route, server.url).href);
      return page;
    }
    await test({ visit, server });
    assert.deepEqual(errors, []);
  });
}

/** Another tab of the same person's browser. */
export async function secondTab(page, route) {
  const tab = await page.context().newPage();
  await tab.goto(new URL(route, page.url()).href);
  return tab;
}

/** Holds a page's or a context's requests back until the returned function is called. */
export async function holdBack(page, pattern) {
  const { promise, resolve } = Promise.withResolvers();
  await page.route(pattern, (route) => promise.then(() => route.continue()));
  return resolve;
}

export const named = (page, name) => page.getByRole("button", { name, exact: true }).first();
export const goTo = (page, screen) => page.getByRole("link", { name: screen, exact: true }).click();
export const answer = (page, name) => press(page.getByRole("dialog"), name);
export const openFiles = (page, files) => page.locator("[type=file]").first().setInputFiles(files);
export const textFile = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

export async function download(page, button = "Download MPGN") {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return parseGames(Deno.readTextFileSync(await file.path()))[0];
}

export async function paste(page, text) {
  await page.locator("main.study .board").waitFor();
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

export async function newGame(page, first, second, clock = "casual") {
  await page.getByLabel("Player 1", { exact: true }).selectOption(first);
  await page.getByLabel("Player 2", { exact: true }).selectOption(second);
  await page.getByLabel("Clock").selectOption(clock);
  await press(page, "New game");
}

export const press = (page, name) => named(page, name).click();
export const see = (page, text) => page.getByText(text).first().waitFor();
export const PLAYABLE = ".pit[aria-disabled=false]";
export const counts = async (page) => (await page.locator(".board .count").allTextContents()).map(Number);

export async function seeBoard(page, state) {
  await page.waitForFunction(
    (pits) => [...document.querySelectorAll(".board .count")].map((count) => count.textContent).join() === pits,
    state.pits.join(),
  );
}

export const playablePit = (page, pit) => page.locator(`${PLAYABLE}[data-slot="${pit}"]`);

export async function sowPit(page, ...pits) {
  for (const pit of pits) await playablePit(page, pit).click();
}
