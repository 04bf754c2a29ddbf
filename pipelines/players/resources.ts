// What a run's jobs get besides the engine: the user's own players, nets and books.
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import type { Bot } from "../../engine/search/bot.ts";
import type { Player } from "../../engine/search/players.ts";
import { OwnFiles } from "../host/engine_files.ts";
import { plainKernel } from "../host/open_engine.ts";
import { readBytes } from "../system/files/stored.ts";
import type { EngineSpec } from "./engine_spec.ts";

export interface Resources {
  engines: EngineSpec[];
  /** Functions, by name. With any of these, jobs run on the caller's thread. */
  bots: Map<string, Bot>;
  /** The contents of nets, books and repertoires, by path. */
  files: Map<string, Uint8Array>;
  /** The path, among `files`, of a book to add to the shipped one. */
  book?: string;
  /** The path, among `files`, of a net to use in place of the shipped one. */
  net?: string;
  /** Whether the jobs use the shipped net, and the shipped book. */
  usesShipped: { net: boolean; book: boolean };
}

/** For jobs that have no players. `book` is false for none, and a path is a book to add to the shipped one. */
export function resourcesWith(
  { book, net }: { book?: string | false; net?: string },
  read: (path: string) => Uint8Array = readBytes,
): Resources {
  const ownBook = book || undefined;
  const paths = [ownBook, net].filter((path) => path !== undefined);
  return {
    engines: [],
    bots: new Map(),
    files: new Map(paths.map((path) => [path, read(path)])),
    book: ownBook,
    net,
    usesShipped: { net: net === undefined, book: book !== false },
  };
}

/** Refuses, before any job, a file that is damaged or is for other rules. */
export async function checkFiles(rules: RulesName, resources: Resources, players: Player[] = []): Promise<void> {
  const files = OwnFiles.holding(resources.files);
  if (resources.book) files.withShippedBook(resources.book, rules);
  for (const player of players) files.readFor(player, rules);
  const nets = [resources.net, ...players.map(({ netFile }) => netFile)].filter((path) => path !== undefined);
  if (nets.length === 0) return;
  const kernel = await plainKernel(rules);
  for (const path of nets) files.weights(path, kernel);
}

/** As `resourcesWith`, with the files checked. */
export async function loadResources(
  rules: RulesName,
  paths: { book?: string | false; net?: string },
): Promise<Resources> {
  const resources = resourcesWith(paths);
  await checkFiles(rules, resources);
  return resources;
}
