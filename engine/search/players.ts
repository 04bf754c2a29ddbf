import { refuse, TEXT, wholeNumber } from "../checks.ts";
import { InputError } from "../errors.ts";
import { MAX_DEPTH } from "../kernel/exports.ts";
import { oneOf, quote } from "../text.ts";

export type Level = "random" | "greedy" | "easy" | "medium" | "hard" | "expert" | "perfect";

/** A level with its settings. Searching levels stop at the first of their limits. */
export interface Player {
  /** As it was written, such as `expert:time=100`. */
  name: string;
  level: Level;
  depth?: number;
  nodes?: number;
  /** Milliseconds for each move. */
  time?: number;
  quiescence: boolean;
  book: boolean;
  /** Paths of the user's own files, in place of the engine's net and book. */
  netFile?: string;
  bookFile?: string;
  /** The path of one whose moves it plays for as long as it has any. */
  repertoireFile?: string;
}

export type MoveLimits = Pick<Player, "depth" | "nodes" | "time">;

const LIMITS = ["depth", "nodes", "time"] as const;
type Setting = typeof LIMITS[number] | "quiescence" | "book" | "net" | "repertoire";

const LEVELS: Record<Level, { defaults: Partial<Player>; settings: Setting[] }> = {
  random: { defaults: {}, settings: [] },
  greedy: { defaults: {}, settings: [] },
  easy: { defaults: { depth: 2 }, settings: [...LIMITS, "quiescence", "repertoire"] },
  medium: { defaults: { depth: 5, quiescence: true }, settings: [...LIMITS, "quiescence", "repertoire"] },
  hard: { defaults: { time: 1000, book: true }, settings: [...LIMITS, "quiescence", "book", "net", "repertoire"] },
  expert: { defaults: { time: 2500, book: true }, settings: [...LIMITS, "quiescence", "book", "net", "repertoire"] },
  perfect: { defaults: { book: true }, settings: ["book", "net", "repertoire"] },
};

export const LEVEL_NAMES: readonly Level[] = Object.freeze(Object.keys(LEVELS) as Level[]);

export const levelNamed = (name: string): Level | undefined =>
  LEVEL_NAMES.find((level) => level === name.trim().toLowerCase());

const MOST = { depth: MAX_DEPTH, nodes: 1e15, time: 86_400_000 };

/** Whether the player uses the net and the tablebase. */
export function usesNet({ level }: Player): boolean {
  return level === "hard" || level === "expert" || level === "perfect";
}

const ON_OFF = new Map([["on", true], ["off", false]]);

function readSetting(owner: string, setting: Setting, value: string): Partial<Player> {
  const name = `${owner}'s ${setting}`;
  const isOn = ON_OFF.get(value.toLowerCase());
  if (setting === "net") return value ? { netFile: value } : refuse(name, "a file", value);
  if (setting === "repertoire") return value ? { repertoireFile: value } : refuse(name, "a file", value);
  if (setting === "quiescence") return { quiescence: isOn ?? refuse(name, "on or off", value) };
  if (setting !== "book") return { [setting]: wholeNumber(name, value, 1, MOST[setting]) };
  if (isOn !== undefined) return { book: isOn };
  // A bare word is far likelier to be a slip, such as `book=false`, than a file's name.
  return /[./\\]/.test(value)
    ? { book: true, bookFile: value }
    : refuse(name, "on or off, or a path such as ./FILE", value);
}

/** Reads `depth=7,book=off`, allowing only the named settings. A path may hold commas. */
export function parseSettings(owner: string, text: string, allowed: readonly Setting[]): Partial<Player> {
  const settings: Partial<Player> = {};
  const seen = new Set<Setting>();
  for (const part of text.split(/,(?=\s*\w+\s*=)/)) {
    const [key, value = ""] = part.split(/=(.*)/s).map((word) => word.trim());
    const setting = allowed.find((name) => name === key.toLowerCase());
    if (!setting) {
      throw new InputError(`${owner} has no setting ${quote(key)}: it takes ${oneOf(allowed) || "none"}`);
    }
    if (seen.has(setting)) throw new InputError(`${owner} has ${setting} set twice`);
    seen.add(setting);
    Object.assign(settings, readSetting(owner, setting, value));
  }
  return settings;
}

/**
 * Reads a level and its settings. Any limit that is given replaces the level's own.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * const player = parsePlayer("expert:nodes=5000,book=off");
 * assert.deepEqual([player.nodes, player.time, player.book], [5000, undefined, false]);
 * ```
 */
export function parsePlayer(text: string): Player {
  const [levelName, settingsText] = TEXT.read("a player", text).split(/:(.*)/s);
  const level = levelNamed(levelName);
  if (!level) throw new InputError(`unknown player ${quote(levelName)}: choose ${oneOf(LEVEL_NAMES)}`);
  const player: Player = { name: text.trim(), level, quiescence: false, book: false, ...LEVELS[level].defaults };
  const settings = settingsText === undefined ? {} : parseSettings(level, settingsText, LEVELS[level].settings);
  if (LIMITS.some((limit) => limit in settings)) LIMITS.forEach((limit) => delete player[limit]);
  return { ...player, ...settings };
}

/** Gives a person their hints: strong, and quick enough to wait for. */
export const HINTER: Player = parsePlayer("expert:time=700");
