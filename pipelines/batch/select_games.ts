// Filters and cleans archives.
import { gameIdentity, meetsFilter, RESULTS } from "../../analysis/game_filter.ts";
import { callback, Check, checkOptions, choice, type OptionsFor, refuse, SWITCH, TEXT } from "../../engine/checks.ts";
import { InputError } from "../../engine/errors.ts";
import type { Game } from "../../engine/notation/game.ts";
import { parseDate } from "../../engine/notation/mpgn/tags.ts";
import { parsePosition } from "../../engine/notation/position.ts";
import { Archive, ARCHIVE_OPTIONS, type ArchiveGame, type GameSource, type InputCounts } from "../archives/archive.ts";
import { ArchiveOutput } from "../archives/archive_output.ts";
import { PATH } from "../system/files/errors.ts";
import { sha256 } from "../system/hashes.ts";
import { note } from "../system/terminal/output.ts";

const DATE = new Check((name, given) =>
  parseDate(TEXT.read(name, given)) ?? refuse(name, "a date such as 2026-03-14", given)
);

export const SELECT_OPTIONS = {
  ...ARCHIVE_OPTIONS,
  player: TEXT,
  result: choice(RESULTS),
  from: DATE,
  to: DATE,
  position: TEXT,
  unique: SWITCH,
  out: PATH,
  onGame: callback<(kept: ArchiveGame) => void>(),
};

export async function selectGames(
  source: GameSource,
  options: OptionsFor<typeof SELECT_OPTIONS>,
): Promise<{ kept: number; duplicates: number; input: InputCounts }> {
  const settings = checkOptions("selectGames", SELECT_OPTIONS, options);
  const { rules, stones, player, result, position, unique, out, onGame } = settings;
  const filter = { ...settings, position: position === undefined ? undefined : parsePosition(position, rules, stones) };
  if ((result === "win" || result === "loss") && !player) {
    throw new InputError(`--result ${result} needs --player; for a side, use 1-0 or 0-1`);
  }
  const archive = new Archive(source, settings);
  using output = out ? await ArchiveOutput.open(out, archive) : undefined;
  const seen = new Set<bigint>();
  const outcome = { kept: 0, duplicates: 0, input: archive.counts };

  function isRepeat(game: Game): boolean {
    const key = BigInt(`0x${sha256(gameIdentity(game)).slice(0, 24)}`);
    const repeated = seen.has(key);
    seen.add(key);
    if (repeated) outcome.duplicates++;
    return repeated;
  }

  for await (const found of archive.withProgress()) {
    const wanted = meetsFilter(found.game, found.last, filter) && !(unique && isRepeat(found.game));
    output?.add(found, wanted);
    if (!wanted) continue;
    outcome.kept++;
    onGame?.(found);
  }
  if (archive.counts.games > 0) output?.commit();
  else if (output) note(`No game could be read, so ${out} was not written.`);
  return outcome;
}
