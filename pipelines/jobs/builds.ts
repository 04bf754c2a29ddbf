// Which build of each player a run has: a hash of all that decides its strength, and that its name leaves open.
import { buildTag } from "../../analysis/builds.ts";
import type { Tags } from "../../engine/notation/game.ts";
import { levelNamed, parsePlayer, usesNet } from "../../engine/search/players.ts";
import { shortHash } from "../system/hashes.ts";
import type { RunIdentity, Settings } from "./journal_lines.ts";

const BUILD_DIGITS = 8;

/** Up to this version of how we play, the levels that use no net have never changed. */
const PLAIN_UNCHANGED_TO = 1;

/** Those of a match, a tournament or a corpus. */
export function playersOfRun({ settings: { p1, p2, players } }: RunIdentity): string[] {
  return [...new Set((players as string[] | undefined) ?? (p1 ? [p1, p2] as string[] : []))];
}

/** It is left out for the levels with no net, whose depth is reached long before any usual limit. */
const timeIn = ({ clock, movetime }: Settings): unknown => clock ?? movetime;

function partsOfOwn(name: string, { settings, fingerprint: { play, net, book, files } }: RunIdentity): unknown[] {
  const player = parsePlayer(name);
  const hashOf = (path: unknown): string | undefined => files[`the file ${path}`];
  const books = player.bookFile ? [hashOf(player.bookFile)] : [book, hashOf(settings.ownBook)];
  return [
    (usesNet(player) || play > PLAIN_UNCHANGED_TO) && `play ${play}`,
    usesNet(player) && [player.netFile ? hashOf(player.netFile) : net, settings.table, timeIn(settings)],
    ...player.book ? books : [],
    hashOf(player.repertoireFile),
  ];
}

/** A guest's `timeout` decides only its forfeits, and so is no part of its build. */
function partsOfGuest(name: string, { settings, fingerprint: { files } }: RunIdentity): unknown[] {
  const engines = (settings.engines ?? []) as { name: string; options: object; clock?: object }[];
  const engine = engines.find((engine) => engine.name === name.split(":")[0]);
  if (!engine) return [files[`the function ${name}`], timeIn(settings)];
  const [program] = files[`the engine ${engine.name}`].split(",");
  return [program, Object.entries(engine.options).sort(), engine.clock ?? timeIn(settings)];
}

/** By name. A player whose name says it all, such as `medium`, has none. */
export function buildsOfRun(run: RunIdentity): Map<string, string> {
  const builds = new Map<string, string>();
  for (const name of playersOfRun(run)) {
    const isOwn = levelNamed(name.split(":")[0]) && !(`the function ${name}` in run.fingerprint.files);
    // A corpus's slips make any player a weaker one.
    const parts = [...(isOwn ? partsOfOwn : partsOfGuest)(name, run), run.settings.slips].filter(Boolean);
    if (parts.length > 0) builds.set(name, shortHash(JSON.stringify(parts)).slice(0, BUILD_DIGITS));
  }
  return builds;
}

/** For a game between these two, as P1 and P2. */
export function buildTags(builds: Map<string, string>, names: string[]): Tags {
  const sides = ([1, 2] as const).filter((side) => builds.has(names[side - 1]));
  return Object.fromEntries(sides.map((side) => [buildTag(side), builds.get(names[side - 1])!]));
}
