// A run's fingerprint: all that decides its results besides its settings. Results under two fingerprints are two
// experiments, and are never pooled.
import { resolve } from "node:path";
import which from "which";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import type { Bot } from "../../engine/search/bot.ts";
import { engineFiles } from "../host/engine_files.ts";
import type { EngineSpec } from "../players/engine_spec.ts";
import { filesOfModule } from "../players/module_command.ts";
import type { Resources } from "../players/resources.ts";
import { statOrNull } from "../system/errors.ts";
import { readBytes } from "../system/files/stored.ts";
import { sha256, shortHash } from "../system/hashes.ts";
import { redactPath } from "../system/redaction.ts";

/**
 * The version of how we play. It must rise whenever a player, an estimate or a match's openings would come out
 * otherwise. The signature test, in `tests/engine/search/signature_test.ts`, says when that is.
 */
export const PLAY_VERSION = 1;

export interface Fingerprint {
  play: number;
  /** Hashes of the shipped net and book, or "none" for one that is not in use. */
  net: string;
  book: string;
  /** A hash of each of the user's files and engines, under the name that messages call it by. */
  files: Record<string, string>;
}

const MOST_HASHED_BYTES = 20e6;

/** The result is undefined if the word names no file. */
function hashOfFile(word: string, dir = "."): unknown {
  const path = resolve(dir, word);
  const file = statOrNull(path);
  if (file?.isFile) return file.size > MOST_HASHED_BYTES ? [file.size, file.mtime] : sha256(readBytes(path));
}

/** A hash of the module's code, and of any file that an option names. No path counts, so it is the same on any machine. */
function moduleHash({ module, options, dir }: EngineSpec): string {
  const files = [...filesOfModule(module!), ...Object.values(options)];
  return shortHash(files.flatMap((file) => JSON.stringify(hashOfFile(file, dir)) ?? []).sort().join());
}

/** A hash that changes when the command or its program does, or a file that it or an option names. */
export function programHash(spec: EngineSpec): string {
  const { command, dir, module, options } = spec;
  if (module) return moduleHash(spec);
  const [program, ...args] = command;
  const programFile = hashOfFile(program, dir) ?? hashOfFile(which.sync(program, { nothrow: true }) ?? program);
  const words = [programFile ?? program, ...args.map((word) => hashOfFile(word, dir) ?? word)];
  const files = Object.values(options).map((value) => hashOfFile(value, dir)).filter(Boolean);
  return shortHash(JSON.stringify([...words, ...dir ? [dir] : [], ...files]));
}

/** Nothing can tell what a function has closed over, so each function object counts as another program. */
const botIds = new WeakMap<Bot, string>();

export function fingerprintOf(
  rules: RulesName,
  { usesShipped, files, engines, bots }: Resources,
  usesNet = false,
): Fingerprint {
  const shipped = engineFiles(rules);
  const own: Fingerprint["files"] = {};
  for (const [path, contents] of files) own[`the file ${redactPath(path)}`] = shortHash(contents);
  // An engine's timeout decides which of its games are forfeited.
  for (const spec of engines) own[`the engine ${spec.name}`] = `${programHash(spec)},timeout=${spec.timeout}`;
  for (const [name, bot] of bots) {
    own[`the function ${name}`] = botIds.getOrInsertComputed(bot, () => crypto.randomUUID());
  }
  return {
    play: PLAY_VERSION,
    net: usesNet || usesShipped.net ? shipped.net : "none",
    book: usesShipped.book ? shipped.book : "none",
    files: own,
  };
}

/** Why two fingerprints differ, in words that follow "since". The result is undefined if they are the same. */
export function changeBetween(stored: Fingerprint, today: Fingerprint): string | undefined {
  if (stored.play !== today.play) return "it was made by another release";
  const hashesOf = ({ net, book, files }: Fingerprint): Record<string, string> => (
    { "the net": net, "the book": book, ...files }
  );
  const [before, now] = [stored, today].map(hashesOf);
  const changed = Object.keys({ ...before, ...now }).filter((name) => before[name] !== now[name]);
  if (changed.length > 0) return `${changed.join(" and ")} ${changed.length > 1 ? "have" : "has"} changed`;
}
