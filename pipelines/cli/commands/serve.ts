import { once } from "node:events";
import { SERVE_OPTIONS, serveViewer } from "../../frontends/server/serve_viewer.ts";
import { note, print, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { interruptSignal } from "../interrupt.ts";

type ServeFlags = Flags<typeof SERVE_OPTIONS> & { browser: boolean; app?: boolean };

async function run({ json, browser, app, ...options }: ServeFlags): Promise<void> {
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
}).action(run);
