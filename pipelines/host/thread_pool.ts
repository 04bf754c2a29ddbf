import { Worker } from "node:worker_threads";
import type { Kernel } from "../../engine/kernel/kernel.ts";
import { children, killChild } from "../system/children.ts";
import { Failure, messageOf } from "../system/errors.ts";
import type { InputOf, OutputOf, Reply, WorkName } from "./thread.ts";

interface Thread {
  worker: Worker;
  /** A worker answers in the order it was asked. */
  waiting: PromiseWithResolvers<unknown>[];
}

const IDLE_MILLISECONDS = 60_000;
/** A match and its grading need one pool each. */
const MOST_IDLE = 2;

/** Pools that are kept with their tablebases for more work of the same size, the oldest first. */
const idle = new Map<string, { pool: ThreadPool; expiry: ReturnType<typeof setTimeout> }>();

/**
 * A worker for each thread of a kernel's memory, started when it is first called. They are Node's kind, since an idle
 * Web Worker keeps its program from ending.
 */
export class ThreadPool implements Disposable {
  /** Told the index of a thread that has crashed. The next call starts a new one, which knows nothing of the last. */
  onCrash?: (index: number) => void;
  readonly #threads = new Map<number, Thread>();
  readonly #children = new Set<number>();
  #closed = false;

  /** `kernel` is the caller's own instance of the memory that the threads share. */
  constructor(readonly kernel: Kernel) {}

  /** The pool that was last kept under this key, if it is still there. */
  static takeIdle(key: string): ThreadPool | undefined {
    const kept = idle.get(key);
    idle.delete(key);
    clearTimeout(kept?.expiry);
    return kept?.pool;
  }

  static #release(key: string): void {
    ThreadPool.takeIdle(key)?.[Symbol.dispose]();
  }

  static releaseIdle(): void {
    for (const key of idle.keys()) ThreadPool.#release(key);
  }

  get size(): number {
    return this.kernel.shared.plan.threads;
  }

  #start(index: number): Thread {
    const worker = new Worker(new URL("./thread.ts", import.meta.url));
    const thread: Thread = { worker, waiting: [] };
    worker.on("message", (data: Reply) => {
      if ("child" in data) {
        if (data.alive) this.#children.add(data.child);
        else this.#children.delete(data.child);
        return children.note(data.child, data.alive);
      }
      const call = thread.waiting.shift();
      if ("error" in data) call?.reject(new Failure(data.error));
      else call?.resolve(data.result);
    });
    const crash = (cause: string): void => {
      if (this.#closed || this.#threads.get(index) !== thread) return;
      this.#threads.delete(index);
      this.onCrash?.(index);
      worker.terminate();
      for (const call of thread.waiting.splice(0)) call.reject(new Failure(`a worker thread crashed: ${cause}`));
    };
    worker.on("error", (error: Error) => crash(messageOf(error))).on("exit", (code) => crash(`exit code ${code}`));
    worker.postMessage({ shared: this.kernel.shared, thread: index });
    this.#threads.set(index, thread);
    return thread;
  }

  call<Name extends WorkName>(index: number, name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> {
    if (this.#closed) return Promise.reject(new Failure("the workers have been stopped"));
    const thread = this.#threads.get(index) ?? this.#start(index);
    const call = Promise.withResolvers<unknown>();
    thread.waiting.push(call);
    thread.worker.ref();
    thread.worker.postMessage({ name, input });
    return call.promise as Promise<OutputOf<Name>>;
  }

  /** Keeps the pool for `takeIdle`, in case more work comes soon. An idle pool does not hold the program open. */
  keepIdle(key: string): void {
    for (const { worker } of this.#threads.values()) worker.unref();
    const expiry = setTimeout(() => ThreadPool.#release(key), IDLE_MILLISECONDS);
    Deno.unrefTimer(expiry);
    ThreadPool.#release(key);
    idle.set(key, { pool: this, expiry });
    const [oldest] = idle.keys();
    if (idle.size > MOST_IDLE) ThreadPool.#release(oldest);
  }

  /** Stops every worker at once. Calls in progress never return. */
  [Symbol.dispose](): void {
    this.#closed = true;
    for (const { worker } of this.#threads.values()) worker.terminate();
    for (const child of this.#children) {
      killChild(child);
      children.note(child, false);
    }
    this.#children.clear();
  }
}
