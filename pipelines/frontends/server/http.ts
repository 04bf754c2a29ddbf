// What every request goes through: who may ask, and how much they may send.
import type { Context } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { timeout } from "hono/timeout";
import { InputError } from "../../../engine/errors.ts";
import { type Message, worded } from "../../../engine/messages/coded.ts";
import { message } from "../../../engine/messages/message.ts";
import type { GameState, Move } from "../../../engine/rules/game_state.ts";
import { oneOf, quote } from "../../../engine/text.ts";

/** A refusal with a status of its own. A plain `InputError` is a 400. */
export class HttpError extends HTTPException {
  constructor(
    status: HTTPException["status"],
    readonly reason: Message | string,
    readonly headers: Record<string, string> = {},
  ) {
    super(status, { message: worded(reason) });
  }
}

export type Body = Record<string, unknown>;

export const isObject = (json: unknown): json is Body =>
  typeof json === "object" && json !== null && !Array.isArray(json);

const MOST_BODY_BYTES = 4096;
const inTime = timeout(10_000, new HttpError(408, "the body did not arrive whole"));
const withinLimit = bodyLimit({
  maxSize: MOST_BODY_BYTES,
  onError: () => Promise.reject(new HttpError(400, `the body is too large: it is over ${MOST_BODY_BYTES} bytes`)),
});

/**
 * Refuses requests that another site's page could make: through a name of its own that points here (DNS rebinding),
 * or from its own origin. An address cannot be rebound, so any address will do as the host.
 */
export function checkCaller(request: Request, hostNames: string[]): void {
  const host = request.headers.get("Host") ?? "";
  const origin = request.headers.get("Origin");
  const name = /^(\[[\da-f:.]+\]|[\w.-]+)(:\d{1,5})?$/i.exec(host)?.[1].toLowerCase();
  const url = URL.parse(request.url);
  if (!name || !url) throw new InputError("the request has no valid Host and path");
  if (!/^(\d+\.){3}\d+$|^\[/.test(name) && !hostNames.includes(name)) {
    throw new HttpError(403, message("unknownHost", name));
  }
  if (origin !== null && URL.parse(origin)?.host !== url.host) {
    throw new HttpError(403, `requests from ${quote(origin)} are not allowed`);
  }
}

/** A JSON object, whatever the Content-Type. With no body at all, it is `otherwise`, if the route has that. */
export async function readBody(context: Context, otherwise?: Body): Promise<Body> {
  let body: unknown = otherwise;
  async function read(): Promise<void> {
    const text = (await context.req.text()).trim();
    if (text) body = JSON.parse(text);
  }
  // Only the reading is timed, since a search may take longer.
  await inTime(context, async () => void await withinLimit(context, read)).catch((error) => {
    if (error instanceof HttpError) throw error;
    throw new InputError(error instanceof SyntaxError ? "the body is not valid JSON" : "the body did not arrive whole");
  });
  if (isObject(body)) return body;
  throw new InputError(
    body === undefined ? "request body required: send a JSON object" : "the body must be a JSON object",
  );
}

export function field(body: Body, name: string): unknown {
  if (body[name] === undefined) throw new InputError(`missing field "${name}"`);
  return body[name];
}

export function integerField(body: Body, name: string): number {
  if (!Number.isInteger(field(body, name))) throw new InputError(`"${name}" must be an integer`);
  return body[name] as number;
}

export function playPit(state: GameState, body: Body): Move {
  const pit = integerField(body, "pit");
  if (state.legal.includes(pit)) return state.play(pit);
  const choices = state.gameOver ? "the game is over" : `the mover may sow ${oneOf(state.legal)}`;
  throw new InputError(`pit ${pit} is not legal: ${choices}`);
}
