// A run's cache of results, each under the hash of its job's question. Every other file in the run's folder is made
// from the journal, so a run can always resume.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { plural } from "../../analysis/figures.ts";
import { JOURNAL_NAME } from "../../analysis/records/run_files.ts";
import { InputError } from "../../engine/errors.ts";
import { today } from "../../engine/notation/dates.ts";
import { attempt, statOrNull } from "../system/errors.ts";
import { removeDrafts, writeAll } from "../system/files/atomic.ts";
import { completeLines, readAt } from "../system/files/lines.ts";
import { shortHash } from "../system/hashes.ts";
import { warn } from "../system/terminal/output.ts";
import { Pacer } from "../system/waiting.ts";
import {
  formatJournalLine,
  headerIn,
  JOURNAL_FORMAT,
  JOURNAL_VERSION,
  type JournalHeader,
  keyIn,
  keyOf,
  keyOfPlace,
  parseJournalLine,
  resultIn,
  type RunIdentity,
} from "./journal_lines.ts";

interface Place {
  start: number;
  end: number;
}

const HEADER_START = `{"format":"${JOURNAL_FORMAT}"`;

/** The header of the run in a folder, if it holds one that can be read. `isEmpty` says that no line follows it. */
export function headerOfRun(folder: string): (JournalHeader & { isEmpty: boolean }) | undefined {
  if (!statOrNull(join(folder, JOURNAL_NAME))?.isFile) return undefined;
  using file = attempt("read", folder, () => Deno.openSync(join(folder, JOURNAL_NAME)));
  const [first, second] = completeLines(file);
  const header = headerIn(parseJournalLine(first?.text));
  return header && { ...header, isEmpty: second === undefined };
}

/**
 * Gives undefined if another process has the lock. The lock has a file of its own, since on Windows nobody else can
 * read a file that is locked.
 */
function lockFolder(folder: string): Disposable | undefined {
  const path = join(folder, ".mangala.lock");
  using untilLocked = new DisposableStack();
  const file = untilLocked.use(attempt("write to", folder, () => {
    Deno.mkdirSync(folder, { recursive: true });
    return Deno.openSync(path, { write: true, create: true });
  }));
  // The previous holder may have removed the file since we opened it.
  if (!attempt("lock", path, () => file.tryLockSync(true)) || file.statSync().ino !== statOrNull(path)?.ino) return;
  untilLocked.defer(() => rmSync(path, { force: true }));
  return untilLocked.move();
}

/** A journal holds its folder's lock until it is disposed, or the process dies. Reading it changes no stored line. */
export class Journal implements Disposable {
  header: JournalHeader;
  /** Why no result may be added, in words that follow "since". It is undefined if the run may grow. */
  readOnly?: string;
  readonly #path: string;
  readonly #file: Deno.FsFile;
  readonly #held: DisposableStack;
  /** Where the stored lines lie in the file, by their key. */
  readonly #lines = new Map<string, Place[]>();
  /** Where the last complete line ends. It is undefined until the journal is loaded. */
  #end?: number;
  #results = 0;
  #hasRefused = false;

  /** An empty journal is begun as the run of `identity`. Call `load` next. */
  constructor(readonly folder: string, identity: RunIdentity) {
    this.#path = join(folder, JOURNAL_NAME);
    using untilOpen = new DisposableStack();
    if (!untilOpen.use(lockFolder(folder))) throw new InputError(`another run is using ${folder} right now`);
    const access = { read: true, write: true, create: true };
    this.#file = untilOpen.use(attempt("write to", folder, () => Deno.openSync(this.#path, access)));
    const text = completeLines(this.#file).next().value?.text;
    const isEmptyOrTorn = text === undefined && HEADER_START.startsWith(readAt(this.#file, 0, HEADER_START.length));
    this.header = isEmptyOrTorn ? this.begin(identity) : this.#readHeader(text);
    attempt("write to", folder, () => removeDrafts(folder));
    this.#held = untilOpen.move();
  }

  /** Empties the journal, and makes it the run of `identity`. */
  begin(identity: RunIdentity): JournalHeader {
    const id = shortHash(JSON.stringify(identity));
    const header = { version: JOURNAL_VERSION, id, date: today(), ...identity };
    this.#file.truncateSync(0);
    this.#append({ format: JOURNAL_FORMAT, ...header }, id);
    this.header = header;
    return header;
  }

  #readHeader(text?: string): JournalHeader {
    const line = parseJournalLine(text);
    const header = headerIn(line);
    if (header) return header;
    const isOurs = line?.format === JOURNAL_FORMAT && line.version <= JOURNAL_VERSION;
    const problem = isOurs
      ? "has a header that is damaged or was edited"
      : "is not a journal that this version can read";
    throw new InputError(`${this.#path} ${problem}: choose another --out`);
  }

  /** Checks every line, and notes where it lies. After an abort, the rest is unread, and nothing may be recorded. */
  async load(signal?: AbortSignal): Promise<void> {
    const pacer = new Pacer();
    const damaged: number[] = [];
    let number = 0;
    let start = this.#file.seekSync(0, Deno.SeekMode.Start);
    for (const { text, end } of completeLines(this.#file)) {
      number++;
      const line = parseJournalLine(text);
      const key = keyIn(line, this.header);
      if (key !== undefined) {
        this.#lines.getOrInsert(key, []).push({ start, end });
        this.#results++;
      } else if (text.trim() !== "" && !headerIn(line)) damaged.push(number);
      start = end;
      if (pacer.isDue) await pacer.pause();
      if (signal?.aborted) return;
    }
    this.#end = start;
    if (this.#file.statSync().size > start) warn(`the last line of ${this.#path} was cut short, and is ignored`);
    if (damaged.length > 0) {
      warn(`ignored ${plural(damaged.length, "damaged or edited line")} of ${this.#path}, from line ${damaged[0]}`);
    }
  }

  /** Whether `results` is at least the number that the journal held when it was loaded. */
  isCoveredBy(results: number): boolean {
    return this.#end !== undefined && results >= this.#results;
  }

  /** The path of one of the run's files. */
  path(name: string): string {
    return join(this.folder, name);
  }

  has(question: unknown): boolean {
    return this.#lines.has(keyOf(question));
  }

  #resultAt({ start, end }: Place): unknown {
    return resultIn(parseJournalLine(readAt(this.#file, start, end - start)), this.header);
  }

  find(question: unknown): unknown {
    const place = this.#lines.get(keyOf(question))?.at(-1);
    return place && this.#resultAt(place);
  }

  /** For a question that many jobs share, as the steps of one proof do. */
  *findAll(question: unknown): Generator<unknown, void> {
    for (const place of this.#lines.get(keyOf(question)) ?? []) yield this.#resultAt(place);
  }

  /** Version 1 knew an archive's games only by place. Given their questions in order, its lines can be found too. */
  nameOldLines(questions: Iterable<unknown>): void {
    let place = 0;
    for (const question of questions) {
      const lines = this.#lines.get(keyOfPlace(place));
      if (lines) this.#lines.getOrInsert(keyOf(question), lines);
      place++;
    }
  }

  record(question: unknown, result: unknown): void {
    // A write that failed, in this process or an earlier one, leaves part of a line.
    if (this.#file.statSync().size > this.#end!) this.#file.truncateSync(this.#end);
    this.#end = this.#append({ key: keyOf(question), result });
  }

  /** Writes a line with its checksum, and returns where it ends. */
  #append(fields: object, id = this.header.id): number {
    return attempt("write", this.#path, () => {
      this.#file.seekSync(0, Deno.SeekMode.End);
      writeAll(this.#file, formatJournalLine(id, fields));
      return this.#file.seekSync(0, Deno.SeekMode.Current);
    });
  }

  /** The error for results that a read-only journal lacks. `remedy` is a sentence on how to see those that it has. */
  refusal(remedy = "It is left as it is"): InputError {
    this.#hasRefused = true;
    return new InputError(
      `${this.folder} is read-only, since ${this.readOnly}, and lacks some of these results. ` +
        `${remedy}. For new results, choose another --out`,
    );
  }

  /** The same, for a run that has so many games, as `--games` counts them. */
  refusalAfter(games?: number): InputError {
    return this.refusal(games ? `It is left as it is, and --games ${games} shows it` : undefined);
  }

  [Symbol.dispose](): void {
    if (this.readOnly && !this.#hasRefused) {
      warn(`these are stored results: ${this.folder} is read-only, since ${this.readOnly}`);
    }
    this.#held.dispose();
  }
}
