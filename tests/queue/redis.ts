import which from "which";
import { background, PIPES, until } from "../helpers.ts";

const server = ["redis-server", "valkey-server"].map((name) => which.sync(name, { nothrow: true })).find(Boolean);
if (!server) console.warn("Skipped the queue tests: redis-server is not installed.");

export const PASSWORD = "hush-hush";
export const test = (name, fn) => Deno.test(name, { ignore: !server }, fn);
export const urlOf = (port) => `redis://:${PASSWORD}@127.0.0.1:${port}`;

export async function startRedis(port, ...more) {
  const args = ["--bind", "127.0.0.1", "--port", `${port}`, "--save", "", "--requirepass", PASSWORD, ...more];
  const redis = background(new Deno.Command(server, { args, ...PIPES }).spawn());
  await until(() => redis.stdout.text.includes("Ready to accept"), "Redis");
  return redis;
}
