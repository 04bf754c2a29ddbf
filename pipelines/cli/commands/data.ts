import { join } from "node:path";
import { Option } from "commander";
import { InputError, oneOf, quote } from "../../../engine/errors.ts";
import { Book } from "../../../engine/search/book.ts";
import { disprovenEntries, inconsistentEntries } from "../../dev/manifest/book_check.ts";
import { type DataFile, DataFolder } from "../../dev/manifest/manifest.ts";
import { Failure } from "../../system/failure.ts";
import { readStored } from "../../system/files/stored.ts";
import { sha256 } from "../../system/hashes.ts";
import { requireCheckout } from "../../system/project.ts";
import { count } from "../../system/terminal/format.ts";
import { print, printJson } from "../../system/terminal/output.ts";
import { type CommonFlags, defineCommand } from "../options.ts";

interface Flags extends CommonFlags {
  all?: boolean;
  check?: boolean;
  folder?: string;
}

const BOOK_SAMPLES = 25;

async function checkBook(path: string, seed: number): Promise<string> {
  const book = readStored(path, Book.parse);
  const { checked, wrong } = inconsistentEntries(book);
  wrong.push(...await disprovenEntries(book, BOOK_SAMPLES, seed));
  if (wrong.length > 0) throw new Failure(`${path} has wrong values, as at ${wrong[0]}`);
  return `${count(checked)} entries agree with their moves, and ${BOOK_SAMPLES} were proven again`;
}

/** Returns what became of the file, in words. */
async function process(folder: DataFolder, file: DataFile, remake: boolean, flags: Flags): Promise<string> {
  if (!remake && !flags.check) return "slow, so left as it is";
  if (!remake) {
    return file.path.endsWith(".book")
      ? await checkBook(join(folder.root, file.path), flags.seed)
      : "its checksum is right";
  }
  const bytes = await folder.make(file);
  const same = sha256(bytes) === file.sha256;
  if (flags.check && !same) {
    throw new Failure(`${file.path} has drifted from its command: run \`deno task data\` and commit it`);
  }
  if (!flags.check) folder.save(file, bytes);
  return same ? "made again, byte for byte" : "changed";
}

async function run(names: string[], flags: Flags): Promise<void> {
  if (!flags.check && !flags.folder) requireCheckout("data");
  const folder = new DataFolder(flags.folder);
  const paths = folder.files.map(({ path }) => path);
  const unknown = names.find((name) => !paths.includes(name));
  const faults = flags.check ? folder.faults() : [];
  if (unknown) throw new InputError(`the manifest has no ${quote(unknown)}: choose ${oneOf(paths)}`);
  if (faults.length > 0) throw new Failure(faults.join("; "));
  for (const file of folder.files.filter(({ path }) => names.length === 0 || names.includes(path))) {
    const status = await process(folder, file, !file.slow || flags.all || (names.length > 0 && !flags.check), flags);
    if (flags.json) printJson({ path: file.path, status });
    else print(`${file.path}: ${status}`);
  }
}

export const data = defineCommand("data", {
  summary: "Make the files in data/ again from their manifest, or check them",
  examples: ["--check", "fixtures.json"],
}, [
  new Option("--all", "the slow files too, which take about an hour"),
  new Option("--check", "change nothing, and fail if a file has drifted"),
  new Option("--folder <folder>", "a copy of data/ to work on instead"),
  "seed",
  "json",
]).argument("[file...]").action(run);
