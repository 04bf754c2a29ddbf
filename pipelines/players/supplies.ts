// What a run's jobs get besides the engine: the user's own players, nets and books.
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import type { Bot } from "../../engine/search/bot.ts";
import { bareKernel } from "../host/open_engine.ts";
import { OwnFiles } from "../host/own_files.ts";
import { readBytes } from "../system/files/stored.ts";
import type { EngineSpec } from "./engine_spec.ts";

/** All that jobs may name. */
export interface Supplies {
  engines: EngineSpec[];
  /** Functions, by name. With any of these, jobs run on the caller's thread. */
  bots: Map<string, Bot>;
  /** The contents of nets, books and repertoires, by path. */
  files: Map<string, Uint8Array>;
  /** The path, among `files`, of a book to add to the shipped one. */
  book?: string;
  /** Whether the shipped net is not needed. */
  hasOwnNet?: boolean;
}

export const NO_SUPPLIES: Supplies = { engines: [], bots: new Map(), files: new Map() };

type Paths = (string | undefined)[];

/** Refuses, before any job, a file that is damaged or is for other rules. */
export async function checkFiles(
  rules: RulesName,
  contents: Supplies["files"],
  { book, books = [], nets, repertoires = [] }: { book?: string; books?: Paths; nets: Paths; repertoires?: Paths },
): Promise<void> {
  const files = OwnFiles.holding(contents);
  if (book) files.withShippedBook(book, rules);
  for (const path of books) if (path) files.book(path, rules);
  for (const path of repertoires) if (path) files.repertoire(path, rules);
  if (!nets.some(Boolean)) return;
  const kernel = await bareKernel({ rules, table: 0, hash: 1, threads: 1, sharedHash: true });
  for (const path of nets) if (path) files.weights(path, kernel);
}

/** For jobs that have no players, and may add a book or replace the net. */
export async function fileSupplies(
  rules: RulesName,
  { book, net }: { book?: string; net?: string },
): Promise<Supplies> {
  const paths = [book, net].filter((path) => path !== undefined);
  const files = new Map(paths.map((path) => [path, readBytes(path)]));
  await checkFiles(rules, files, { book, nets: [net] });
  return { ...NO_SUPPLIES, files, book, hasOwnNet: net !== undefined };
}
