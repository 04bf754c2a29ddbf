// Serves the viewer and the API. The site is in memory, so no request can reach a file.
import { type Context, Hono } from "hono";
import { compress } from "hono/compress";
import { etag } from "hono/etag";
import { methodNotAllowed } from "hono/method-not-allowed";
import { secureHeaders } from "hono/secure-headers";
import { getMimeType } from "hono/utils/mime";
import { InputError, quote } from "../../../engine/errors.ts";
import { causeOf } from "../../system/files/errors.ts";
import { warn } from "../../system/terminal/output.ts";
import type { Site } from "../site/build.ts";
import { apiRoutes, type App } from "./api.ts";
import { checkCaller, HttpError } from "./http.ts";
import { Searches } from "./searches.ts";

export interface ServerSettings {
  host: string;
  port: number;
  /** Names that requests may use for this server, besides localhost and any address. */
  hostNames: string[];
  threads: number;
  table: number;
}

const HEADERS = secureHeaders({
  xFrameOptions: "DENY",
  contentSecurityPolicy: {
    defaultSrc: ["'self'"],
    scriptSrc: ["'self'", "'wasm-unsafe-eval'"],
    imgSrc: ["'self'", "data:"],
    objectSrc: ["'none'"],
    baseUri: ["'none'"],
    formAction: ["'self'"],
    frameAncestors: ["'none'"],
  },
  // These are for a site on HTTPS, and a classroom has plain HTTP.
  strictTransportSecurity: false,
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
});

function answerFailure(error: Error, c: Context): Response {
  if (error instanceof HttpError) return c.json({ error: error.message }, error.status, error.headers);
  if (error instanceof InputError) return c.json({ error: error.message }, 400);
  warn(`a request failed: ${error.message}`);
  return c.json({ error: "the server failed" }, 500);
}

function appFor(site: Site, searches: Searches, hostNames: string[]): App {
  const app: App = new Hono();
  const onMethodNotAllowed = (c: Context, [Allow]: string[]): Response =>
    answerFailure(new HttpError(405, `use ${Allow} here`, { Allow }), c);
  app.use(HEADERS, methodNotAllowed({ app, onMethodNotAllowed }), (c, next) => {
    c.header("Cache-Control", "no-store");
    checkCaller(c.req.raw, hostNames);
    return next();
  });
  for (const [name, contents] of site) {
    const headers = { "Content-Type": getMimeType(name) ?? "application/octet-stream", "Cache-Control": "no-cache" };
    const paths = name === "index.html" ? ["/", `/${name}`] : [`/${name}`];
    const packing = compress({ contentTypeFilter: () => true });
    app.on("GET", paths, packing, etag({ weak: true }), (c) => c.body(new Uint8Array(contents), 200, headers));
  }
  app.notFound((c) => c.json({ error: `there is nothing at ${quote(c.req.path)}` }, 404));
  return app.route("/api", apiRoutes(searches)).onError(answerFailure);
}

export function startServer(site: Site, settings: ServerSettings): { port: number } & AsyncDisposable {
  const { host: hostname, port, hostNames } = settings;
  const searches = new Searches(settings.threads, settings.table);
  const app = appFor(site, searches, ["localhost", ...hostNames].map((name) => name.toLowerCase()));
  const stop = new AbortController();
  try {
    const server = Deno.serve({ hostname, port, signal: stop.signal, onListen() {} }, app.fetch);
    return {
      port: server.addr.port,
      async [Symbol.asyncDispose]() {
        stop.abort();
        await Promise.all([server.finished, searches[Symbol.asyncDispose]()]);
      },
    };
  } catch (error) {
    throw new InputError(`cannot listen on ${hostname} port ${port}: ${causeOf(error)}. Try another --port`);
  }
}
