// What a worker thread runs. Its first message is the shared kernel, and every later one a request.
import { Kernel, type SharedKernel } from "../../engine/kernel/kernel.ts";
import { Team } from "../../engine/kernel/team.ts";
import type { Job } from "../jobs/job.ts";
import type { EngineSpec } from "../players/engine_spec.ts";
import { children } from "../system/children.ts";
import { messageOf } from "../system/failure.ts";
import { loadSlice, saveSlice } from "./table_cache.ts";
import type { Reply } from "./thread_pool.ts";

export type Request =
  | { kind: "load-slice"; stones: number }
  | { kind: "save-slice"; stones: number }
  | { kind: "build-blocks"; fewer: number; more: number }
  | { kind: "help" }
  | { kind: "job"; job: Job };

const scope = self as unknown as { onmessage: (event: MessageEvent) => void; postMessage(reply: Reply): void };

function serve(kernel: Kernel, engines: EngineSpec[]): void {
  let runJob: ((job: Job) => unknown) | undefined;

  async function answer(request: Request): Promise<unknown> {
    if (request.kind === "load-slice") return loadSlice(kernel, request.stones);
    if (request.kind === "save-slice") return saveSlice(kernel, request.stones);
    if (request.kind === "build-blocks") return kernel.buildBlocks(request.fewer, request.more);
    if (request.kind === "help") return new Team(kernel).help();
    runJob ??= (await import("../jobs/job.ts")).jobsOn(kernel, engines);
    return runJob(request.job);
  }

  let previous = Promise.resolve();
  scope.onmessage = ({ data }: MessageEvent<Request>) => {
    previous = previous.then(() => answer(data)).then(
      (result) => scope.postMessage({ result }),
      (error) => scope.postMessage({ error: messageOf(error) }),
    );
  };
}

scope.onmessage = ({ data }: MessageEvent<{ shared: SharedKernel; thread: number; engines: EngineSpec[] }>) => {
  children.note = (child, alive) => scope.postMessage({ child, alive });
  serve(new Kernel(data.shared, data.thread), data.engines);
};
