// The line of a crashed engine's stderr that says why. Python puts it last, but most languages end on a stack.

/** A frame or a quoted line of source, or a runtime's closing remark. */
const NOISE = /^(\s|at |throw |goroutine |note: |Node\.js v|Traceback |stack backtrace|[\w./()*]+\(.*\)$|[{}^]$)/;
const NAMES_A_FAULT = /error|exception|panic|fatal|abort|assert|fault|terminate|overflow/i;
const LONGEST = 200;

/** It is empty if the engine wrote nothing. */
export function crashReason(lines: string[]): string {
  const isSaid = (line: string): boolean => !NOISE.test(line);
  const named = lines.findLastIndex((line) => isSaid(line) && NAMES_A_FAULT.test(line));
  if (named < 0) return (lines.findLast(isSaid) ?? lines.at(-1) ?? "").trim().slice(0, LONGEST);
  // Rust and C++ give the message a line of its own.
  const goesOn = lines[named].endsWith(":") || /^\s*what\(\)/.test(lines[named + 1] ?? "");
  return lines.slice(named, named + (goesOn ? 2 : 1)).map((line) => line.trim()).join(" ").slice(0, LONGEST);
}
