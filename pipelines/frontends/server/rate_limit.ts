import { message } from "../../../engine/messages/message.ts";
import { HttpError } from "./http.ts";

/** Lets each address do something `burst` times at once, and then once every `interval` milliseconds. */
export class RateLimit {
  /** When each address will have its whole burst again. */
  readonly #restoredAt = new Map<string, number>();

  constructor(private readonly what: string, private readonly burst: number, private readonly interval: number) {}

  check(address: string, now: number): void {
    const wait = (this.#restoredAt.get(address) ?? now) - now - (this.burst - 1) * this.interval;
    const seconds = Math.ceil(wait / 1000);
    if (wait > 0) {
      throw new HttpError(429, message("tooManyRequests", this.what, seconds), { "Retry-After": `${seconds}` });
    }
  }

  spend(address: string, now: number): void {
    this.check(address, now);
    this.#restoredAt.set(address, Math.max(this.#restoredAt.get(address) ?? now, now) + this.interval);
  }

  forgetOld(now: number): void {
    for (const [address, restoredAt] of this.#restoredAt) if (restoredAt < now) this.#restoredAt.delete(address);
  }
}
