// What `--against` names, and the statistics of it if it is an archive.
import { basename } from "node:path";
import { OpeningStatistics, seatOf } from "../../../analysis/openings/statistics.ts";
import type { Checked } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { opponentOf, type Side, USUAL_STONES_PER_PIT } from "../../../engine/rules/sowing.ts";
import { levelNamed } from "../../../engine/search/players.ts";
import { oneOf, quote } from "../../../engine/text.ts";
import { Archive, type ARCHIVE_OPTIONS, type GameSource, type InputCounts } from "../../archives/archive.ts";
import type { Cast } from "../../players/cast.ts";
import type { PlayerSource } from "../../players/entrants.ts";
import { statOrNull, within } from "../../system/files/errors.ts";
import { startOf } from "../../system/files/output_guard.ts";
import { readStatistics, STATISTICS_FILE } from "../book/statistics_file.ts";
import { archiveOpponent, type Opponent } from "./opponents.ts";

export type Opposition = PlayerSource | GameSource;

/** A level or a defined engine is never a path, so a folder that is called `easy` is given as `./easy`. */
export function asPlayer(against: Opposition, { knownNames }: Cast): PlayerSource | undefined {
  const given = Array.isArray(against) && against.length === 1 && typeof against[0] === "string" ? against[0] : against;
  if (typeof given === "function" || "play" in Object(given)) return given as PlayerSource;
  function isPlayer(text: unknown): boolean {
    const name = typeof text === "string" ? text.split(":")[0].trim() : "";
    return knownNames.includes(levelNamed(name) ?? name);
  }
  if (Array.isArray(given) && given.some(isPlayer)) throw new InputError("--against takes one player, or else files");
  if (typeof given !== "string") return undefined;
  if (isPlayer(given)) return given;
  if (given === "-" || statOrNull(given)) return undefined;
  throw new InputError(
    `--against ${quote(given)} is no file and no player: the players are ${oneOf(knownNames)}. ` +
      "For someone in an archive, give the archive, and their name as --player",
  );
}

type ArchiveSettings = Checked<typeof ARCHIVE_OPTIONS> & { side: Side; depth: number; out?: string };

function storedStatistics(
  path: string,
  { rules = "mangala", stones = USUAL_STONES_PER_PIT, side, player }: ArchiveSettings,
): OpeningStatistics {
  const statistics = readStatistics(rules, stones, path)!;
  within(path, () => {
    if (player !== undefined) throw new InputError("--player needs the games, and these are only their statistics");
    if (statistics.chooser?.side === side) throw new InputError(`it has no opponent's moves, only those of P${side}`);
  });
  return statistics;
}

/** The games, or the statistics that `book stats --out` saved of them. */
export async function readOpposition(
  source: GameSource,
  settings: ArchiveSettings,
): Promise<{ opponent: Opponent; input?: InputCounts & { kept: number } }> {
  const { rules = "mangala", stones, side, depth, player } = settings;
  const archive = new Archive(source, { ...settings, needsPlayer: true });
  const { paths } = archive, names = paths.map((path) => basename(path)).join(", ").slice(0, 200) || "the games";
  if (paths.length === 1 && STATISTICS_FILE.start.test(startOf(paths[0]))) {
    const statistics = storedStatistics(paths[0], settings);
    return { opponent: archiveOpponent(statistics.chooser?.player ?? names, statistics) };
  }
  const chooser = player === undefined ? undefined : { player: await archive.nameFor(player), side: opponentOf(side) };
  const statistics = new OpeningStatistics(rules, depth, stones);
  for await (const { game, last } of archive) if (!chooser || seatOf(game, chooser)) statistics.add(game, last);
  const kept = statistics.reached(statistics.start).games;
  if (kept === 0) {
    const whose = chooser ? ` with ${chooser.player} as P${chooser.side}` : "";
    throw new InputError(`no game${whose} begins at the start, so there are no replies to prepare for`);
  }
  return { opponent: archiveOpponent(chooser?.player ?? names, statistics), input: { ...archive.counts, kept } };
}
