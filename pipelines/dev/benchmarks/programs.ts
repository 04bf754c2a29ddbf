// The programs that a benchmark times, and the checks of their answers. They are our own command, that of the latest
// release, and the native baseline.
import { join } from "node:path";
import { lineBatches } from "../../../analysis/decoding/lines.ts";
import { type ProgramOutput, runProgram, scratchFolder } from "../../system/children.ts";
import { Failure, messageOf } from "../../system/errors.ts";
import { commandAt, OWN_COMMAND, projectPath } from "../../system/project.ts";

export const RELEASE = "79b1c06";

interface Call {
  input?: string;
  /** They follow the words, each whole. */
  paths?: string[];
  emptyCache?: boolean;
}

export interface Timed extends ProgramOutput {
  /** Of the whole process. */
  seconds: number;
  // deno-lint-ignore no-explicit-any -- each command prints its own fields
  lines: Record<string, any>[];
}

async function time(
  command: string[],
  input: string,
  where: Pick<Deno.CommandOptions, "cwd" | "env"> = {},
): Promise<Timed> {
  const began = performance.now();
  const output = await runProgram(command, { input, ...where });
  const seconds = (performance.now() - began) / 1000;
  return { ...output, seconds, lines: output.stdout.match(/^\{.*/gm)?.map((line) => JSON.parse(line)) ?? [] };
}

/** Runs them in a temporary folder, which also holds their tablebases. */
export class Programs implements Disposable {
  readonly #folder = scratchFolder();
  #names = 0;
  #baseline?: string;
  #release?: string[];

  /** A path that does not exist yet. */
  freshPath(): string {
    return join(this.#folder.path, String(this.#names++));
  }

  async compileBaseline(): Promise<void> {
    const program = this.freshPath();
    await runProgram(["sh", projectPath("tests/baseline/build"), program]).catch((error) => {
      throw new Failure(`--baseline needs sh, a C compiler (cc) and a checkout of the project: ${messageOf(error)}`);
    });
    this.#baseline = program;
  }

  async checkOutRelease(): Promise<void> {
    const root = this.freshPath();
    try {
      await runProgram(["git", "clone", "--quiet", "--no-checkout", projectPath("."), root], { name: "git clone" });
      await runProgram(["git", "-C", root, "checkout", "--quiet", RELEASE], { name: "git checkout" });
    } catch (error) {
      throw new Failure(`--release needs git, and a clone whose history has ${RELEASE}: ${messageOf(error)}`);
    }
    this.#release = commandAt(root);
    // Fetching and compiling its modules is no part of any benchmark.
    await this.release("tablebase build --table 18", { emptyCache: true });
  }

  async #mangala(command: string[], cacheName: string, words: string, call: Call): Promise<Timed> {
    const { input = "", paths = [], emptyCache } = call;
    const cache = emptyCache ? this.freshPath() : join(this.#folder.path, cacheName);
    // Each call has a folder of its own, so that it cannot resume an earlier one's work.
    const cwd = this.freshPath();
    for (const folder of [cache, cwd]) Deno.mkdirSync(folder, { recursive: true });
    const timed = await time([...command, ...words.split(" "), ...paths, "--json"], input, {
      cwd,
      env: { MANGALA_CACHE: cache },
    });
    if (emptyCache) Deno.removeSync(cache, { recursive: true });
    return timed;
  }

  /** `words` are split at spaces. */
  ours(words: string, call: Call = {}): Promise<Timed> {
    return this.#mangala(OWN_COMMAND, "cache", words, call);
  }

  #spawn(words: string, streams: Pick<Deno.CommandOptions, "stdin" | "stdout" | "stderr">): Deno.ChildProcess {
    const [program, ...args] = [...OWN_COMMAND, ...words.split(" ")];
    const env = { MANGALA_CACHE: join(this.#folder.path, "cache") };
    return new Deno.Command(program, { args, env, ...streams }).spawn();
  }

  /** Starts a command of ours that runs until it is disposed. */
  background(words: string): AsyncDisposable {
    return this.#spawn(words, { stdout: "null", stderr: "null" });
  }

  /** Starts a command of ours that answers each line of its input with a line of JSON. */
  dialogue(words: string): AsyncDisposable & { ask(line: string): Promise<Timed["lines"][number]> } {
    const child = this.#spawn(`${words} --json`, { stdin: "piped", stdout: "piped" });
    const input = child.stdin.getWriter();
    const answers = lineBatches(child.stdout.pipeThrough(new TextDecoderStream()));
    async function ask(line: string): Promise<Timed["lines"][number]> {
      await input.write(new TextEncoder().encode(`${line}\n`));
      return JSON.parse((await answers.next()).value.lines[0]);
    }
    return { ask, [Symbol.asyncDispose]: () => input.close().then(() => child.status).then(() => {}) };
  }

  /** Undefined unless the release has been checked out. */
  release(words: string, call: Call = {}): Promise<Timed> | undefined {
    return this.#release && this.#mangala(this.#release, "release-cache", words, call);
  }

  /** Undefined unless the baseline has been compiled. */
  baseline(words: string, { input = "", emptyCache = false } = {}): Promise<Timed> | undefined {
    const files = ["-n", projectPath("tests/baseline/mangala.net"), ...emptyCache ? [] : ["-c", this.#folder.path]];
    return this.#baseline ? time([this.#baseline, ...files, ...words.split(" ")], input) : undefined;
  }

  [Symbol.dispose](): void {
    this.#folder[Symbol.dispose]();
  }
}

export interface Measurement {
  /** What was done, and what came of it. */
  text: string;
  seconds?: number;
  baselineSeconds?: number;
  releaseSeconds?: number;
}

export type Benchmarks = Record<string, (programs: Programs) => Promise<Measurement>>;

export const sumOf = ({ lines }: Timed, field: string): number => lines.reduce((sum, line) => sum + line[field], 0);

export function expectSame(what: string, found: unknown, expected: unknown): void {
  const [a, b] = [found, expected].map((value) => JSON.stringify(value));
  if (a !== b) throw new Failure(`wrong answer for ${what}: ${a}, not ${b}`);
}

/** Fails unless each position's proven bounds overlap the release's, and so unless exact values are equal. */
export function expectAgreement(ours: Timed, release: Timed | undefined): void {
  if (!release) return;
  expectSame("the number of positions, beside the release's", ours.lines.length, release.lines.length);
  ours.lines.forEach(({ position, low, high }, i) => {
    const theirs = release.lines[i];
    if (low <= theirs.high && theirs.low <= high) return;
    const [now, before] = [{ low, high }, theirs].map(({ low, high }) => low === high ? low : `${low} to ${high}`);
    throw new Failure(`the value of ${position} differs: ${now}, but the release proves ${before}`);
  });
}
