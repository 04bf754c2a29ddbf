// `data/manifest.json` lists every file in `data/`, with the commands that make it and its checksum.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { listFormat } from "../../../analysis/stored_json.ts";
import { total } from "../../../engine/numbers.ts";
import { runProgram, scratchFolder } from "../../system/children.ts";
import { statOrNull } from "../../system/errors.ts";
import { writeAtomically } from "../../system/files/atomic.ts";
import { readBytes, readStored } from "../../system/files/stored.ts";
import { sha256 } from "../../system/hashes.ts";
import { OWN_COMMAND, projectPath } from "../../system/project.ts";

const DATA_FILE = v.object({
  /** Within `data/`. */
  path: v.string(),
  about: v.optional(v.string()),
  /** Slow files take minutes, and are remade only on request. */
  slow: v.boolean(),
  /** Run in order in an empty folder, they leave the file at `result`. Each calls `mangala`, or a script of ours. */
  commands: v.array(v.string()),
  result: v.string(),
  sha256: v.optional(v.string()),
  /** The commit at which the commands made it, if it is kept as it was because stored results or the docs rest on it. */
  keptFrom: v.optional(v.string()),
  /** Other people cite figures that rest on it, so it is never made again, even on request. */
  frozen: v.optional(v.boolean()),
});

export type DataFile = v.InferInput<typeof DATA_FILE>;

const FORMAT = listFormat("mangala-data", { files: v.array(DATA_FILE) });
const NAME = "manifest.json";
const MOST_BYTES = 15e6;

export class DataFolder {
  readonly files: DataFile[];

  constructor(readonly root: string = projectPath("data")) {
    this.files = readStored(join(root, NAME), FORMAT.parse).files;
  }

  /** Runs a file's commands, and returns what they made. */
  async make({ commands, result }: DataFile): Promise<Uint8Array> {
    using folder = scratchFolder();
    const stderr = Deno.stderr.isTerminal() ? "inherit" : "piped";
    for (const name of commands) {
      const [program, ...args] = name.split(" ");
      const start = program === "mangala" ? OWN_COMMAND : OWN_COMMAND.with(-1, projectPath(program));
      await runProgram([...start, ...args], { name, cwd: folder.path, stderr });
    }
    return readBytes(join(folder.path, result));
  }

  save(file: DataFile, bytes: Uint8Array): void {
    writeAtomically(join(this.root, file.path), bytes);
    file.sha256 = sha256(bytes);
    delete file.keptFrom;
    writeAtomically(join(this.root, NAME), FORMAT.write({ files: this.files }));
  }

  /** What is wrong with the folder as it stands: files that are unlisted, missing or changed, or too much in all. */
  faults(): string[] {
    const { root, files } = this;
    const names = readdirSync(root, { recursive: true, encoding: "utf8" }).map((path) => path.replaceAll("\\", "/"));
    const present = names.filter((path) => path !== NAME && statOrNull(join(root, path))?.isFile);
    const unlisted = present.filter((path) => !files.some((file) => file.path === path));
    const faults = unlisted.map((path) => `${path} is not in the manifest`);
    for (const { path, sha256: expected } of files) {
      if (!present.includes(path)) faults.push(`${path} is missing`);
      else if (sha256(readBytes(join(root, path))) !== expected) faults.push(`${path} does not match its checksum`);
    }
    const bytes = total(present.map((path) => statOrNull(join(root, path))!.size));
    if (bytes > MOST_BYTES) faults.push(`the folder holds ${bytes} bytes, over the limit of ${MOST_BYTES}`);
    return faults;
  }
}
