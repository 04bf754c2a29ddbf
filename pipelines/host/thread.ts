// What a thread of the pool runs. Its first message is the shared kernel, and every later one a piece of work.
import { Kernel, type SharedKernel } from "../../engine/kernel/kernel.ts";
import { children } from "../system/children.ts";
import { messageOf } from "../system/failure.ts";
import { doWork, type InputOf, type Reply, type WorkName } from "./thread_work.ts";

const scope = self as unknown as { onmessage: (event: MessageEvent) => void; postMessage(reply: Reply): void };

scope.onmessage = ({ data }: MessageEvent<{ shared: SharedKernel; thread: number }>) => {
  const kernel = new Kernel(data.shared, data.thread);
  let previous = Promise.resolve();
  children.note = (child, alive) => scope.postMessage({ child, alive });
  scope.onmessage = ({ data: { name, input } }: MessageEvent<{ name: WorkName; input: InputOf<WorkName> }>) => {
    previous = previous.then(() => doWork(kernel, name, input)).then(
      (result) => scope.postMessage({ result }),
      (error) => scope.postMessage({ error: messageOf(error) }),
    );
  };
};
