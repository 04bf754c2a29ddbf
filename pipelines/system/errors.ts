// Failures, and what goes wrong with files, as one line for the user.
import { fileURLToPath } from "node:url";
import { Check, refuse } from "../../engine/checks.ts";
import { InputError, withPlace } from "../../engine/errors.ts";

/** Work that was rightly asked for could not be done, or a check failed. Its message is one line for the user. */
export class Failure extends Error {
  override name = "Failure";
}

export const messageOf = (error: unknown): string => error instanceof Error ? error.message : String(error);

/** The system's reason, without its error number and the call that failed. */
export function causeOf(error: unknown): string {
  // Deno keeps /dev, /proc and /sys from any program that lacks all permissions.
  if (error instanceof Deno.errors.NotCapable) return "devices and system files are out of reach";
  const cause = messageOf(error).replace(/ \(os error \d+\).*/s, "");
  return cause.charAt(0).toLowerCase() + cause.slice(1);
}

/** Deno has a code for a full disk, but only words for a quota or a limit on a file's size. */
const isOutOfRoom = (error: unknown): boolean =>
  (error as { code?: string }).code === "ENOSPC" || /quota|too large/.test(causeOf(error));

/** Runs a file operation, and turns its failure into "cannot write PATH: cause". */
export function attempt<T>(action: string, path: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    const message = `cannot ${action} ${path}: ${causeOf(error)}`;
    throw isOutOfRoom(error) ? new Failure(message) : new InputError(message);
  }
}

/** Adds a file's name to what is wrong with its contents. */
export const within = <T>(path: string, read: () => T): T => withPlace(`cannot use ${path}`, read);

export function statOrNull(path: string): Deno.FileInfo | null {
  try {
    return Deno.statSync(path);
  } catch {
    return null;
  }
}

export const PATH: Check<string> = new Check((name, given) =>
  given instanceof URL ? fileURLToPath(given) : typeof given === "string" ? given : refuse(name, "a path", given)
);
