import { type Message, worded } from "./messages/coded.ts";
import { fault } from "./messages/faults.ts";

/** A mistake in what the caller gave us, as opposed to a bug. Its message is one line that names the cause. */
export class InputError extends Error {
  override name = "InputError";
  readonly #reason: Message | string;

  constructor(reason: Message | string) {
    super(worded(reason));
    this.#reason = reason;
  }

  /** The message before it was put into English. */
  get reason(): Message | string {
    return this.#reason;
  }
}

/** Runs `read`, and puts the place in front of whatever mistake it finds. */
export function withPlace<T>(place: Message | string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(fault("at", place, error.reason)) : error;
  }
}
