// What every request goes through: who may ask, how much they may send, and the headers of every answer.
import { InputError, quote } from "../../../engine/errors.ts";

/** A refusal with a status of its own. A plain `InputError` is a 400. */
export class HttpError extends InputError {
  constructor(readonly status: number, message: string, readonly headers: Record<string, string> = {}) {
    super(message);
  }
}

export type Body = Record<string, unknown>;

const MOST_BODY_BYTES = 4096;
const BODY_MILLISECONDS = 10_000;

const SECURITY_HEADERS = {
  "X-Content-Type-Options": "nosniff",
  "X-Frame-Options": "DENY",
  "Referrer-Policy": "no-referrer",
  "Content-Security-Policy":
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
};

export function respond(body: BodyInit | null, status: number, headers: Record<string, string>): Response {
  return new Response(body, { status, headers: { ...SECURITY_HEADERS, ...headers } });
}

export function respondJson(value: unknown, status = 200, headers: Record<string, string> = {}): Response {
  return respond(JSON.stringify(value), status, {
    "Content-Type": "application/json; charset=utf-8",
    "Cache-Control": "no-store",
    ...headers,
  });
}

/**
 * Refuses requests that another site's page could make: through a name of its own that points here (DNS rebinding),
 * or from its own origin. An address cannot be rebound, so any address will do as the host.
 */
export function checkCaller(request: Request, hostNames: string[]): URL {
  const host = request.headers.get("Host") ?? "";
  const origin = request.headers.get("Origin");
  const name = /^(\[[\da-f:.]+\]|[\w.-]+)(:\d{1,5})?$/i.exec(host)?.[1].toLowerCase();
  const url = URL.parse(request.url);
  if (!name || !url) throw new InputError("the request has no valid Host and path");
  if (!/^(\d+\.){3}\d+$|^\[/.test(name) && !hostNames.includes(name)) {
    throw new HttpError(403, `the host ${quote(name)} is not allowed: start the server with --allow-host`);
  }
  if (origin !== null && URL.parse(origin)?.host !== url.host) {
    throw new HttpError(403, `requests from ${quote(origin)} are not allowed`);
  }
  return url;
}

/** Stops reading at the limit, whatever length the request claims. */
async function readCapped(request: Request): Promise<Blob> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const signal = AbortSignal.timeout(BODY_MILLISECONDS);
  const tooLong = new InputError(`the body is over ${MOST_BODY_BYTES} bytes`);
  if (Number(request.headers.get("Content-Length")) > MOST_BODY_BYTES) throw tooLong;
  let size = 0;
  const write = (chunk: Uint8Array<ArrayBuffer>): void => {
    if ((size += chunk.length) > MOST_BODY_BYTES) throw tooLong;
    chunks.push(chunk);
  };
  await request.body?.pipeTo(new WritableStream({ write }), { signal, preventCancel: true }).catch((error) => {
    throw error === tooLong ? error : new HttpError(signal.aborted ? 408 : 400, "the body did not arrive whole");
  });
  return new Blob(chunks);
}

/** A JSON object, whatever the Content-Type. No body at all is an empty one. */
export async function readBody(request: Request): Promise<Body> {
  const text = await (await readCapped(request)).text();
  let body;
  try {
    body = JSON.parse(text.trim() || "{}");
  } catch {
    throw new InputError("the body is not JSON");
  }
  if (typeof body !== "object" || body === null || Array.isArray(body)) {
    throw new InputError("the body must be a JSON object");
  }
  return body;
}

export function integerField(body: Body, name: string): number {
  if (!Number.isInteger(body[name])) throw new InputError(`"${name}" must be a whole number`);
  return body[name] as number;
}
