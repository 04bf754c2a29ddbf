// A conversation with another engine, which may crash, hang or never stop talking.
import { children, killChild, OWN_GROUP } from "../system/children.ts";
import { causeOf } from "../system/files/errors.ts";

/** What an engine did wrong, as a phrase that follows its name. */
export class EngineFault extends Error {}

/** Between one command and the next. */
const MOST_OUTPUT = 4 << 20;
const START_MILLISECONDS = 15_000;
const encoder = new TextEncoder();

export class EngineProcess implements Disposable {
  /** The names of the options that it listed, in lower case. */
  options: string[] = [];
  /** Gets every line in either direction. */
  onLine?: (direction: ">" | "<", line: string) => void;
  readonly exited: Promise<Deno.CommandStatus>;
  readonly #child: Deno.ChildProcess;
  readonly #input: WritableStreamDefaultWriter<Uint8Array<ArrayBuffer>>;
  #lines: string[] = [];
  #output = 0;
  #lastError = "";
  #fault?: string;
  #killed = false;
  #wake = (): void => {};

  constructor([program, ...args]: string[]) {
    try {
      const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
      this.#child = new Deno.Command(program, { args, ...pipes, detached: OWN_GROUP }).spawn();
    } catch (error) {
      throw new EngineFault(`could not be started: ${causeOf(error)}`);
    }
    children.note(this.#child.pid, true);
    this.#input = this.#child.stdin.getWriter();
    this.exited = this.#child.status;
    const reading = Promise.all([
      this.#read(this.#child.stdout, (line) => this.#lines.push(line)),
      this.#read(this.#child.stderr, (line) => this.#lastError = line.slice(0, 120)),
    ]);
    this.exited.then(async ({ code, signal }) => {
      // Its own children may hold the pipes open.
      this[Symbol.dispose]();
      await reading;
      this.#fail(`crashed (${signal ?? `exit code ${code}`})${this.#lastError && `: ${this.#lastError}`}`);
    });
  }

  #fail(fault: string): void {
    this.#fault ??= fault;
    this.#wake();
  }

  async #read(stream: ReadableStream<Uint8Array>, onLine: (line: string) => void): Promise<void> {
    const decoder = new TextDecoder();
    let rest = "";
    for await (const chunk of stream) {
      if ((this.#output += chunk.length) > MOST_OUTPUT) {
        this.#lines = [];
        this.#fail(`flooded its output with over ${MOST_OUTPUT >> 20} MB`);
        return this[Symbol.dispose]();
      }
      const lines = (rest + decoder.decode(chunk, { stream: true })).split("\n");
      rest = lines.pop()!;
      for (const line of lines) if (line.trim()) onLine(line.trim());
      this.#wake();
    }
  }

  send(line: string): void {
    this.#output = 0;
    this.onLine?.(">", line);
    // If it has gone, reading says why.
    this.#input.write(encoder.encode(`${line}\n`)).catch(() => {});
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
          heard.push(line);
          this.onLine?.("<", line);
        }
        if (end >= 0) return heard;
        if (this.#fault) throw new EngineFault(this.#fault);
        await new Promise<void>((resolve) => this.#wake = resolve);
      }
    } finally {
      clearTimeout(timer);
    }
  }

  /** Returns what it said about itself. */
  async greet(): Promise<string[]> {
    const lines = await this.ask("mui", "muiok", START_MILLISECONDS);
    this.options = lines.flatMap((line) => /^option name (.+?)(?: type |$)/.exec(line)?.[1].toLowerCase() ?? []);
    return lines;
  }

  /** Sets the position that these moves reach from the start. */
  setMoves(moves: number[]): void {
    this.send(`position startpos${moves.length > 0 ? ` moves ${moves.join(" ")}` : ""}`);
  }

  async sync(): Promise<void> {
    await this.ask("isready", "readyok", START_MILLISECONDS);
  }

  /** MUI 1.0 has the one option Level. An engine that lists more is taken to know clocks and `go nodes` too. */
  get extended(): boolean {
    return this.options.some((name) => name !== "level");
  }

  [Symbol.dispose](): void {
    if (this.#killed) return;
    this.#killed = true;
    killChild(this.#child.pid);
    this.#input.abort().catch(() => {});
    children.note(this.#child.pid, false);
  }
}
