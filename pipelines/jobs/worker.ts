// What a worker thread runs. Its first message is the shared kernel, and every later one a request.
import { Kernel, type SharedKernel } from "../../engine/kernel/kernel.ts";
import { Team } from "../../engine/kernel/team.ts";
import { loadSlice } from "../engine/table_cache.ts";
import { messageOf } from "../failure.ts";
import type { Job } from "./job.ts";
import type { Reply } from "./worker_pool.ts";

export type Request =
  | { kind: "load-slice"; stones: number }
  | { kind: "build-blocks"; fewer: number; more: number }
  | { kind: "help" }
  | { kind: "job"; job: Job };

const scope = self as unknown as { onmessage: (event: MessageEvent) => void; postMessage(reply: Reply): void };

function serve(kernel: Kernel): void {
  let runJob: ((job: Job) => unknown) | undefined;

  async function answer(request: Request): Promise<unknown> {
    if (request.kind === "load-slice") return loadSlice(kernel, request.stones);
    if (request.kind === "build-blocks") return kernel.buildBlocks(request.fewer, request.more);
    if (request.kind === "help") return new Team(kernel).help();
    runJob ??= (await import("./job.ts")).jobsOn(kernel);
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

scope.onmessage = ({ data }: MessageEvent<{ shared: SharedKernel; thread: number }>) => {
  serve(new Kernel(data.shared, data.thread));
};
