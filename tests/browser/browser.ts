import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import which from "which";
import { startServer } from "../../pipelines/frontends/server/server.ts";
import { cachedSite } from "../../pipelines/frontends/site/cached_site.ts";

const NAMES = [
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

export async function serveViewer() {
  const server = startServer(await cachedSite(), {
    host: "127.0.0.1",
    port: 0,
    hostNames: [PLAIN_HOST],
    threads: 1,
    table: 8,
  });
  return { ...server, url: `http://127.0.0.1:${server.port}/` };
}

/** Runs a test with our server and a browser. `visit` opens a page as a new person, and no page may log an error. */
export function browserTest(name, test, { expectedErrors } = {}) {
  Deno.test(name, { ignore: !executablePath }, async () => {
    await using server = await serveViewer();
    await using browser = await chromium.launch({ executablePath, args: ARGS });
    const errors = [];
    async function visit(route = "", { settings = { speed: "instant" }, prepare, ...options } = {}) {
      const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, locale: "en", ...options });
      const stored = JSON.stringify({ version: 1, value: settings });
      const page = await context.newPage();
      await context.addInitScript((stored) => void (localStorage["mangala.settings"] ??= stored), stored);
      page.on("pageerror", (error) => errors.push(error.stack));
      page.on(
        "console",
        (message) => message.type() === "error" && !expectedErrors?.test(message.text()) && errors.push(message.text()),
      );
      await prepare?.(page);
      await page.goto(new URL(route, server.url).href);
      return page;
    }
    await test({ visit, server });
    assert.deepEqual(errors, []);
  });
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
export const see = (page, text) => page.getByText(text).first().waitFor();
export const PLAYABLE = ".pit[aria-disabled=false]";
export const counts = async (page) => (await page.locator(".board .count").allTextContents()).map(Number);

export async function seeBoard(page, state) {
  await page.waitForFunction(
    (pits) => [...document.querySelectorAll(".board .count")].map((count) => count.textContent).join() === pits,
    state.pits.join(),
  );
}

export async function sowPit(page, pit) {
  await page.locator(`${PLAYABLE}[data-slot="${pit}"]`).click();
}
