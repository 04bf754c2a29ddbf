// What a thread of the pool can be asked to do.
import type { Kernel } from "../../engine/kernel/kernel.ts";
import { Team } from "../../engine/kernel/team.ts";
import { loadSlice, saveSlice } from "./table_cache.ts";

const THREAD_WORK = {
  loadSlice,
  saveSlice,
  buildBlocks: (kernel: Kernel, [fewer, more]: [number, number]): void => kernel.buildBlocks(fewer, more),
  help: (kernel: Kernel, _: null): void => new Team(kernel).help(),
  /** For the layers above this one: runs a module's default export. */
  callModule: async (kernel: Kernel, { module, input }: { module: string; input: unknown }): Promise<unknown> =>
    (await import(module)).default(kernel, input),
};

export type WorkName = keyof typeof THREAD_WORK;
export type InputOf<Name extends WorkName> = Parameters<typeof THREAD_WORK[Name]>[1];
export type OutputOf<Name extends WorkName> = Awaited<ReturnType<typeof THREAD_WORK[Name]>>;

export type Reply = { result: unknown } | { error: string } | { child: number; alive: boolean };

export async function doWork<Name extends WorkName>(
  kernel: Kernel,
  name: Name,
  input: InputOf<Name>,
): Promise<OutputOf<Name>> {
  return await THREAD_WORK[name](kernel, input as never) as OutputOf<Name>;
}
