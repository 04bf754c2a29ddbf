// Times one proof on two workers of a queue, beside the same proof on one thread.
import { setTimeout as sleep } from "node:timers/promises";
import { compact, duration } from "../../system/terminal/format.ts";
import { expectSame, type Measurement, type Programs } from "./programs.ts";

const PROOF = "solve start --stones 5 --rules kalah";
/** The workers are given this long to start, which is no part of the proof's time. */
const START_MILLISECONDS = 1500;

function freePort(): number {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

/** The result is undefined if Redis is not installed. */
function startRedis(port: number): AsyncDisposable | undefined {
  const args = ["--bind", "127.0.0.1", "--port", `${port}`, "--save", ""];
  try {
    return new Deno.Command("redis-server", { args, stdout: "null" }).spawn();
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}

export async function shareProof(programs: Programs): Promise<Measurement> {
  const port = freePort(), queue = `--queue redis://127.0.0.1:${port}`;
  await using redis = startRedis(port);
  if (!redis) return { text: "skipped, since redis-server is not installed" };
  await programs.ours("tablebase build --rules kalah");
  const alone = await programs.ours(`${PROOF} --threads 1 --table 23`);

  await using _first = programs.background(`worker --threads 1 ${queue}`);
  await using _second = programs.background(`worker --threads 1 ${queue}`);
  await sleep(START_MILLISECONDS);
  const shared = await programs.ours(`${PROOF} ${queue}`);

  const [one, two] = [alone, shared].map(({ lines }) => lines[0]);
  expectSame("Kalah with 5 stones", [one.low, one.high, two.low, two.high], [10, 10, 10, 10]);
  const share = `${(shared.seconds / alone.seconds).toFixed(2)} of one thread's ${duration(alone.seconds)}`;
  const text = `Kalah with 5 stones on two workers: ${share}, ${compact(two.nodes)} against ${
    compact(one.nodes)
  } nodes`;
  return { text, seconds: shared.seconds };
}
