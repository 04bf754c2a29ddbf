// Waiting that a stop or a time limit can end.
import { setTimeout as sleep } from "node:timers/promises";

/** Waits for the promise, but no longer than this. It leaves no timer behind to keep the program running. */
export async function settlesWithin(promise: Promise<unknown>, milliseconds: number): Promise<boolean> {
  const tooLate = Promise.withResolvers<boolean>();
  const timer = setTimeout(() => tooLate.resolve(false), milliseconds);
  try {
    return await Promise.race([Promise.allSettled([promise]).then(() => true), tooLate.promise]);
  } finally {
    clearTimeout(timer);
  }
}

/** The work's result, or undefined as soon as the signal comes. */
export function unlessStopped<T>(work: Promise<T>, signal?: AbortSignal): Promise<T | undefined> {
  const { promise, resolve, reject } = Promise.withResolvers<T | undefined>();
  const onAbort = (): void => resolve(undefined);
  signal?.addEventListener("abort", onAbort);
  work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", onAbort));
  return promise;
}

/** A stop ends it at once, even while it waits for stdin. */
export async function forEachUntil<Item>(
  items: AsyncIterable<Item>,
  take: (item: Item) => void,
  signal = new AbortController().signal,
): Promise<void> {
  async function takeAll(): Promise<void> {
    for await (const item of items) {
      if (signal.aborted) return;
      take(item);
    }
  }
  if (!signal.aborted) await unlessStopped(takeAll(), signal);
}

const MILLISECONDS_BETWEEN_PAUSES = 50;

/** Paces a long loop that never has to wait, since signals and timers are heard only while it pauses. */
export class Pacer {
  #paused = performance.now();

  get isDue(): boolean {
    return performance.now() - this.#paused > MILLISECONDS_BETWEEN_PAUSES;
  }

  async pause(): Promise<void> {
    await sleep(0);
    this.#paused = performance.now();
  }
}
