// A run's traits: what decides its results besides the settings that the user chose. They may change from one release
// to the next, and then old results and new ones must not be pooled.
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { type Player, usesNet } from "../../../engine/search/players.ts";
import { type Part, playMarks, SEARCH_NAMES } from "../../host/play_marks.ts";
import { firstNetPath } from "../../host/shipped.ts";
import type { Cast } from "../../players/cast.ts";
import { programFingerprint } from "../../players/fingerprint.ts";
import type { Supplies } from "../../players/supplies.ts";
import { shortHash } from "../../system/hashes.ts";

/** The keys are stored, and are shown in messages. A value is a hash, or settings that a person can read. */
export type Traits = Record<string, string>;

/** Only what the player uses, so that a new book cannot stop a match between two who never open it. */
function partsOf(player: Player, timed: boolean): Part[] {
  const { level, depth, nodes, time } = player;
  const book: Part[] = player.book && !player.bookFile ? ["the book"] : [];
  if (level === "random" || level === "greedy" || level === "perfect") return [`${level} play`, ...book];
  const search = usesNet(player) ? "the net's search" : "the plain search";
  const parts: Part[] = usesNet(player) && !player.netFile ? ["the net", ...book] : book;
  if (depth) parts.push(search);
  if (nodes || time || timed) parts.push(`${search} on a budget`);
  return parts;
}

/** What a player's name stands for, with its level's own settings filled in. */
function settingsText({ depth, nodes, time, quiescence, book }: Player): string {
  const limits = Object.entries({ depth, nodes, time }).filter(([, limit]) => limit !== undefined);
  const switches = Object.entries({ quiescence, book }).filter(([, on]) => on);
  return [...limits.map((limit) => limit.join("=")), ...switches.map(([name]) => `${name}=on`)].join(",");
}

export const nameTraits = (players: Player[]): Traits =>
  Object.fromEntries(players.map((player) => [player.name, settingsText(player)]));

/** The key under which an external engine's program is stored. */
export const engineTrait = (name: string): string => `the engine ${name}`;

const fileTraits = (files: Supplies["files"]): Traits =>
  Object.fromEntries([...files].map(([path, contents]) => [`the file ${path}`, shortHash(contents)]));

/** `timed` is for a match with a clock, or a time for each move. `more` is what else the run leans on. */
export async function playerTraits(
  { rules, own, engines, files }: Cast,
  { timed = false, more = [] }: { timed?: boolean; more?: Part[] },
): Promise<Traits> {
  return {
    ...nameTraits(own),
    ...await playMarks(rules, [...own.flatMap((player) => partsOf(player, timed)), ...more]),
    ...fileTraits(files),
    ...Object.fromEntries(engines.map((spec) => [engineTrait(spec.name), programFingerprint(spec)])),
    ...Object.fromEntries(engines.map(({ name, timeout }) => [`the patience with ${name}`, `timeout=${timeout}`])),
  };
}

/** What decides the estimates that stand in for proofs where nodes run out. */
export async function estimateTraits(rules: RulesName, supplies: Supplies, more: Part[] = []): Promise<Traits> {
  const net: Part[] = supplies.hasOwnNet ? [] : ["the net"];
  return {
    ...await playMarks(rules, [...net, "the net's search on a budget", ...more]),
    ...fileTraits(supplies.files),
  };
}

/** Today's traits as they are with the first release's net, if that is the one which the stored results had. */
export async function traitsWithFirstNet(rules: RulesName, stored: Traits, today: Traits): Promise<Traits | undefined> {
  const path = firstNetPath(rules);
  if (!path || !changesIn(stored, today).includes("the net")) return undefined;
  const marks = await playMarks(rules, ["the net", ...SEARCH_NAMES.filter((search) => search in today)], path);
  return marks["the net"] === stored["the net"] ? { ...today, ...marks } : undefined;
}

/** In words. A trait that only one side knows of cannot be compared. */
export function changesIn(recorded: Traits, today: Traits): string[] {
  // A run that lacks this trait was played without the shipped book, as one with `--book` once was.
  const stored: Traits = { "the book": "none", ...recorded };
  return Object.keys(today).filter((name) => name in stored && stored[name] !== today[name]).map((name) =>
    today[name].includes("=") ? `${name} (was ${stored[name]}, is ${today[name]})` : name
  );
}
