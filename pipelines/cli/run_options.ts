// Flags that say where a command's jobs run.
import { Option } from "commander";
import { InputError } from "../../engine/errors.ts";
import type { RunSettings } from "../jobs/dispatcher.ts";
import { parseRedisUrl, type RedisAddress } from "../jobs/queue/address.ts";
import { type EngineSpec, parseEngineSpec } from "../players/engine_spec.ts";
import { interruptSignal } from "./interrupt.ts";

export interface RunFlags {
  out?: string;
  threads: number;
  queue?: RedisAddress;
  engine?: EngineSpec[];
}

export const queueOption = (): Option =>
  new Option("--queue <url>", "share the jobs with `mangala worker` processes, through redis://HOST:PORT").argParser(
    parseRedisUrl,
  );

export function engineOption(description: string): Option {
  return new Option("--engine <definition>", description).argParser((text, earlier: EngineSpec[] = []) => {
    const spec = parseEngineSpec(text);
    if (earlier.some(({ name }) => name === spec.name)) throw new InputError(`two engines are named ${spec.name}`);
    return [...earlier, spec];
  });
}

/** From here on, Ctrl-C stops the run and lets the command report. */
export function runOptions({ out, threads, queue, engine: engines }: RunFlags): RunSettings {
  return {
    out,
    threads,
    queue,
    engines,
    signal: interruptSignal("Stopped. Finished work is kept, and the same command resumes."),
  };
}
