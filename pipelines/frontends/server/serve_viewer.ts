import { checkOptions, listOf, type OptionsFor, TEXT, whole } from "../../../engine/checks.ts";
import { cachedSite } from "../../batch/site/cached_site.ts";
import { bookAt } from "../../host/engine_files.ts";
import { THREADS } from "../../host/open_engine.ts";
import { sizeFor, TABLE_FOR_PLAY } from "../../host/sizes.ts";
import { PATH } from "../../system/errors.ts";

export const SERVE_OPTIONS = {
  port: whole(0, 65535).or(8000),
  /** An address to listen on, or true for all of them. */
  host: TEXT.orSwitch(true),
  allowHost: listOf(TEXT),
  threads: THREADS,
  table: TABLE_FOR_PLAY,
  /** It is used under the rules that it names. */
  book: PATH,
};

const LOOPBACK = "127.0.0.1";

const meansEveryAddress = (host: string): boolean => host === "0.0.0.0" || host === "::";

function addressesToShare(host: string): string[] {
  if (!meansEveryAddress(host)) return [host];
  const own = Deno.networkInterfaces().filter(({ family }) => family === "IPv4").map(({ address }) => address);
  return own.filter((address) => !address.startsWith("127."));
}

/** Starts the server, and returns its address for this machine and those for others. */
export async function serveViewer(
  options: OptionsFor<typeof SERVE_OPTIONS>,
): Promise<{ url: string; share: string[] }> {
  const settings = checkOptions("serveViewer", SERVE_OPTIONS, options);
  const { host: asked, allowHost = [] } = settings;
  const host = asked === true ? "0.0.0.0" : asked ?? LOOPBACK;
  const hostNames = [...asked ? [host, Deno.hostname(), `${Deno.hostname()}.local`] : [], ...allowHost];
  const book = settings.book === undefined ? undefined : bookAt(settings.book);
  const sharedHosts = asked ? addressesToShare(host) : [];
  const { startServer } = await import("./server.ts");
  const { table } = sizeFor("interactive", { ...settings, rules: "mangala" });
  const { port } = startServer(await cachedSite(book), { ...settings, table, book, host, hostNames, sharedHosts });
  const urlOf = (name: string): string => `http://${name.includes(":") ? `[${name}]` : name}:${port}/`;
  return {
    url: urlOf(meansEveryAddress(host) ? LOOPBACK : host),
    share: sharedHosts.map(urlOf),
  };
}
