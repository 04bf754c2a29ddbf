import { Check, TEXT } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { QUEUE_PASSWORD } from "../../system/children.ts";

/** A % that begins no escape, as in 50%off, can only be meant as it is typed. */
function escaped(part: string): string {
  return part.replace(/(%[\da-f]{2})+|%/gi, (found) => {
    try {
      decodeURIComponent(found);
      return found;
    } catch {
      return encodeURIComponent(found);
    }
  });
}

/** Gives the URL in its standard form: ioredis uses TLS only for `rediss:` in small letters. */
export const QUEUE: Check<string> = new Check((name, given) => {
  const url = URL.parse(TEXT.read(name, given));
  // An @ after the host shows that a sign in the password was taken for the host's end.
  const isWhole = url?.hostname && /^(\/\d*)?$/.test(url.pathname) && !(url.search + url.hash).includes("@");
  if (!isWhole || !["redis:", "rediss:"].includes(url.protocol)) {
    throw new InputError(
      `${name} takes a URL such as redis://HOST:PORT or rediss://USER@HOST:PORT/DATABASE. ` +
        `Give any password in the environment variable ${QUEUE_PASSWORD}`,
    );
  }
  url.username = escaped(url.username);
  url.password = escaped(url.password);
  return url.href;
});

export function addressOf(queue: string): string {
  const { hostname, port } = new URL(queue);
  return `${hostname}:${port || 6379}`;
}

export function withoutPassword(queue: string): string {
  const url = new URL(queue);
  url.password = "";
  url.searchParams.delete("password");
  return url.href;
}

/** With the password from the environment, if there is one. */
export function withPassword(queue: string): string {
  const url = new URL(queue);
  url.password = encodeURIComponent(Deno.env.get(QUEUE_PASSWORD) ?? "") || url.password;
  return url.href;
}
