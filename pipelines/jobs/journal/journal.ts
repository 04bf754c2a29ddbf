// A run folder's record of finished jobs. Every result file is derived from it, so a run can always resume.
//
// The first line is a header, which says what run this is. Each later line is one job's result, in the order that they
// finished, or a newer header. A line's checksum covers the run's id, so it counts in no other run.
import { join } from "node:path";
import { JOURNAL_NAME } from "../../../analysis/records/run_files.ts";
import { InputError } from "../../../engine/errors.ts";
import { removeDrafts, writeAll } from "../../system/files/atomic.ts";
import { attempt, statOrNull } from "../../system/files/errors.ts";
import { lockFolder } from "../../system/files/folder_lock.ts";
import { completeLines, readAt } from "../../system/files/lines.ts";
import { shortHash } from "../../system/hashes.ts";
import { plural } from "../../system/terminal/format.ts";
import { warn } from "../../system/terminal/output.ts";
import { Pacer } from "../pacer.ts";
import { redactIdentity, type RunIdentity } from "./identity.ts";
import { type HeaderV1, identityOfV1, isWholeV1 } from "./version_1.ts";

const FORMAT = "mangala-journal", VERSION = 2;
const HEADER_START = `{"format":"${FORMAT}"`;

export interface Header {
  version: number;
  id: string;
  /** The day on which the run began, as YYYY-MM-DD. */
  date: string;
  identity: RunIdentity;
}

export interface Entry {
  job: number;
  /** A hash of what the job asked. Lines of version 1 have none, and no checksum either. */
  key?: string;
  result: unknown;
}

type Line = Record<string, unknown>;

function parse(text = ""): Line | undefined {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    return undefined;
  }
}

const checksumOf = (id: unknown, { sum: _, ...fields }: Line): string => shortHash(`${id} ${JSON.stringify(fields)}`);

function headerIn(line?: Line): Header | undefined {
  if (line?.format !== FORMAT) return undefined;
  const header = line as unknown as Header, old = line as unknown as HeaderV1;
  if (line.version === VERSION && line.sum === checksumOf(line.id, line)) {
    return { ...header, identity: redactIdentity(header.identity) };
  }
  if (line.version === 1 && isWholeV1(old)) return { ...old, identity: redactIdentity(identityOfV1(old)) };
}

function firstLineOf(folder: string): Line | undefined {
  if (!statOrNull(join(folder, JOURNAL_NAME))?.isFile) return undefined;
  using file = attempt("read", folder, () => Deno.openSync(join(folder, JOURNAL_NAME)));
  return parse(completeLines(file).next().value?.text);
}

/** The first header of the run in a folder, if it holds one that can be read. */
export const headerOfRun = (folder: string): Header | undefined => headerIn(firstLineOf(folder));

/** Which command's folder it is, even where the header was edited or is of a later version. */
export const commandOfRun = (folder: string): string | undefined =>
  (firstLineOf(folder) as Partial<Header> | undefined)?.identity?.command;

/** Holds the folder's lock until it is disposed, or the process dies. Opening and loading change no stored line. */
export class Journal implements Disposable {
  readonly path: string;
  header: Header;
  readonly #file: Deno.FsFile;
  readonly #held: DisposableStack;
  /** Where each job's line lies in the file, by the job's number. */
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];
  readonly #numbersByKey = new Map<string, number>();
  #size = 0;
  #completeBytes = 0;
  #appending = false;

  /** An empty journal is begun as the run of `identity`. Call `load` next. */
  constructor(folder: string, identity: RunIdentity) {
    this.path = join(folder, JOURNAL_NAME);
    const inUse = new InputError(`another run is using ${folder} right now`);
    using untilOpen = new DisposableStack();
    if (!untilOpen.use(lockFolder(folder))) throw inUse;
    const access = { read: true, write: true, create: true };
    this.#file = untilOpen.use(attempt("write to", folder, () => Deno.openSync(this.path, access)));
    // The first release locks the journal itself. On Windows even a shared lock would keep us from writing.
    if (Deno.build.os !== "windows" && !this.#file.tryLockSync(false)) throw inUse;
    this.header = this.#begin(identity);
    attempt("write to", folder, () => removeDrafts(folder));
    this.#held = untilOpen.move();
  }

  #begin(identity: RunIdentity): Header {
    const text = completeLines(this.#file).next().value?.text;
    if (text === undefined && this.#holdsTornHeader()) {
      const id = shortHash(JSON.stringify(identity));
      return this.#writeHeader({ version: VERSION, id, date: Temporal.Now.plainDateISO().toString(), identity });
    }
    const line = parse(text), header = headerIn(line);
    if (header) return header;
    const isOurs = line?.format === FORMAT && Number(line.version) <= VERSION;
    const problem = isOurs
      ? "has a header that is damaged or was edited"
      : "is not a journal that this version can read";
    throw new InputError(`${this.path} ${problem}: choose another --out`);
  }

  #holdsTornHeader(): boolean {
    return HEADER_START.startsWith(readAt(this.#file, 0, HEADER_START.length));
  }

  /** Checks every line, and notes where it lies. An abort leaves the rest unread, and then nothing may be recorded. */
  async load(signal?: AbortSignal): Promise<void> {
    const { id, version } = this.header;
    const pacer = new Pacer();
    const damaged: number[] = [];
    let number = 0;
    this.#completeBytes = this.#file.seekSync(0, Deno.SeekMode.Start);
    for (const { text, end } of completeLines(this.#file)) {
      const line = parse(text);
      const header = headerIn(line);
      const isWhole = line && ((version === 1 && !("key" in line)) || line.sum === checksumOf(id, line));
      number++;
      if (header?.id === id) this.header = header;
      else if (isWhole && Number.isInteger(line.job) && "result" in line) this.#place(line as unknown as Entry, end);
      else if (text.trim() !== "") damaged.push(number);
      this.#completeBytes = end;
      if (pacer.isDue) await pacer.pause();
      if (signal?.aborted) return;
    }
    if (damaged.length > 0) {
      warn(`ignored ${plural(damaged.length, "damaged or edited line")} of ${this.path}, from line ${damaged[0]}`);
    }
  }

  #place({ job, key }: Entry, end: number): void {
    if (key !== undefined) this.#numbersByKey.set(key, job);
    if (!this.#has(job)) this.#size++;
    this.#starts[job] = this.#completeBytes;
    this.#ends[job] = end;
  }

  /** How many jobs it held when it was loaded. */
  get size(): number {
    return this.#size;
  }

  /** The number of the first job that it does not hold. */
  get firstMissing(): number {
    let job = 0;
    while (this.#has(job)) job++;
    return job;
  }

  /** For how many different questions it held a result with a key. */
  get keys(): number {
    return this.#numbersByKey.size;
  }

  /** A number above those of all the jobs that it held when it was loaded. */
  get firstUnused(): number {
    return this.#starts.length;
  }

  #has(job: number): boolean {
    return this.#starts[job] !== undefined;
  }

  /** What was stored for a job when the journal was loaded. */
  read(job: number): Entry | undefined {
    if (!this.#has(job)) return undefined;
    return JSON.parse(readAt(this.#file, this.#starts[job], this.#ends[job] - this.#starts[job]));
  }

  /** The same, for the job with this key, whatever its number. */
  find(key: string): Entry | undefined {
    const entry = this.#numbersByKey.has(key) ? this.read(this.#numbersByKey.get(key)!) : undefined;
    return entry?.key === key ? entry : undefined;
  }

  *results(): Generator<unknown, void> {
    for (const job of Object.keys(this.#starts)) yield this.read(Number(job))!.result;
  }

  record(entry: Required<Entry>): void {
    this.#append(this.header.id, { ...entry });
  }

  /** From here on, results come from this identity. The stored ones must hold under it too. */
  adopt(identity: RunIdentity): void {
    const { id, date } = this.header;
    this.header = this.#writeHeader({ version: VERSION, id, date, identity });
  }

  #writeHeader(header: Header): Header {
    this.#append(header.id, { format: FORMAT, ...header });
    return header;
  }

  #append(id: string, line: Line): void {
    attempt("write", this.path, () => {
      if (!this.#appending && this.#file.statSync().size > this.#completeBytes) {
        warn(`the last line of ${this.path} was cut short, and is dropped`);
        this.#file.truncateSync(this.#completeBytes);
      }
      this.#appending = true;
      this.#file.seekSync(0, Deno.SeekMode.End);
      writeAll(this.#file, `${JSON.stringify({ ...line, sum: checksumOf(id, line) })}\n`);
    });
  }

  [Symbol.dispose](): void {
    this.#held.dispose();
  }
}
