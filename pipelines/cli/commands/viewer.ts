// `serve` and `site`: the viewer, on a server or as files.
import { once } from "node:events";
import { plain } from "../../../engine/text.ts";
import { writeSite } from "../../batch/site/write_site.ts";
import { SERVE_OPTIONS, serveViewer } from "../../frontends/server/serve_viewer.ts";
import { PATH } from "../../system/errors.ts";
import { note, print, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { interruptSignal } from "../interrupt.ts";

type ServeFlags = Flags<typeof SERVE_OPTIONS> & { browser: boolean; app?: boolean };

async function serve({ json, browser, app, ...options }: ServeFlags): Promise<void> {
  const { url, share } = await serveViewer(options);
  const stopped = once(interruptSignal(), "abort");
  if (json) printJson({ url, share });
  else print([`The viewer is at ${url}`, ...share.map((address) => `The address to share is ${address}`)].join("\n"));
  note("Press Ctrl-C to stop.");
  if (app || browser) {
    const opener = await import("../../frontends/server/browser.ts");
    if (app) opener.openInWindow(url);
    else opener.openInBrowser(url);
  }
  await stopped;
}

export const serveCommand = defineCommand("serve", {
  summary: "Open the viewer, and answer the HTTP API and rooms",
  examples: ["", "--app", "--host 0.0.0.0 --no-browser"],
  checks: SERVE_OPTIONS,
  flags: {
    "--port <n>": "0 takes any free one",
    "--host [address]": "listen here, or on every address, so that other machines can connect (default: 127.0.0.1)",
    "--allow-host <name...>": "other names by which this server may be reached",
    "--no-browser": "do not open a browser",
    "--app": "open the viewer in a window of its own",
  },
}).action(serve);

async function site({ out, book, json }: { out: string; book?: string; json?: boolean }): Promise<void> {
  const written = await writeSite(out, book);
  if (json) return printJson(written);
  print(`${plain(out)} is ready for any static host.\n${plain(written.singleFile)} works by itself, opened from disk.`);
}

export const siteCommand = defineCommand("site", {
  summary: "Write the viewer as a folder for a static host, and as one HTML file",
  examples: ["--out public"],
  checks: { out: PATH.or("site"), book: PATH },
  flags: { "--out <folder>": "where to write it" },
}).action(site);
