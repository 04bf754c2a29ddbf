// Results go to stdout, and everything else to stderr.
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { plain } from "../../../engine/text.ts";
import { causeOf } from "../errors.ts";
import { exactJson } from "../exact_json.ts";
import { writeAll } from "../files/atomic.ts";

let statusShown = false;
let endsWithReader = false;
let hasStdout = true;

/** For a command whose only result is what it prints. Any other outlives `| head`, since it has files to finish. */
export function endWithReader(): void {
  endsWithReader = true;
}

function loseStdout(error: unknown): void {
  hasStdout = false;
  if (!(error instanceof Deno.errors.BrokenPipe)) {
    note(`error: cannot write to stdout: ${causeOf(error)}`);
    Deno.exitCode ||= 1;
  }
  if (endsWithReader) Deno.exit();
}

function write(stream: typeof Deno.stdout, text: string): void {
  try {
    writeAll(stream, text);
  } catch (error) {
    // With no stderr, there is nowhere to say so.
    if (stream === Deno.stdout) loseStdout(error);
  }
}

/** Shows one line on a terminal, until the next output replaces it. */
export function showStatus(text: string): void {
  if (!Deno.stderr.isTerminal() || (!text && !statusShown)) return;
  write(Deno.stderr, `\r${plain(text).slice(0, (Deno.consoleSize().columns || 80) - 1)}\x1b[K`);
  statusShown = text !== "";
}

export function printRaw(text: string): void {
  showStatus("");
  if (hasStdout) write(Deno.stdout, text);
}

export const print = (text = ""): void => printRaw(`${text}\n`);

export function printJson(value: unknown): void {
  // JSON leaves some control characters as they are, and a terminal would obey them.
  print(exactJson(value).replace(/[\u007f-\u009f]/g, (found) => `\\u00${found.charCodeAt(0).toString(16)}`));
}

/** Only in a notebook can `Deno.jupyter` be read. */
function isInNotebook(): boolean {
  try {
    return Boolean(Deno.jupyter);
  } catch {
    return false;
  }
}

export function note(text: string): void {
  // A cell shows the console, but not stderr.
  if (isInNotebook()) return console.error(plain(text));
  showStatus("");
  write(Deno.stderr, `${plain(text)}\n`);
}

const noted = new Set<string>();

export function noteOnce(text: string): void {
  if (!noted.has(text)) note(text);
  noted.add(text);
}

export const warn = (text: string): void => note(`warning: ${text}`);

/** A line of JSON about a position names any rules but the default, so that `--file` reads it back under them. */
export function withRules<Line extends object>(rules: RulesName, line: Line): Line {
  return rules === "mangala" ? line : { ...line, rules };
}
