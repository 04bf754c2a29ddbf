// Makes the files in `data/` again from their manifest, or checks them.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { signed } from "../../../analysis/figures.ts";
import { type Checked, checkOptions, type OptionsFor, SWITCH } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { positionOfKey } from "../../../engine/notation/position.ts";
import { Random, SEED } from "../../../engine/random.ts";
import type { Book } from "../../../engine/search/book.ts";
import type { Solution } from "../../../engine/search/solving.ts";
import { bestOf, type Value } from "../../../engine/search/value.ts";
import { oneOf, quote } from "../../../engine/text.ts";
import { OPENINGS_FORMAT } from "../../archives/position_list.ts";
import { sampleProof } from "../../batch/positions/proof_top.ts";
import { bookAt } from "../../host/engine_files.ts";
import { openEngine } from "../../host/open_engine.ts";
import { parseSuite } from "../../host/shipped_suite.ts";
import { Failure, PATH } from "../../system/errors.ts";
import { readStored } from "../../system/files/stored.ts";
import { sha256 } from "../../system/hashes.ts";
import { requireCheckout } from "../../system/project.ts";
import { count } from "../../system/terminal/format.ts";
import { type DataFile, DataFolder } from "./manifest.ts";

/** Proven positions whose moves are all in the book, but whose value is not the best of them. */
export function inconsistentEntries(book: Book): { checked: number; wrong: string[] } {
  let checked = 0;
  const wrong = [...book.entries()].filter(([key, { value, exact }]) => {
    const state = positionOfKey(key, book.rules);
    const moves = state.legal.map((pit) => book.lookUpMove(state, pit));
    if (!exact || !moves.every((move) => move?.exact)) return false;
    checked++;
    return bestOf(moves as Value[]).value !== value;
  });
  return { checked, wrong: wrong.map(([key]) => key) };
}

/** Proves a seeded sample again, and returns the keys whose values differ. */
async function disprovenEntries(book: Book, samples: number, seed: number): Promise<string[]> {
  using engine = await openEngine({ rules: book.rules, book: false });
  const sample = new Random(seed).shuffled([...book.entries()].filter(([, { exact }]) => exact)).slice(0, samples);
  const wrong = sample.filter(([key, { value }]) => engine.solve(positionOfKey(key, book.rules)).value !== value);
  return wrong.map(([key]) => key);
}

export const REMAKE_OPTIONS = { all: SWITCH, check: SWITCH, folder: PATH, seed: SEED };

const BOOK_SAMPLES = 50;

async function checkBook(path: string, seed: number): Promise<string> {
  const book = bookAt(path);
  const { checked, wrong } = inconsistentEntries(book);
  wrong.push(...await disprovenEntries(book, BOOK_SAMPLES, seed));
  if (wrong.length > 0) throw new Failure(`${path} has wrong values, as at ${wrong[0]}`);
  return `${count(checked)} entries agree with their moves, and ${BOOK_SAMPLES} were proven again`;
}

const POSITION_SAMPLES = 50;

/** A position with what is claimed of it: its value, or those of its moves. */
type Claim = { position: string } & Partial<Pick<Solution, "value" | "moves">>;

/** Proves a seeded sample again, with no book. */
async function checkClaims(path: string, claims: Claim[], seed: number): Promise<string> {
  using engine = await openEngine({ book: false });
  const sample = new Random(seed).shuffled(claims).slice(0, POSITION_SAMPLES);
  for (const { position, value, moves } of sample) {
    const found = engine.solve(position, { moves: moves !== undefined });
    const holds = moves ? isDeepStrictEqual(found.moves, moves) : found.value === value;
    if (!holds) throw new Failure(`${path} has wrong values, as at ${position}`);
  }
  return `${sample.length} of its ${count(claims.length)} positions were proven again`;
}

function claimsIn(path: string): Claim[] | undefined {
  if (path.endsWith(".jsonl")) {
    return readStored(path, parseSuite);
  }
  if (!path.endsWith("-sharp.json")) return undefined;
  return readStored(path, OPENINGS_FORMAT.parse).openings.map(({ moves, value }) => ({ position: moves, value }));
}

const PROOF_SAMPLES = 20;

async function checkProof(path: string, seed: number): Promise<string> {
  const { value, claims, sampled } = await sampleProof(path, { leaves: PROOF_SAMPLES, seed });
  return `${signed(value)} follows from its ${count(claims)} claims, and ${sampled} leaves were proven again`;
}

/** Returns what became of the file, in words. */
async function attendTo(
  folder: DataFolder,
  file: DataFile,
  remake: boolean,
  { check, seed }: Checked<typeof REMAKE_OPTIONS>,
): Promise<string> {
  if (!remake && !check) return file.keptFrom ? `kept as ${file.keptFrom} made it` : "slow, so left as it is";
  const path = join(folder.root, file.path);
  // Threads find a different proof each time, so one that was made again could not be compared.
  if (check && path.endsWith(".proof")) return await checkProof(path, seed);
  if (!remake && path.endsWith(".book")) return await checkBook(path, seed);
  if (!remake) {
    const claims = claimsIn(path);
    return claims ? await checkClaims(path, claims, seed) : "its checksum is right";
  }
  const bytes = await folder.make(file);
  const same = sha256(bytes) === file.sha256;
  if (check && !same) {
    throw new Failure(`${file.path} has drifted from its command: run \`deno task data\` and commit it`);
  }
  if (!check) folder.save(file, bytes);
  return same ? "made again, byte for byte" : "changed";
}

/** With no names, it takes every file. */
export async function* remakeData(
  names: string[],
  options: OptionsFor<typeof REMAKE_OPTIONS>,
): AsyncGenerator<{ path: string; status: string }> {
  const settings = checkOptions("remakeData", REMAKE_OPTIONS, options);
  const { all, check } = settings;
  if (!check && !settings.folder) requireCheckout("data");
  const folder = new DataFolder(settings.folder);
  const paths = folder.files.map(({ path }) => path);
  const unknown = names.find((name) => !paths.includes(name));
  const faults = check ? folder.faults() : [];
  if (unknown) throw new InputError(`the manifest has no ${quote(unknown)}: choose ${oneOf(paths)}`);
  if (faults.length > 0) throw new Failure(faults.join("; "));
  for (const file of folder.files.filter(({ path }) => names.length === 0 || names.includes(path))) {
    const isNamed = names.length > 0 && !check;
    if (isNamed && file.frozen) throw new InputError(`${file.path} never changes: give a new version another name`);
    const remake = isNamed || (!file.keptFrom && (!file.slow || Boolean(all)));
    yield { path: file.path, status: await attendTo(folder, file, remake, settings) };
  }
}
