// The lines of a journal, as this release writes them and as earlier ones did.
//
// The first line is a header, which says what run this is. Each later line is one job's result, under the hash of the
// job's question. A line's checksum covers the run's id, so the line counts in no other run.
import { deriveSeed } from "../../engine/random.ts";
import type { EngineSize } from "../host/sizes.ts";
import { shortHash } from "../system/hashes.ts";
import { redactPath, redactSettings } from "../system/redaction.ts";
import type { Fingerprint } from "./fingerprint.ts";

export const JOURNAL_FORMAT = "mangala-journal";
export const JOURNAL_VERSION = 3;

/** What the user chose, as far as it decides results. The amount of work stays out, so that a run can grow. */
export type Settings = Pick<EngineSize, "rules" | "table" | "hash"> & Record<string, unknown>;

export interface RunIdentity {
  command: string;
  settings: Settings;
  fingerprint: Fingerprint;
}

export interface JournalHeader extends RunIdentity {
  version: number;
  id: string;
  /** The day on which the run began, as YYYY-MM-DD. */
  date: string;
}

// deno-lint-ignore no-explicit-any
type Json = any;

export function parseJournalLine(text = ""): Json {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const checksumOfLine = (id: string, { sum: _, ...fields }: Json): string =>
  shortHash(`${id} ${JSON.stringify(fields)}`);

export const formatJournalLine = (id: string, fields: object): string =>
  `${JSON.stringify({ ...fields, sum: checksumOfLine(id, fields) })}\n`;

/** The header in a line, in today's form. The result is undefined unless the line is a header and is whole. */
export function headerIn(line: Json): JournalHeader | undefined {
  if (line?.format !== JOURNAL_FORMAT) return undefined;
  // The id of version 1 is a hash of its identity, and so serves as a checksum.
  const isWhole = line.version === 1
    ? line.id === shortHash(JSON.stringify(line.identity ?? null))
    : line.sum === checksumOfLine(line.id, line);
  if (!isWhole || line.version > JOURNAL_VERSION) return undefined;
  return line.version === JOURNAL_VERSION ? line : upgradedHeader(line);
}

export const keyOf = (question: unknown): string => shortHash(JSON.stringify(question));

/** The key of the result in a line. It is undefined if the line is damaged, or is another run's. */
export function keyIn(line: Json, header: JournalHeader): string | undefined {
  if (line?.result === undefined || line.result === null) return undefined;
  const isUnchecked = header.version === 1 && line.key === undefined;
  if (!isUnchecked && line.sum !== checksumOfLine(header.id, line)) return undefined;
  return header.version === JOURNAL_VERSION ? line.key : upgradedKey(line, header);
}

export const resultIn = (line: Json, header: JournalHeader): unknown =>
  header.version === JOURNAL_VERSION ? line.result : upgradedResult(line, header);

// The rest is the adapter for versions 1 and 2.

/** The key of an old line whose question is not known, by its job's place in the run, from 0. */
export const keyOfPlace = (place: number): string => `#${place}`;

const isMatch = ({ command }: JournalHeader): boolean => command === "selfplay" || command === "tournament";

/** Version 1 kept a program's hash among the settings, and version 2 the hashes of programs and files as `traits`. */
function upgradedFiles(engines: Json[] = [], traits: Json = {}): Fingerprint["files"] {
  const files = engines.map(({ name, program }) => [`the engine ${name}`, program ?? traits[`the engine ${name}`]]);
  for (const [trait, hash] of Object.entries(traits)) {
    const [, path] = /^the file (.*)/s.exec(trait) ?? [];
    if (path) files.push([`the file ${redactPath(path)}`, hash]);
  }
  return Object.fromEntries(files);
}

/** Earlier releases had no version of how we play, and stored secrets and full paths in their settings. */
function upgradedHeader({ version, id, date, identity }: Json): JournalHeader {
  const fields = version === 1
    ? identity
    : { command: identity.command, ...identity.settings, ...identity.needs, ...identity.files };
  const { command, kernel, net, book, format: _format, leastHash: _leastHash, ...settings } = fields;
  // The time for each position was once a setting, and is now an amount of work.
  if (command === "solve") delete settings.time;
  const fingerprint = { play: 0, kernel, net, book, files: upgradedFiles(settings.engines, identity.traits) };
  settings.engines = settings.engines?.map(({ program: _program, ...engine }: Json) => engine);
  return { version, id, date, command, settings: redactSettings(settings), fingerprint };
}

/** The question of a match's job, which follows from its place. */
function pairQuestion(place: number, { p1, p2, players = [p1, p2], gauntlet, seed }: Json): unknown {
  const firsts: string[] = players.slice(0, gauntlet ? 1 : undefined);
  const pairings = firsts.flatMap((first, i) => players.slice(i + 1).map((second: string) => [first, second]));
  return [pairings[place % pairings.length], deriveSeed(seed, Math.floor(place / pairings.length))];
}

/** Version 1 had no keys. Version 2 made a pair's key of the full paths in its players' names, which we no longer hold. */
function upgradedKey({ job: place, key, result }: Json, header: JournalHeader): string {
  if (isMatch(header)) return keyOf(pairQuestion(place, header.settings));
  if (header.command === "corpus") return key ?? keyOf([place * result.length, result.length]);
  return key ?? keyOfPlace(place);
}

/** The openings of version 1 all had this many sowings. */
const GIVEN_IN_VERSION_1 = 6;

function upgradedResult({ result, sum }: Json, header: JournalHeader): unknown {
  const { command } = header;
  if (isMatch(header)) return result.map((game: Json) => ({ given: GIVEN_IN_VERSION_1, ...game }));
  if (command === "review" || command === "grades") {
    return result.map(({ sequels, ...judgement }: Json) => ({ lines: sequels, ...judgement }));
  }
  if (command !== "corpus" || sum !== undefined) return result;

  // A line with no checksum may have been edited, so it gives a dataset only estimates. A book never finds such a line.
  const withoutExactBit = (flags: string): string => flags.replaceAll("1", "0").replaceAll("3", "2");
  return result.map((game: Json) => ({ ...game, flags: withoutExactBit(game.flags) }));
}
