// The files of a run that are written anew at each call, such as a review's report, with a backup where one is due.
import { basename, join } from "node:path";
import { commitWithBackup, moveToBackup } from "../system/backups.ts";
import { AtomicFile } from "../system/files/atomic.ts";
import { sha256OfFile } from "../system/hashes.ts";
import { OutputRecord } from "./output_record.ts";

export class RunOutputs {
  readonly #record: OutputRecord;

  /** `items` and `noun` are as for an `OutputRecord`. */
  constructor(readonly folder: string, items: Iterable<unknown>, noun: string) {
    this.#record = new OutputRecord(join(folder, ".mangala-outputs.json"), items, noun);
  }

  commit(file: AtomicFile): void {
    const name = basename(file.path), record = this.#record;
    commitWithBackup(file, (earlier) => record.reasonToKeep(name, sha256OfFile(earlier)));
    record.add(name, sha256OfFile(file.path));
    record.save();
  }

  write(name: string, contents: Uint8Array | string): void {
    using file = new AtomicFile(join(this.folder, name));
    file.write(contents);
    this.commit(file);
  }

  /** For an earlier file that no new one replaces, and that would pass for part of the new output. */
  setAside(name: string): void {
    moveToBackup(join(this.folder, name), "the new output has no such part");
  }
}
