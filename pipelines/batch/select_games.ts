// Filters and cleans archives.
import { RESULTS } from "../../analysis/game_filter.ts";
import { callback, checkOptions, choice, type OptionsFor, TEXT } from "../../engine/checks.ts";
import { InputError } from "../../engine/errors.ts";
import { parsePosition } from "../../engine/notation/position.ts";
import { Archive, ARCHIVE_OPTIONS, type GameSource, type InputCounts, type RejectedGame } from "../archives/archive.ts";
import type { ArchiveGame } from "../archives/archive_game.ts";
import { ArchiveOutput } from "../archives/archive_output.ts";
import { PATH } from "../system/files/errors.ts";
import { note } from "../system/terminal/output.ts";

export const SELECT_OPTIONS = {
  ...ARCHIVE_OPTIONS,
  result: choice(RESULTS),
  position: TEXT,
  out: PATH,
  onGame: callback<(kept: ArchiveGame) => void>(),
  onRejected: callback<(rejected: RejectedGame) => void>(),
};

export async function selectGames(
  source: GameSource,
  options: OptionsFor<typeof SELECT_OPTIONS>,
): Promise<{ kept: number; input: InputCounts }> {
  const settings = checkOptions("selectGames", SELECT_OPTIONS, options);
  const { rules, stones, player, result, position, out, onGame } = settings;
  const state = position === undefined ? undefined : parsePosition(position, rules, stones);
  if ((result === "win" || result === "loss") && !player) {
    throw new InputError(`--result ${result} needs --player; for a side, use 1-0 or 0-1`);
  }
  const archive = new Archive(source, { ...settings, position: state, isListing: true, showsLayouts: true });
  using output = out ? new ArchiveOutput(out, archive) : undefined;
  let kept = 0;
  for await (const found of archive) {
    output?.add(found.game);
    kept++;
    onGame?.(found);
  }
  if (archive.counts.games > 0) output?.commit();
  else if (output) note(`No game could be read, so ${out} was not written.`);
  return { kept, input: archive.counts };
}
