// The two programs that a benchmark times: our own command, and the native baseline.
import { join } from "node:path";
import { Failure, messageOf } from "../../system/failure.ts";
import { OWN_COMMAND, projectPath } from "../../system/project.ts";
import { type ProgramOutput, runProgram, scratchFolder } from "../../system/run_program.ts";

export interface Timed extends ProgramOutput {
  /** Of the whole process. */
  seconds: number;
  // deno-lint-ignore no-explicit-any -- each command prints its own fields
  lines: Record<string, any>[];
}

async function time(command: string[], input: string, env: Record<string, string> = {}): Promise<Timed> {
  const began = performance.now();
  const output = await runProgram(command, { input, env });
  const seconds = (performance.now() - began) / 1000;
  return { ...output, seconds, lines: output.stdout.match(/^\{.*/gm)?.map((line) => JSON.parse(line)) ?? [] };
}

/** Runs both in a temporary folder, which also holds their tablebases. */
export class Programs implements Disposable {
  readonly #folder = scratchFolder();
  #names = 0;
  #baseline?: string;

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

  /** `words` are split at spaces, and `paths` follow them whole. */
  async ours(words: string, { input = "", paths = [] as string[], emptyCache = false } = {}): Promise<Timed> {
    const cache = emptyCache ? this.freshPath() : join(this.#folder.path, "cache");
    const timed = await time([...OWN_COMMAND, ...words.split(" "), ...paths, "--json"], input, {
      MANGALA_CACHE: cache,
    });
    if (emptyCache) Deno.removeSync(cache, { recursive: true });
    return timed;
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
