import { InputError } from "../../../engine/errors.ts";
import { repairsFor } from "../../../engine/notation/mpgn/repair.ts";
import { formatGame } from "../../../engine/notation/mpgn/writer.ts";
import { scoreOf } from "../../../engine/notation/results.ts";
import { plain } from "../../../engine/text.ts";
import type { RejectedGame } from "../../archives/archive.ts";
import type { ArchiveGame } from "../../archives/selection.ts";
import { SELECT_OPTIONS, selectGames } from "../../batch/select_games.ts";
import { endWithReader, note, print, printJson, printRaw } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { exitOnInterrupt } from "../interrupt.ts";
import { ARCHIVE_FLAGS, ARCHIVE_STONES, ARCHIVES_HELP } from "../shared_flags.ts";
import { gameListing, GAMES_WORDS, repairLines } from "../text/games.ts";
import { noteOnInput } from "../text/input.ts";

type GamesFlags = Flags<typeof SELECT_OPTIONS> & { quiet?: boolean; repair?: boolean };

async function run(paths: string[], { json, quiet, repair, out, ...options }: GamesFlags): Promise<void> {
  const { lang } = options;
  const outFile = out === "-" ? undefined : out;
  if (out === "-" && json) throw new InputError("--out - and --json would both write to stdout");
  if (repair && options.keepLegal) throw new InputError("--keep-legal would leave --repair no game to repair");
  if (outFile) exitOnInterrupt();
  else endWithReader();

  function onGame(found: ArchiveGame): void {
    const { game, last, file, line, number } = found, { tags, moves, comments, glyphs, variations } = game;
    const score = scoreOf(game, last), finished = last.gameOver;
    const start = `${game.start}`, { rules } = game.start;
    if (json) {
      printJson({ tags, rules, start, moves, score, finished, comments, glyphs, variations, file, line, number });
    } else if (out === "-") printRaw(formatGame(game));
    else if (!quiet && !out) print(plain(gameListing(found, lang)));
  }

  function listRepairs(rejected: RejectedGame): void {
    const { account, cause, file, line, number } = rejected;
    const repairs = account ? repairsFor(account, GAMES_WORDS[lang].edits) : [];
    if (json) return printJson({ tags: account?.tags ?? null, cause, repairs, file, line, number });
    for (const text of repairLines(rejected, repairs, lang)) (out === "-" ? note : print)(plain(text));
  }

  const onRejected = repair ? listRepairs : undefined;
  const { kept, input } = await selectGames(paths, { ...options, out: outFile, onGame, onRejected });
  noteOnInput(input, kept, lang);
}

export const gamesCommand = defineCommand("games", {
  summary: "Check, list, filter, repair and clean archives",
  examples: [
    "data/sample.mpgn",
    "club/ --player medium --result loss --unique --out losses.mpgn",
    "sheet.csv --repair --quiet",
  ],
  notes: ARCHIVES_HELP,
  checks: SELECT_OPTIONS,
  flags: {
    ...ARCHIVE_STONES,
    ...ARCHIVE_FLAGS,
    "--result <result>": "only games with this result",
    "--position <position>": "only games that reach these pits",
    "--repair": "list the single edits that would make each rejected game legal, the likeliest first",
    "--lang <language>": "of the list, the repairs and the messages about the input",
    "--quiet": "only check: list nothing",
    "--out <file>": "write the games as clean MPGN; - is stdout",
  },
}).argument("<file...>").action(run);
