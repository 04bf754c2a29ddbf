// Requests to the server that this page came from.
import { InputError } from "../../../../engine/errors.ts";
import { words } from "../../words/words.ts";

/** The server has understood, and says no. */
export class Refusal extends InputError {}

// deno-lint-ignore no-explicit-any -- each route has its own reply
export async function askServer(route: string, body?: object): Promise<any> {
  const request = { ...body && { method: "POST", body: JSON.stringify(body) }, signal: AbortSignal.timeout(8000) };
  const response = await fetch(`api/${route}`, request).catch(() => undefined);
  const reply = await response?.json().catch(() => undefined);
  if (!response || !reply || response.status === 404) throw new Error(words().noServer);
  if (response.ok) return reply;
  const coded = response.headers.get("Mangala-Reason"),
    reason = coded ? JSON.parse(decodeURIComponent(coded)) : reply.error;
  throw [400, 403].includes(response.status) ? new Refusal(reason) : new InputError(reason);
}
