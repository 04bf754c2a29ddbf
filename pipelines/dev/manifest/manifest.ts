// `data/manifest.json` lists every file in `data/`, with the commands that make it and its checksum.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { formatList, parseList } from "../../../engine/notation/stored_list.ts";
import { Failure } from "../../system/failure.ts";
import { writeAtomically } from "../../system/files/atomic.ts";
import { statOrNull } from "../../system/files/errors.ts";
import { readBytes, readStored } from "../../system/files/stored.ts";
import { sha256 } from "../../system/hashes.ts";
import { OWN_COMMAND, projectPath } from "../../system/project.ts";

export interface DataFile {
  /** Within `data/`. */
  path: string;
  about: string;
  /** Slow files take minutes, and are remade only on request. */
  slow: boolean;
  /** Run in order in an empty folder, they leave the file at `result`. */
  commands: string[];
  result: string;
  sha256: string;
}

const FORMAT = { format: "mangala-data", version: 1, list: "files" };
const NAME = "manifest.json";
const MOST_BYTES = 10e6;

export class DataFolder {
  readonly files: DataFile[];

  constructor(readonly root: string = projectPath("data")) {
    this.files = readStored(join(root, NAME), (text) => parseList<{ files: DataFile[] }>(FORMAT, text)).files;
  }

  /** Runs a file's commands, and returns what they made. */
  async make({ commands, result }: DataFile): Promise<Uint8Array> {
    const cwd = Deno.makeTempDirSync({ prefix: "mangala-data-" });
    try {
      for (const command of commands) {
        const args = [...OWN_COMMAND.slice(1), ...command.split(" ").slice(1)];
        const stderr = Deno.stderr.isTerminal() ? "inherit" : "piped";
        const output = await new Deno.Command(OWN_COMMAND[0], { args, cwd, stdout: "null", stderr }).output();
        if (!output.success) {
          throw new Failure(`${command} failed. ${stderr === "piped" ? new TextDecoder().decode(output.stderr) : ""}`);
        }
      }
      return readBytes(join(cwd, result));
    } finally {
      Deno.removeSync(cwd, { recursive: true });
    }
  }

  save(file: DataFile, bytes: Uint8Array): void {
    writeAtomically(join(this.root, file.path), bytes);
    file.sha256 = sha256(bytes);
    writeAtomically(join(this.root, NAME), formatList(FORMAT, { files: this.files }));
  }

  /** What is wrong with the folder as it stands: files that are unlisted, missing or changed, or too much in all. */
  faults(): string[] {
    const present = readdirSync(this.root, { recursive: true, encoding: "utf8" }).map((path) =>
      path.replaceAll("\\", "/")
    )
      .filter((path) => path !== NAME && statOrNull(join(this.root, path))?.isFile);
    const bytes = present.reduce((sum, path) => sum + statOrNull(join(this.root, path))!.size, 0);
    return [
      ...present.filter((path) => !this.files.some((file) => file.path === path)).map((path) =>
        `${path} is not in the manifest`
      ),
      ...this.files.flatMap(({ path, sha256: expected }) =>
        !present.includes(path)
          ? [`${path} is missing`]
          : sha256(readBytes(join(this.root, path))) !== expected
          ? [`${path} does not match its checksum`]
          : []
      ),
      ...bytes > MOST_BYTES ? [`the folder holds ${bytes} bytes, over the limit of ${MOST_BYTES}`] : [],
    ];
  }
}
