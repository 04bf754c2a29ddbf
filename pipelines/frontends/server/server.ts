// Serves the viewer and the API. The site is in memory, so no request can reach a file.
import { gzipSync } from "node:zlib";
import { type Context, Hono } from "hono";
import { accepts } from "hono/accepts";
import { etag } from "hono/etag";
import { methodNotAllowed } from "hono/method-not-allowed";
import { secureHeaders } from "hono/secure-headers";
import { getMimeType } from "hono/utils/mime";
import { InputError } from "../../../engine/errors.ts";
import { worded } from "../../../engine/messages/coded.ts";
import { message } from "../../../engine/messages/message.ts";
import type { Book } from "../../../engine/search/book.ts";
import type { Site } from "../../batch/site/build.ts";
import { causeOf } from "../../system/errors.ts";
import { shortHash } from "../../system/hashes.ts";
import { warn } from "../../system/terminal/output.ts";
import { apiRoutes, type App } from "./api.ts";
import { checkCaller, HttpError } from "./http.ts";
import { Searches } from "./searches.ts";

interface ServerSettings {
  host: string;
  port: number;
  /** Names that requests may use for this server, besides localhost and any address. */
  hostNames: string[];
  /** The addresses by which other machines can reach it. */
  sharedHosts?: string[];
  threads: number;
  table: number;
  book?: Book;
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

function asHttpError(error: Error): HttpError {
  if (error instanceof HttpError) return error;
  if (error instanceof InputError) return new HttpError(400, error.reason);
  warn(`a request failed: ${error.message}`);
  return new HttpError(500, message("serverFailed"));
}

/** The body is in English, as mangala-game has it. The viewer takes the header, which it can put into any language. */
function answerFailure(error: Error, c: Context): Response {
  const { status, reason, headers } = asHttpError(error);
  if (typeof reason !== "string") c.header("Mangala-Reason", encodeURIComponent(JSON.stringify(reason)));
  return c.json({ error: worded(reason) }, status, headers);
}

/** A file is packed and hashed once, since a whole class may load the site while rooms are playing. */
function fileAnswerer(name: string, contents: Uint8Array): (c: Context) => Response {
  const [plain, packed] = [contents, gzipSync(contents)].map((bytes) => new Uint8Array(bytes));
  const headers = {
    "Content-Type": getMimeType(name) ?? "application/octet-stream",
    "Cache-Control": "no-cache",
    Vary: "Accept-Encoding",
    ETag: `W/"${shortHash(contents)}"`,
  };
  return (c) => {
    const takesGzip = accepts(c, { header: "Accept-Encoding", supports: ["gzip"], default: "identity" }) === "gzip";
    const body = takesGzip ? packed : plain;
    if (takesGzip) c.header("Content-Encoding", "gzip");
    // Hono answers HEAD with no body, which would read as a length of 0.
    return c.body(body, 200, { ...headers, "Content-Length": `${body.length}` });
  };
}

function appFor(site: Site, api: App, hostNames: string[]): App {
  const app: App = new Hono();
  const onMethodNotAllowed = (c: Context, [Allow]: string[]): Response =>
    answerFailure(new HttpError(405, `use ${Allow} here`, { Allow }), c);
  app.use(HEADERS, methodNotAllowed({ app, onMethodNotAllowed }), (c, next) => {
    c.header("Cache-Control", "no-store");
    checkCaller(c.req.raw, hostNames);
    return next();
  });
  for (const [name, contents] of site) {
    const paths = name === "index.html" ? ["/", `/${name}`] : [`/${name}`];
    app.on("GET", paths, etag(), fileAnswerer(name, contents));
  }
  app.notFound((c) => c.json({ error: "not found" }, 404));
  return app.route("/api", api).onError(answerFailure);
}

export function startServer(site: Site, settings: ServerSettings): { port: number } & AsyncDisposable {
  const { host: hostname, port, hostNames, sharedHosts = [] } = settings;
  const searches = new Searches(settings.threads, settings.table, settings.book);
  const app = appFor(
    site,
    apiRoutes(searches, sharedHosts),
    ["localhost", ...hostNames].map((name) => name.toLowerCase()),
  );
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
