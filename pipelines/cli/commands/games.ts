import { InputError } from "../../../engine/errors.ts";
import { playerName } from "../../../engine/notation/game.ts";
import { formatGame } from "../../../engine/notation/mpgn/writer.ts";
import { plain } from "../../../engine/text.ts";
import type { ArchiveGame } from "../../archives/archive.ts";
import { SELECT_OPTIONS, selectGames } from "../../batch/select_games.ts";
import { plural } from "../../system/terminal/format.ts";
import { endWithReader, note, print, printJson, printRaw } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { exitOnInterrupt } from "../interrupt.ts";
import { ARCHIVE_STONES, ARCHIVES_HELP } from "../shared_flags.ts";
import { noteOnInput } from "../text/input.ts";

function listing({ game, last, file, line }: ArchiveGame): string {
  const players = `${playerName(game, 1)} vs ${playerName(game, 2)}`;
  const score = `${last.score.join("-")}${last.gameOver ? "" : " (unfinished)"}`;
  return `${file}:${line}  ${game.tags.Date ?? "no date"}  ${players}  ${score}, ${plural(game.moves.length, "move")}`;
}

async function run(paths: string[], flags: Flags<typeof SELECT_OPTIONS> & { quiet?: boolean }): Promise<void> {
  const { json, quiet, out, ...options } = flags;
  const outFile = out === "-" ? undefined : out;
  if (out === "-" && json) throw new InputError("--out - and --json would both write to stdout");
  if (outFile) exitOnInterrupt();
  else endWithReader();

  function onGame(found: ArchiveGame): void {
    const { game: { tags, moves, comments }, last: { score, gameOver: finished }, file, line, number } = found;
    if (json) printJson({ tags, moves, score, finished, comments, file, line, number });
    else if (out === "-") printRaw(formatGame(found.game));
    else if (!quiet && !out) print(plain(listing(found)));
  }

  const { kept, duplicates, input } = await selectGames(paths, { ...options, out: outFile, onGame });
  if (options.unique) note(`${plural(duplicates, "duplicate")} dropped`);
  noteOnInput(input, kept);
}

export const gamesCommand = defineCommand("games", {
  summary: "Check, list, filter and clean MPGN archives",
  examples: ["data/sample.mpgn", "club/ --player medium --result loss --unique --out losses.mpgn"],
  notes: ARCHIVES_HELP,
  checks: SELECT_OPTIONS,
  flags: {
    "--rules <name>": "the rules of untagged games; others are rejected",
    ...ARCHIVE_STONES,
    "--player <name>": "only this player's games",
    "--result <result>": "only games with this result",
    "--from <date>": "only games on or after this day",
    "--to <date>": "only games on or before this day",
    "--position <position>": "only games that reach these pits",
    "--unique": "drop a game that has the players and moves of an earlier one",
    "--quiet": "only check: list nothing",
    "--out <file>": "write the games as clean MPGN; - is stdout",
  },
}).argument("<file...>").action(run);
