import { Option } from "commander";
import { openInBrowser, openInWindow } from "../../frontends/server/browser.ts";
import { startServer } from "../../frontends/server/server.ts";
import { cachedSite } from "../../frontends/site/cached_site.ts";
import { note, print, printJson } from "../../system/terminal/output.ts";
import { interruptSignal } from "../interrupt.ts";
import { type CommonFlags, defineCommand, integerOption } from "../options.ts";

interface Flags extends CommonFlags {
  port: number;
  host?: string | true;
  allowHost?: string[];
  browser: boolean;
  app?: boolean;
}

const LOOPBACK = "127.0.0.1";
const TABLE = 20;

const meansEveryAddress = (host: string): boolean => host === "0.0.0.0" || host === "::";

function addressesToShare(host: string): string[] {
  if (!meansEveryAddress(host)) return [host];
  const own = Deno.networkInterfaces().filter(({ family, address }) =>
    family === "IPv4" && !address.startsWith("127.")
  );
  return own.map(({ address }) => address);
}

async function run(flags: Flags): Promise<void> {
  const host = flags.host === true ? "0.0.0.0" : flags.host ?? LOOPBACK;
  const { threads, table = TABLE } = flags;
  const hostNames = [
    ...flags.host ? [host, Deno.hostname(), `${Deno.hostname()}.local`] : [],
    ...flags.allowHost ?? [],
  ];
  const { port } = startServer(await cachedSite(), { host, port: flags.port, hostNames, threads, table });
  const urlOf = (name: string): string => `http://${name.includes(":") ? `[${name}]` : name}:${port}/`;
  const url = urlOf(meansEveryAddress(host) ? LOOPBACK : host);
  const share = flags.host ? addressesToShare(host).map(urlOf) : [];
  const stopped = interruptSignal();
  if (flags.json) printJson({ url, share });
  else print([`The viewer is at ${url}`, ...share.map((address) => `The address to share is ${address}`)].join("\n"));
  note("Press Ctrl-C to stop.");
  if (flags.app) openInWindow(url);
  else if (flags.browser) openInBrowser(url);
  await new Promise((resolve) => stopped.addEventListener("abort", resolve));
}

export const serve = defineCommand("serve", {
  summary: "Open the viewer, and answer the HTTP API and rooms",
  examples: ["", "--app", "--host 0.0.0.0 --no-browser"],
}, [
  integerOption("--port <n>", "0 takes any free one", 0, 65535).default(8000),
  new Option(
    "--host [address]",
    "listen here, or on every address, so that other machines can connect (default: 127.0.0.1)",
  ),
  new Option("--allow-host <name...>", "other names by which this server may be reached"),
  new Option("--no-browser", "do not open a browser"),
  new Option("--app", "open the viewer in a window of its own"),
  "threads",
  "table",
  "json",
]).action(run);
