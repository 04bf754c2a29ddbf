// A conversation with another engine, which may crash, hang or never stop talking.
import { stripVTControlCharacters } from "node:util";
import { lineBatches } from "../../analysis/decoding/lines.ts";
import { CHILD_ENVIRONMENT, children, killChild, OWN_GROUP } from "../system/children.ts";
import { causeOf, statOrNull } from "../system/errors.ts";
import { settlesWithin } from "../system/waiting.ts";
import { type DialogueLog, EngineFault, FAULT_PREFIX } from "./entrants.ts";
import { declaredIn, type DeclaredOptions } from "./protocol/commands.ts";

/** Between one command and the next. */
const MOST_OUTPUT = 4 << 20;
const KEPT_ERROR_LINES = 200;
const START_MILLISECONDS = 15_000;
/** How long it has to save its work after `quit`. One that has hung is not likely to. */
export const QUIT_MILLISECONDS = 2000;
const HUNG_QUIT_MILLISECONDS = 200;
const encoder = new TextEncoder();

/** A frame or a quoted line of source, or a runtime's closing remark. */
const NOISE = /^(\s|at |throw |goroutine |note: |Node\.js v|Traceback |stack backtrace|[\w./()*]+\(.*\)$|[{}^]$)/;
const NAMES_A_FAULT = /error|exception|panic|fatal|abort|assert|fault|terminate|overflow/i;
const LONGEST = 200;

/** The line of a crashed engine's stderr that says why. Python puts it last, but most languages end on a stack. */
export function crashReason(lines: string[]): string {
  const isSaid = (line: string): boolean => !NOISE.test(line);
  const named = lines.findLastIndex((line) => isSaid(line) && NAMES_A_FAULT.test(line));
  if (named < 0) return (lines.findLast(isSaid) ?? lines.at(-1) ?? "").trim().slice(0, LONGEST);
  // Rust and C++ give the message a line of its own.
  const goesOn = lines[named].endsWith(":") || /^\s*what\(\)/.test(lines[named + 1] ?? "");
  return lines.slice(named, named + (goesOn ? 2 : 1)).map((line) => line.trim()).join(" ").slice(0, LONGEST);
}

export class EngineProcess implements AsyncDisposable {
  options: DeclaredOptions = new Map();
  log?: DialogueLog;
  readonly exited: Promise<Deno.CommandStatus>;
  readonly #child: Deno.ChildProcess;
  readonly #input: WritableStreamDefaultWriter<Uint8Array<ArrayBuffer>>;
  readonly #allRead: Promise<unknown>;
  #lines: string[] = [];
  /** What it has written to stderr since its last reply. */
  #errors: string[] = [];
  #output = 0;
  #fault?: string;
  #killed = false;
  #quitting?: Promise<void>;
  #wake = (): void => {};

  constructor([program, ...args]: string[], cwd?: string) {
    if (cwd && !statOrNull(cwd)?.isDirectory) throw new EngineFault(`could not be started: ${cwd} is not a folder`);
    try {
      const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
      this.#child = new Deno.Command(program, { args, cwd, env: CHILD_ENVIRONMENT, ...pipes, detached: OWN_GROUP })
        .spawn();
    } catch (error) {
      throw new EngineFault(`could not be started: ${causeOf(error)}`);
    }
    children.note(this.#child.pid, true);
    this.#input = this.#child.stdin.getWriter();
    this.exited = this.#child.status;
    this.#allRead = Promise.all([
      this.#read(this.#child.stdout, (line) => this.#hear(line.trim())),
      this.#read(this.#child.stderr, (line) => this.#hearError(line.trimEnd())),
    ]);
    this.exited.then(async ({ code, signal }) => {
      // Its own children may hold the pipes open.
      this.#kill();
      await this.#allRead;
      const reason = crashReason(this.#errors);
      this.#fail(`crashed (${signal ?? `exit code ${code}`})${reason && `: ${reason}`}`);
    });
  }

  #fail(fault: string): void {
    this.#fault ??= fault;
    this.#wake();
  }

  #hear(line: string): void {
    this.log?.("<", line);
    this.#lines.push(line);
  }

  #hearError(line: string): void {
    this.log?.("!", line);
    if (this.#errors.push(line) > 2 * KEPT_ERROR_LINES) this.#errors = this.#errors.slice(-KEPT_ERROR_LINES);
  }

  async *#text(stream: ReadableStream<Uint8Array>): AsyncGenerator<string> {
    const decoder = new TextDecoder();
    for await (const chunk of stream) {
      if ((this.#output += chunk.length) > MOST_OUTPUT) {
        this.#lines = [];
        this.#fail(`flooded its output with over ${MOST_OUTPUT >> 20} MB`);
        return this.#kill();
      }
      yield decoder.decode(chunk, { stream: true });
    }
  }

  async #read(stream: ReadableStream<Uint8Array>, onLine: (line: string) => void): Promise<void> {
    for await (const { lines } of lineBatches(this.#text(stream))) {
      if (this.#output > MOST_OUTPUT) return;
      for (const line of lines) if (line.trim()) onLine(stripVTControlCharacters(line));
      this.#wake();
    }
  }

  send(line: string): void {
    this.#output = 0;
    this.log?.(">", line);
    // If it has gone, reading says why.
    this.#input.write(encoder.encode(`${line}\n`)).catch(() => {});
  }

  /** Whether such a line has come, and has not been taken yet. */
  hasSaid(reply: string): boolean {
    return this.#lines.some((line) => line.split(/\s/, 1)[0] === reply);
  }

  /** Sends a command, and returns the lines up to and including the first that starts with `reply`. */
  async ask(command: string, reply: string, milliseconds: number): Promise<string[]> {
    const heard: string[] = [], name = command.split(" ")[0];
    const giveUp = (): void => this.#fail(`hung: no ${reply} within ${Math.round(milliseconds)} ms of ${name}`);
    const timer = setTimeout(giveUp, milliseconds);
    this.send(command);
    try {
      for (;;) {
        const end = this.#lines.findIndex((line) => line.split(/\s/, 1)[0] === reply);
        for (const line of this.#lines.splice(0, end < 0 ? Infinity : end + 1)) {
          if (line.startsWith(FAULT_PREFIX)) throw new EngineFault(line.slice(FAULT_PREFIX.length, 400));
          heard.push(line);
        }
        if (end >= 0) break;
        if (this.#fault) throw new EngineFault(this.#fault);
        await new Promise<void>((resolve) => this.#wake = resolve);
      }
    } finally {
      clearTimeout(timer);
    }
    this.#errors = [];
    return heard;
  }

  /** Returns what it said about itself. */
  async greet(): Promise<string[]> {
    const lines = await this.ask("mui", "muiok", START_MILLISECONDS);
    this.options = declaredIn(lines);
    return lines;
  }

  async sync(): Promise<void> {
    await this.ask("isready", "readyok", START_MILLISECONDS);
  }

  /** MUI 1.0 has the one option Level. An engine that lists more is taken to know clocks too. */
  get extended(): boolean {
    return this.options.keys().some((name) => name !== "level");
  }

  #kill(): void {
    if (this.#killed) return;
    this.#killed = true;
    killChild(this.#child.pid);
    this.#input.abort().catch(() => {});
    children.note(this.#child.pid, false);
  }

  async #quit(): Promise<void> {
    if (this.#killed) return;
    this.send("quit");
    this.#input.close().catch(() => {});
    await settlesWithin(this.exited, this.#fault ? HUNG_QUIT_MILLISECONDS : QUIT_MILLISECONDS);
    this.#kill();
    await settlesWithin(this.#allRead, HUNG_QUIT_MILLISECONDS);
  }

  /** Sends `quit`, waits a moment, and then kills. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.#quitting ??= this.#quit();
  }
}
