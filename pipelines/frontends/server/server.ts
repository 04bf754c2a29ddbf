// Serves the viewer and the API. The site is in memory, so no request can reach a file.
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import { InputError, quote } from "../../../engine/errors.ts";
import { messageOf } from "../../system/failure.ts";
import { causeOf } from "../../system/files/errors.ts";
import { shortHash } from "../../system/hashes.ts";
import { warn } from "../../system/terminal/output.ts";
import type { Site } from "../site/build.ts";
import { apiRoutes } from "./api.ts";
import { checkCaller, HttpError, readBody, respond, respondJson } from "./http.ts";
import { Searches } from "./searches.ts";

export interface ServerSettings {
  host: string;
  port: number;
  /** Names that requests may use for this server, besides localhost and any address. */
  hostNames: string[];
  threads: number;
  table: number;
}

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".webmanifest": "application/manifest+json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

function fileAnswerer(name: string, contents: Uint8Array): (request: Request) => Response {
  const [plain, packed] = [contents, gzipSync(contents)].map((bytes) => new Uint8Array(bytes));
  const ETag = `W/"${shortHash(contents)}"`;
  const headers = {
    "Content-Type": TYPES[extname(name)] ?? "application/octet-stream",
    "Cache-Control": "no-cache",
    Vary: "Accept-Encoding",
    ETag,
  };
  return (request) => {
    if (request.headers.get("If-None-Match") === ETag) return respond(null, 304, headers);
    const gzip = /\bgzip\b/.test(request.headers.get("Accept-Encoding") ?? "");
    return gzip ? respond(packed, 200, { ...headers, "Content-Encoding": "gzip" }) : respond(plain, 200, headers);
  };
}

function failureResponse(error: unknown): Response {
  if (error instanceof HttpError) return respondJson({ error: error.message }, error.status, error.headers);
  if (error instanceof InputError) return respondJson({ error: error.message }, 400);
  warn(`a request failed: ${messageOf(error)}`);
  return respondJson({ error: "the server failed" }, 500);
}

export function startServer(site: Site, settings: ServerSettings): { port: number } & AsyncDisposable {
  const searches = new Searches(settings.threads, settings.table);
  const routes = apiRoutes(searches);
  const files = new Map([...site].map(([name, contents]) => [`/${name}`, fileAnswerer(name, contents)]));
  const hostNames = ["localhost", ...settings.hostNames].map((name) => name.toLowerCase());

  async function answer(request: Request, address: string): Promise<Response> {
    const { pathname, searchParams } = checkCaller(request, hostNames);
    const route = routes.get(pathname);
    const file = files.get(pathname === "/" ? "/index.html" : pathname);
    const method = route?.method ?? "GET";
    if (!route && !file) throw new HttpError(404, `there is nothing at ${quote(pathname)}`);
    if (request.method.replace("HEAD", "GET") !== method) {
      throw new HttpError(405, `use ${method} here`, { Allow: method });
    }
    return file?.(request) ??
      respondJson(
        await route!.answer(method === "GET" ? Object.fromEntries(searchParams) : await readBody(request), address),
      );
  }

  const { host: hostname, port } = settings;
  const stop = new AbortController();
  try {
    const server = Deno.serve(
      { hostname, port, signal: stop.signal, onListen() {} },
      (request, { remoteAddr }) => answer(request, remoteAddr.hostname).catch(failureResponse),
    );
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
