import { Option } from "commander";
import type { Review } from "../../../analysis/review/review.ts";
import { REVIEW_OPTIONS, streamReviews } from "../../batch/review/review_games.ts";
import { gameText, playersText } from "../../batch/review/review_text.ts";
import { plural } from "../../system/terminal/format.ts";
import { note, print, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { stopSignal } from "../interrupt.ts";
import { ARCHIVE_FLAGS, ARCHIVE_STONES, ARCHIVES_HELP } from "../shared_flags.ts";
import { noteOnInput } from "../text/input.ts";

type ReviewFlags = Flags<typeof REVIEW_OPTIONS> & { quick?: boolean; exact?: boolean };

async function run(paths: string[], { json, quick, exact, ...options }: ReviewFlags): Promise<void> {
  const effort = exact ? "exact" : quick ? "quick" : "default";
  function show(review: Review, number: number, source: string): void {
    const { game, ...findings } = review;
    if (json) printJson({ tags: game.tags, source, ...findings });
    else print(`${gameText(review, `Game ${number} (${source})`)}\n`);
  }

  const { games, input, report } = await streamReviews(paths, { ...options, effort, signal: stopSignal() }, show);
  if (report) {
    const { players, resumedGames, path } = report;
    if (!json) {
      print(`${playersText(players)}\n\nLoss is the mean in stones, over moves that were not forced or given.`);
    }
    if (resumedGames > 0) note(`${plural(resumedGames, "game")} had already been reviewed in this folder.`);
    note(`Report: ${path}`);
  }
  noteOnInput(input, games);
}

export const reviewCommand = defineCommand("review", {
  summary: "Compare every move of an archive with perfect play",
  examples: ["data/sample.mpgn", `club/ --player "Kırmızı Takım" --lang tr --out rapor`],
  notes: ARCHIVES_HELP,
  checks: REVIEW_OPTIONS,
  flags: {
    ...ARCHIVE_STONES,
    ...ARCHIVE_FLAGS,
    "--exact": "prove every move, however long it takes",
    "--player <name>": "review only this player's games, and report on them alone",
    "--skip <sowings>": "start each game this far in; a match's given opening is left out without it",
    "--lang <language>": "of the HTML report",
    "--csv <dialect>": "excel-tr suits Turkish Excel, and is the default with --lang tr",
  },
  options: [new Option("--quick", "faster, with fewer moves proven").conflicts("exact")],
}).argument("<file...>").action(run);
