import { InputError } from "../../../engine/errors.ts";

/** Only `name` may be shown or stored: the URL can hold a password. */
export interface RedisAddress {
  url: string;
  name: string;
}

export function parseRedisUrl(url: string): RedisAddress {
  const parsed = URL.parse(url);
  if (!parsed?.hostname || !["redis:", "rediss:"].includes(parsed.protocol) || !/^(\/\d*)?$/.test(parsed.pathname)) {
    throw new InputError("--queue takes a URL such as redis://HOST:PORT or redis://:PASSWORD@HOST:PORT/DATABASE");
  }
  return { url, name: `${parsed.hostname}:${parsed.port || 6379}` };
}
