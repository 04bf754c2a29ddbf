// Filters and cleans archives.
import { RESULTS } from "../../analysis/game_filter.ts";
import { callback, checkOptions, choice, type OptionsFor, TEXT } from "../../engine/checks.ts";
import { InputError } from "../../engine/errors.ts";
import type { Game } from "../../engine/notation/game.ts";
import { formatGame } from "../../engine/notation/mpgn/writer.ts";
import { parsePosition } from "../../engine/notation/position.ts";
import { Archive, ARCHIVE_OPTIONS, type GameSource, type InputCounts, type RejectedGame } from "../archives/archive.ts";
import type { ArchiveGame } from "../archives/selection.ts";
import { commitWithBackup } from "../system/backups.ts";
import { Failure, PATH } from "../system/errors.ts";
import { AtomicFile } from "../system/files/atomic.ts";
import { completeLines, readAt } from "../system/files/lines.ts";
import { guardOutput, type OutputKind, startOf } from "../system/files/output_guard.ts";
import { shortHash } from "../system/hashes.ts";
import { plural } from "../system/terminal/format.ts";
import { note } from "../system/terminal/output.ts";

/** Such a file begins with a tag, and has one that chess does not. */
const MPGN: OutputKind = { name: "games in MPGN", start: /^\s*(?=\[)[^]*\[(?:Player[12]|PitNumbers) "/i };

/** A hash of each game's text, with any notes that stand between it and the next game. */
function* gameHashesIn(path: string): Generator<string, void> {
  using file = Deno.openSync(path);
  let game = "", previous = "", read = 0;
  for (const { text, end } of completeLines(file)) {
    if (game !== "" && previous === "" && text.startsWith("[")) {
      yield shortHash(game.trim());
      game = "";
    }
    previous = text.trimEnd();
    game += `${previous}\n`;
    read = end;
  }
  const unendedLine = readAt(file, read, file.statSync().size - read);
  yield shortHash((game + unendedLine).trim());
}

function gamesLost(earlier: string, draft: string): string | undefined {
  const kept = new Set(gameHashesIn(draft));
  const lost = [...gameHashesIn(earlier).filter((hash) => !kept.has(hash))].length;
  return lost > 0 ? `the new one lacks or changes ${plural(lost, "game")} of it` : undefined;
}

/** An archive in the making. The file that it replaces is kept, unless every game of that is in the new one. */
class ArchiveOutput implements Disposable {
  readonly #file: AtomicFile;
  #isEmpty = true;

  constructor(path: string, inputs: Archive) {
    guardOutput(path, MPGN, [...inputs.paths, inputs.options.aliases]);
    this.#file = new AtomicFile(path);
  }

  add(game: Game): void {
    this.#file.write(formatGame(game));
    this.#isEmpty = false;
  }

  commit(): void {
    const { path } = this.#file;
    if (this.#isEmpty && startOf(path) !== "") throw new Failure(`no game was kept, so ${path} is left as it is`);
    commitWithBackup(this.#file, gamesLost);
  }

  [Symbol.dispose](): void {
    this.#file[Symbol.dispose]();
  }
}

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
