// What a thread of the pool runs. Its first message is the shared kernel, and every later one a piece of work.
import { parentPort } from "node:worker_threads";
import { Kernel, type SharedKernel } from "../../engine/kernel/kernel.ts";
import { Team } from "../../engine/kernel/team.ts";
import { children } from "../system/children.ts";
import { messageOf } from "../system/errors.ts";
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

const port = parentPort!;
const reply = (message: Reply): void => port.postMessage(message);

port.once("message", ({ shared, thread }: { shared: SharedKernel; thread: number }) => {
  const kernel = new Kernel(shared, thread);
  let previous = Promise.resolve();
  children.note = (child, alive) => reply({ child, alive });
  port.on("message", ({ name, input }: { name: WorkName; input: InputOf<WorkName> }) => {
    previous = previous.then(() => THREAD_WORK[name](kernel, input as never)).then(
      (result) => reply({ result }),
      (error) => reply({ error: messageOf(error) }),
    );
  });
});
