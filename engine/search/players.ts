import { TEXT, wholeNumber } from "../checks.ts";
import { InputError, oneOf, quote } from "../errors.ts";
import { MAX_DEPTH } from "../kernel/exports.ts";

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
}

const LIMITS = ["depth", "nodes", "time"] as const;
type Setting = typeof LIMITS[number] | "quiescence" | "book";

const LEVELS: Record<Level, { defaults: Partial<Player>; settings: Setting[] }> = {
  random: { defaults: {}, settings: [] },
  greedy: { defaults: {}, settings: [] },
  easy: { defaults: { depth: 2 }, settings: [...LIMITS, "quiescence"] },
  medium: { defaults: { depth: 5, quiescence: true }, settings: [...LIMITS, "quiescence"] },
  hard: { defaults: { time: 1000, book: true }, settings: [...LIMITS, "quiescence", "book"] },
  expert: { defaults: { time: 2500, book: true }, settings: [...LIMITS, "quiescence", "book"] },
  perfect: { defaults: { book: true }, settings: ["book"] },
};

export const LEVEL_NAMES: readonly Level[] = Object.freeze(Object.keys(LEVELS) as Level[]);

const MOST = { depth: MAX_DEPTH, nodes: 1e15, time: 86_400_000 };

/** Whether the player uses the net and the tablebase. */
export function usesNet({ level }: Player): boolean {
  return level === "hard" || level === "expert" || level === "perfect";
}

/** Reads `depth=7,book=off`, allowing only the named settings. */
export function parseSettings(owner: string, text: string, allowed: readonly Setting[]): Partial<Player> {
  const settings: Partial<Player> = {};
  for (const part of text.split(",")) {
    const [key, value = ""] = part.split(/=(.*)/s).map((word) => word.trim().toLowerCase());
    const setting = allowed.find((name) => name === key);
    if (!setting) {
      throw new InputError(`${owner} has no setting ${quote(key)}: it takes ${oneOf(allowed) || "none"}`);
    }
    if (setting in settings) throw new InputError(`${owner} has ${setting} set twice`);
    if (setting !== "book" && setting !== "quiescence") {
      settings[setting] = wholeNumber(`${owner}'s ${setting}`, value, 1, MOST[setting]);
    } else if (value === "on" || value === "off") {
      settings[setting] = value === "on";
    } else {
      throw new InputError(`${owner}'s ${setting} must be on or off, not ${quote(value)}`);
    }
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
  return parsePlayerWith(text, (level) => LEVELS[level].defaults);
}

/** As `parsePlayer`, with the levels' own settings as they are given, or as they once were. */
export function parsePlayerWith(text: string, defaultsOf: (level: Level) => Partial<Player>): Player {
  const [levelName, settingsText] = TEXT.read("a player", text).split(/:(.*)/s);
  const level = LEVEL_NAMES.find((name) => name === levelName.trim().toLowerCase());
  if (!level) throw new InputError(`unknown player ${quote(levelName)}: choose ${oneOf(LEVEL_NAMES)}`);
  const player: Player = { name: text.trim(), level, quiescence: false, book: false, ...defaultsOf(level) };
  const settings = settingsText === undefined ? {} : parseSettings(level, settingsText, LEVELS[level].settings);
  if (LIMITS.some((limit) => limit in settings)) LIMITS.forEach((limit) => delete player[limit]);
  return { ...player, ...settings };
}
