// A run folder's record of finished jobs. Every result file is derived from it, so a run can always resume.
//
// The first line says which run this is. Each later line is one job's number and result, in the order they finished.
import { join } from "node:path";
import { InputError } from "../../engine/errors.ts";
import { removeDrafts, writeAll } from "../files/atomic.ts";
import { sha256 } from "../files/data.ts";
import { attempt, statOrNull } from "../files/errors.ts";
import { completeLines } from "../files/lines.ts";
import { warn } from "../terminal/output.ts";

const JOURNAL_NAME = "journal.jsonl";
const FORMAT = "mangala-journal", VERSION = 1;

/** All that decides a run's results: its command, settings, inputs, kernel, net and book. */
export type RunIdentity = { command: string } & Record<string, unknown>;

export const runId = (identity: RunIdentity): string => sha256(JSON.stringify(identity)).slice(0, 16);

function parse(text: string | undefined): Record<string, unknown> | undefined {
  try {
    return JSON.parse(text ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

/** The command whose run a folder holds, if it holds one. */
export function commandOfRun(folder: string): string | undefined {
  if (!statOrNull(join(folder, JOURNAL_NAME))?.isFile) return undefined;
  using file = attempt("read", folder, () => Deno.openSync(join(folder, JOURNAL_NAME)));
  return (parse(completeLines(file).next().value?.text)?.identity as RunIdentity | undefined)?.command;
}

function difference(stored: RunIdentity, wanted: RunIdentity): string {
  const show = (identity: RunIdentity, key: string): string => JSON.stringify(identity[key]) ?? "not set";
  const key = Object.keys({ ...wanted, ...stored }).find((key) => show(stored, key) !== show(wanted, key));
  if (key === undefined || key === "inputs") return "its input files have changed";
  if (key === "engines") return "an external engine or its options have changed";
  if (["kernel", "net", "book"].includes(key)) return `it was made with another ${key}`;
  return `its ${key} is ${show(stored, key)}, not ${show(wanted, key)}`;
}

/** Holds the folder's lock until it is disposed, or the process dies. */
export class Journal implements Disposable {
  readonly path: string;
  /** The day on which the run began, as YYYY-MM-DD. */
  readonly date: string;
  readonly #file: Deno.FsFile;
  readonly #lines: ReturnType<typeof completeLines>;
  readonly #readAhead = new Map<number, unknown>();
  #linesRead = 0;
  #completeBytes = 0;
  #atEnd = false;

  /** `outputs` are the files that the run will write. They are never written over unless they are its own. */
  constructor(readonly folder: string, identity: RunIdentity, outputs: string[]) {
    this.path = join(folder, JOURNAL_NAME);
    const foreign = !statOrNull(this.path)?.size && outputs.find((name) => statOrNull(join(folder, name)));
    if (foreign) throw new InputError(`${folder} already holds ${foreign}, from something else: choose another --out`);
    this.#file = attempt("write to", folder, () => {
      Deno.mkdirSync(folder, { recursive: true });
      return Deno.openSync(this.path, { read: true, write: true, create: true });
    });
    this.#lines = completeLines(this.#file);
    try {
      if (!this.#file.tryLockSync(true)) throw new InputError(`another run is using ${folder} right now`);
      this.date = this.#begin(identity);
      attempt("write to", folder, () => removeDrafts(folder));
    } catch (error) {
      this.#file.close();
      throw error;
    }
  }

  #begin(identity: RunIdentity): string {
    const text = this.#nextLine(), header = parse(text);
    if (text === undefined) {
      const date = Temporal.Now.plainDateISO().toString();
      this.#append({ format: FORMAT, version: VERSION, id: runId(identity), date, identity });
      return date;
    }
    if (header?.format !== FORMAT || header.version !== VERSION) {
      throw new InputError(`${this.path} is not a journal that this version can read: choose another --out`);
    }
    if (header.id !== runId(identity)) {
      const why = difference(header.identity as RunIdentity, identity);
      throw new InputError(`${this.folder} holds a different run (${why}): choose another --out, or remove it`);
    }
    return String(header.date);
  }

  #nextLine(): string | undefined {
    const line = this.#lines.next().value;
    if (line) {
      this.#linesRead++;
      this.#completeBytes = line.end;
      return line.text;
    }
    if (this.#file.statSync().size > this.#completeBytes) {
      warn(`the last line of ${this.path} was cut short, so that job will be done again`);
      this.#file.truncateSync(this.#completeBytes);
    }
    this.#file.seekSync(this.#completeBytes, Deno.SeekMode.Start);
    this.#atEnd = true;
  }

  /** A job's stored result, or undefined. Ask in job order, and once for each. */
  take(job: number): unknown {
    while (!this.#readAhead.has(job) && !this.#atEnd) {
      const text = this.#nextLine(), entry = parse(text);
      if (typeof entry?.job === "number" && "result" in entry) this.#readAhead.set(entry.job, entry.result);
      else if (text !== undefined) warn(`line ${this.#linesRead} of ${this.path} is damaged, and is ignored`);
    }
    const result = this.#readAhead.get(job);
    this.#readAhead.delete(job);
    return result;
  }

  /** Only for a job that `take` did not find, since by then the whole journal has been read. */
  record(job: number, result: unknown): void {
    this.#append({ job, result });
  }

  #append(entry: unknown): void {
    attempt("write", this.path, () => writeAll(this.#file, `${JSON.stringify(entry)}\n`));
  }

  [Symbol.dispose](): void {
    this.#file.close();
  }
}
