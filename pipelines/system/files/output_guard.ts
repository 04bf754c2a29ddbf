// What every command asks before it writes a file that the user named: an output never replaces an input, or a file
// of another kind.
import { fstatSync } from "node:fs";
import { resolve } from "node:path";
import { isatty } from "node:tty";
import { InputError } from "../../../engine/errors.ts";
import { attempt, statOrNull } from "../errors.ts";
import { AtomicFile } from "./atomic.ts";
import { readAt } from "./lines.ts";

export interface OutputKind {
  /** In a message, as in "it does not hold games in MPGN". */
  name: string;
  /** How such a file begins. */
  start: RegExp;
}

const START_BYTES = 8192;
const STDIN = 0;
const STDOUT = 1;

/** One of our files that begin by naming their format. */
export const storedKind = (format: string, name: string): OutputKind => (
  { name, start: new RegExp(`^\\s*\\{\\s*"format":\\s*"${format}"`) }
);

const realPathOf = (path: string): string => statOrNull(path)?.isFile ? Deno.realPathSync(path) : resolve(path);

/** Through links too, and in another letter case where the system ignores that. */
export const isSameFile = (first: string, second: string): boolean => realPathOf(first) === realPathOf(second);

/** Whether the shell has connected one of our streams to this file. */
function isRedirected(stream: number, path: string): boolean {
  const file = statOrNull(path);
  if (!file?.isFile || !file.ino || isatty(stream)) return false;
  const { dev, ino } = fstatSync(stream);
  return dev === file.dev && ino === file.ino;
}

export function refuseInputs(output: string, inputs: (string | undefined)[]): void {
  const isOutput = (input: string): boolean => input === "-" ? isRedirected(STDIN, output) : isSameFile(input, output);
  if (inputs.some((input) => input !== undefined && isOutput(input))) {
    throw new InputError(`${output} is also an input, so it cannot be written: choose another name for the output`);
  }
}

/** The first of a file's text. It is empty if there is no such file. */
export function startOf(path: string): string {
  if (!statOrNull(path)?.isFile) return "";
  return attempt("read", path, () => {
    using file = Deno.openSync(path);
    return readAt(file, 0, START_BYTES);
  });
}

/** Call it before the work, which is then not wasted on a path that cannot be written. */
export function guardOutput(path: string, kind: OutputKind, inputs: (string | undefined)[] = []): void {
  refuseInputs(path, inputs);
  const start = startOf(path);
  if (start !== "" && isRedirected(STDOUT, path)) {
    throw new InputError(`${path} is also where stdout goes: choose another name`);
  }
  if (start !== "" && !kind.start.test(start)) {
    throw new InputError(`${path} exists and does not hold ${kind.name}: choose another name, or remove it first`);
  }
  // A pipe is opened only once, since its reader takes the first close for the end.
  if (!statOrNull(path)?.isFifo) new AtomicFile(path)[Symbol.dispose]();
}
