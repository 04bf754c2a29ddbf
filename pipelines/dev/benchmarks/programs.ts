// The two programs that a benchmark times: our own command, and the native baseline.
import { join } from "node:path";
import { Failure, messageOf } from "../../system/failure.ts";
import { OWN_COMMAND, projectPath } from "../../system/project.ts";

export interface Timed {
  /** Of the whole process. */
  seconds: number;
  stdout: string;
  stderr: string;
  // deno-lint-ignore no-explicit-any -- each command prints its own fields
  readonly lines: Record<string, any>[];
}

async function time(program: string, args: string[], input: string, env: Record<string, string> = {}): Promise<Timed> {
  const began = performance.now();
  const child = new Deno.Command(program, { args, env, stdin: "piped", stdout: "piped", stderr: "piped" }).spawn();
  const [output] = await Promise.all([child.output(), new Blob([input]).stream().pipeTo(child.stdin)]);
  const [stdout, stderr] = [output.stdout, output.stderr].map((bytes) => new TextDecoder().decode(bytes));
  if (!output.success) throw new Failure(`${[program, ...args].join(" ")} failed: ${stderr.trim()}`);
  return {
    seconds: (performance.now() - began) / 1000,
    stdout,
    stderr,
    get lines() {
      return stdout.trim().split("\n").map((line) => JSON.parse(line));
    },
  };
}

/** Runs both in a temporary folder, which also holds their tablebases. */
export class Programs implements Disposable {
  readonly #folder = Deno.makeTempDirSync({ prefix: "mangala-bench-" });
  #names = 0;
  #baseline?: string;

  /** A path that does not exist yet. */
  freshPath(): string {
    return join(this.#folder, String(this.#names++));
  }

  async compileBaseline(): Promise<void> {
    const program = join(this.#folder, "baseline");
    await time("sh", [projectPath("tests/baseline/build"), program], "").catch((error) => {
      throw new Failure(`--baseline needs sh, a C compiler (cc) and a checkout of the project: ${messageOf(error)}`);
    });
    this.#baseline = program;
  }

  /** `words` are split at spaces, and `paths` follow them whole. */
  async ours(words: string, { input = "", paths = [] as string[], emptyCache = false } = {}): Promise<Timed> {
    const cache = emptyCache ? this.freshPath() : join(this.#folder, "cache");
    const args = [...OWN_COMMAND.slice(1), ...words.split(" "), ...paths, "--json"];
    const timed = await time(OWN_COMMAND[0], args, input, { MANGALA_CACHE: cache });
    if (emptyCache) Deno.removeSync(cache, { recursive: true });
    return timed;
  }

  /** Undefined unless the baseline has been compiled. */
  baseline(words: string, { input = "", emptyCache = false } = {}): Promise<Timed> | undefined {
    const files = ["-n", projectPath("tests/baseline/mangala.net"), ...emptyCache ? [] : ["-c", this.#folder]];
    return this.#baseline ? time(this.#baseline, [...files, ...words.split(" ")], input) : undefined;
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.#folder, { recursive: true });
  }
}
