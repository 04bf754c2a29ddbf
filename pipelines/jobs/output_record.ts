// The checksums of the files that a run writes anew at each call, and the games or puzzles that they cover. An earlier
// file must be kept, unless it is unedited and the new ones cover all its items.
import * as v from "valibot";
import { plural } from "../../analysis/figures.ts";
import { parseStored } from "../../analysis/stored_json.ts";
import { writeAtomically } from "../system/files/atomic.ts";
import { readOwnOutput } from "../system/files/stored.ts";
import { shortHash } from "../system/hashes.ts";

const FORMAT = "mangala-outputs";
const RECORD = v.object({ version: v.literal(1), files: v.record(v.string(), v.string()), items: v.array(v.string()) });

export class OutputRecord {
  readonly #items: Set<string>;
  /** The checksum of each file that covers nothing but `items`. */
  readonly #files: Record<string, string>;
  /** Why any other file must be kept. */
  readonly #why: string;

  /** `items` are what the new files will cover, each as JSON, and `noun` is what one is called. */
  constructor(private readonly path: string, items: Iterable<unknown>, noun: string) {
    const earlier = readOwnOutput(path, (text) => parseStored(FORMAT, RECORD, text));
    this.#items = new Set(Iterator.from(items).map((item) => shortHash(JSON.stringify(item))));
    const lost = new Set(earlier?.items).difference(this.#items).size;
    this.#files = earlier && lost === 0 ? earlier.files : {};
    this.#why = lost > 0 ? `the new one lacks or changes ${plural(lost, noun)} of it` : "it may have been edited";
  }

  /** For an earlier file with this checksum. It is undefined if nothing would be lost. */
  reasonToKeep(name: string, checksum: string): string | undefined {
    return this.#files[name] === checksum ? undefined : this.#why;
  }

  add(name: string, checksum: string): void {
    this.#files[name] = checksum;
  }

  save(): void {
    writeAtomically(
      this.path,
      JSON.stringify({ format: FORMAT, version: 1, files: this.#files, items: [...this.#items] }),
    );
  }
}
