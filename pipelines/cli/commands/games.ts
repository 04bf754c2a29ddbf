import { scoreText } from "../../../analysis/review/ending.ts";
import { InputError } from "../../../engine/errors.ts";
import { playerName } from "../../../engine/notation/game.ts";
import { type Repair, repairsFor } from "../../../engine/notation/mpgn/repair.ts";
import { formatGame } from "../../../engine/notation/mpgn/writer.ts";
import { scoreOf } from "../../../engine/notation/results.ts";
import { plain } from "../../../engine/text.ts";
import type { RejectedGame } from "../../archives/archive.ts";
import type { ArchiveGame } from "../../archives/selection.ts";
import { SELECT_OPTIONS, selectGames } from "../../batch/select_games.ts";
import { count, percent, plural, table } from "../../system/terminal/format.ts";
import { endWithReader, note, print, printJson, printRaw } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { exitOnInterrupt } from "../interrupt.ts";
import { ARCHIVE_FLAGS, ARCHIVE_STONES, ARCHIVES_HELP } from "../shared_flags.ts";
import { noteOnInput } from "../text/input.ts";

type GamesFlags = Flags<typeof SELECT_OPTIONS> & { quiet?: boolean; repair?: boolean };

const REPAIRS_SHOWN = 10;

function listing({ game, last, file, line }: ArchiveGame): string {
  const { tags, moves } = game, players = `${playerName(game, 1)} vs ${playerName(game, 2)}`;
  const played = moves.length > 0
    ? `${scoreText(game, last)}, ${plural(moves.length, "move")}`
    : `${tags.Result}${tags.Termination ? ` (${tags.Termination})` : ""}, no moves`;
  return `${file}:${line}  ${tags.Date ?? "no date"}  ${players}  ${tags.Set ? `set ${tags.Set}: ` : ""}${played}`;
}

function repairLines({ file, line, number }: RejectedGame, repairs: Repair[]): string[] {
  const place = `${file}:${line}  game ${number}`, more = repairs.length - REPAIRS_SHOWN;
  if (repairs.length === 0) return [`${place}: no single edit of its moves would mend it`];
  const rows = repairs.slice(0, REPAIRS_SHOWN).map(({ likelihood, edit, line, score, finished }) => [
    `  ${likelihood < 0.005 ? "<1%" : percent(likelihood, 0)}`,
    `line ${line}: ${edit}`,
    `${finished ? "ends" : "stops"} at ${score.join("-")}`,
  ]);
  const rest = more > 0 ? [`  and ${count(more)} more, which --json lists`] : [];
  return [`${place}: ${plural(repairs.length, "edit")} would mend it`, ...table(rows, "rll").split("\n"), ...rest];
}

async function run(paths: string[], { json, quiet, repair, out, ...options }: GamesFlags): Promise<void> {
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
    else if (!quiet && !out) print(plain(listing(found)));
  }

  function listRepairs(rejected: RejectedGame): void {
    const { account, cause, file, line, number } = rejected;
    const repairs = account ? repairsFor(account) : [];
    if (json) return printJson({ tags: account?.tags ?? null, cause, repairs, file, line, number });
    for (const text of repairLines(rejected, repairs)) (out === "-" ? note : print)(plain(text));
  }

  const onRejected = repair ? listRepairs : undefined;
  const { kept, input } = await selectGames(paths, { ...options, out: outFile, onGame, onRejected });
  noteOnInput(input, kept, options.lang);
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
    "--quiet": "only check: list nothing",
    "--out <file>": "write the games as clean MPGN; - is stdout",
  },
}).argument("<file...>").action(run);
