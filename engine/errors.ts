/** A mistake in what the caller gave us, as opposed to a bug. Its message is one line that names the cause. */
export class InputError extends Error {
  override name = "InputError";
}

/** Someone's text as it appears in a message: quoted, on one line, and cut short. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

/** Joins choices for a message: "a, b or c". */
export function oneOf(choices: readonly (string | number)[]): string {
  return choices.length < 2 ? choices.join("") : `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`;
}

/** Runs `read`, and puts the place in front of whatever mistake it finds. */
export function withPlace<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}
