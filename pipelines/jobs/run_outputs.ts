// The files of a run that are written anew at each call, such as a review's report. A record in the folder has
// their checksums, and the games or puzzles that they cover. An earlier file is backed up, unless it is unedited and
// the new one covers all its items.
import { basename, join } from "node:path";
import * as v from "valibot";
import { parseStored } from "../../analysis/stored_json.ts";
import { commitWithBackup, moveToBackup } from "../system/backups.ts";
import { AtomicFile, writeAtomically } from "../system/files/atomic.ts";
import { readOwnOutput } from "../system/files/stored.ts";
import { sha256OfFile, shortHash } from "../system/hashes.ts";
import { plural } from "../system/terminal/format.ts";

const FORMAT = "mangala-outputs";
const RECORD_NAME = ".mangala-outputs.json";
const RECORD = v.object({ version: v.literal(1), files: v.record(v.string(), v.string()), items: v.array(v.string()) });

export class RunOutputs {
  readonly #items: Set<string>;
  /** The checksum of each file that covers nothing but `items`. */
  readonly #files: Record<string, string>;
  /** Why any other file must be kept. */
  readonly #why: string;

  /** `items` are what the new files will cover, each as JSON, and `noun` is what one is called. */
  constructor(readonly folder: string, items: Iterable<unknown>, noun: string) {
    const earlier = readOwnOutput(join(folder, RECORD_NAME), (text) => parseStored(FORMAT, RECORD, text));
    this.#items = new Set(Iterator.from(items).map((item) => shortHash(JSON.stringify(item))));
    const lost = new Set(earlier?.items).difference(this.#items).size;
    this.#files = earlier && lost === 0 ? earlier.files : {};
    this.#why = lost > 0 ? `the new one lacks or changes ${plural(lost, noun)} of it` : "it may have been edited";
  }

  commit(file: AtomicFile): void {
    const name = basename(file.path);
    commitWithBackup(file, (earlier) => this.#files[name] === sha256OfFile(earlier) ? undefined : this.#why);
    this.#files[name] = sha256OfFile(file.path);
    const record = { format: FORMAT, version: 1, files: this.#files, items: [...this.#items] };
    writeAtomically(join(this.folder, RECORD_NAME), JSON.stringify(record));
  }

  write(name: string, contents: string): void {
    using file = new AtomicFile(join(this.folder, name));
    file.write(contents);
    this.commit(file);
  }

  /** For an earlier file that no new one replaces, and that would pass for part of the new output. */
  setAside(name: string): void {
    moveToBackup(join(this.folder, name), "the new output has no such part");
  }
}
