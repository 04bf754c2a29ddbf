import { Check, TEXT } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";

export const QUEUE: Check<string> = new Check((name, given) => {
  const url = URL.parse(TEXT.read(name, given));
  if (url?.hostname && ["redis:", "rediss:"].includes(url.protocol) && /^(\/\d*)?$/.test(url.pathname)) {
    return given as string;
  }
  throw new InputError(`${name} takes a URL such as redis://HOST:PORT or redis://:PASSWORD@HOST:PORT/DATABASE`);
});

/** Only this may be shown or stored: the URL can hold a password. */
export function addressOf(queue: string): string {
  const { hostname, port } = new URL(queue);
  return `${hostname}:${port || 6379}`;
}
