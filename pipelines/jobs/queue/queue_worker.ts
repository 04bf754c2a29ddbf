// Serves every run on a Redis that this machine can do the same work for, on its own threads and tablebase.
import { once } from "node:events";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { plural } from "../../system/terminal/format.ts";
import { note } from "../../system/terminal/output.ts";
import { Registry, RENEW_MILLISECONDS, type RunNotice } from "./registry.ts";
import { type Abilities, Service } from "./service.ts";

export async function serveQueue(queue: string, abilities: Abilities, signal: AbortSignal): Promise<void> {
  const registry = await Registry.connect(queue);
  const name = `${hostname()}-${Deno.pid}`;
  const workplace = { ...abilities, name, registry, inTurn: pLimit(abilities.threads) };
  const services = new Map<string, Service>();

  async function visitRegistry(): Promise<void> {
    const runs = await registry.read<RunNotice>("runs");
    for (const [queue, service] of services) {
      if (runs.some((run) => run.queue === queue)) continue;
      service.end();
      services.delete(queue);
    }
    for (const run of runs) {
      const { notice } = services.getOrInsertComputed(run.queue, () => new Service(run, workplace));
      await registry.post(run.queue, name, notice);
    }
  }

  note(`Worker ${name} is waiting for runs at ${registry.address}, with ${plural(abilities.threads, "thread")}.`);
  const stopped = once(signal, "abort");
  for (; !signal.aborted; await sleep(RENEW_MILLISECONDS)) {
    await Promise.race([visitRegistry().catch((error) => signal.aborted || registry.report(error)), stopped]);
  }
  await Promise.all(services.values().map((service) => service.end()));
  registry.redis.disconnect();
}
