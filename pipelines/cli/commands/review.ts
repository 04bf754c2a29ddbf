import { Option } from "commander";
import type { Review } from "../../../analysis/review/review.ts";
import { plain } from "../../../engine/text.ts";
import { REVIEW_OPTIONS, type ReviewPlace, streamReviews } from "../../batch/review/review_games.ts";
import { errorText, gameText, playersText, TERMINAL_WORDS } from "../../batch/review/review_text.ts";
import { statOrNull } from "../../system/errors.ts";
import { note, print, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { stopSignal } from "../interrupt.ts";
import { ARCHIVE_FLAGS, ARCHIVE_STONES, ARCHIVES_HELP } from "../shared_flags.ts";
import { noteOnInput } from "../text/input.ts";

type ReviewFlags = Flags<typeof REVIEW_OPTIONS> & { quick?: boolean; exact?: boolean; long?: boolean };

const MOST_GAMES_LISTED = 25;

async function run(paths: string[], { json, quick, exact, long, ...options }: ReviewFlags): Promise<void> {
  const effort = exact ? "exact" : quick ? "quick" : "default";
  const { lang } = options, say = TERMINAL_WORDS[lang];
  const headingOf = ({ number, source }: ReviewPlace): string => `${say.game(number)} (${source})`;
  const isListed = (games: number): boolean => long || games <= MOST_GAMES_LISTED;
  function show(review: Review, place: ReviewPlace): void {
    const { game, ...findings } = review;
    if (json) {
      printJson({
        tags: game.tags,
        rules: game.start.rules,
        start: `${game.start}`,
        source: place.source,
        ...findings,
      });
    } else if (isListed(place.games)) print(`${gameText(review, headingOf(place), lang)}\n`);
  }

  const { games, input, report } = await streamReviews(paths, { ...options, effort, signal: stopSignal() }, show);
  if (report) {
    const { players, worst, resumedGames, path } = report;
    if (!json) {
      if (worst.length > 0) print(`${say.worstMoments}\n`);
      for (const { review, ply, place } of worst) {
        print(`${plain(headingOf(place))}\n${errorText(review, ply, lang)}\n`);
      }
      print(`${playersText(players, lang)}\n\n${say.key}`);
      if (!isListed(games)) print(say.long);
    }
    if (resumedGames > 0) note(say.resumed(resumedGames));
    // A run that was stopped may have written nothing.
    if (statOrNull(path)) note(`${options.site ? say.site : say.report}: ${path}`);
  }
  noteOnInput(input, games, lang);
}

export const reviewCommand = defineCommand("review", {
  summary: "Compare games with perfect play, in a report or a season's site",
  examples: [
    "data/sample.mpgn",
    "data/season.mpgn --site --out season",
    `club/ --player "Kırmızı Takım" --lang tr --out rapor`,
  ],
  notes: ARCHIVES_HELP,
  checks: REVIEW_OPTIONS,
  flags: {
    ...ARCHIVE_STONES,
    ...ARCHIVE_FLAGS,
    "--exact": "prove every move, however long it takes",
    "--player <name>": "report on this player alone, with a page on their progress, habits and openings",
    "--site": "write a site to hand out, with standings and each player's page and worksheet, in place of the report",
    "--skip <sowings>": "start each game this far in; a match's given opening is left out without it",
    "--lang <language>": "of the report, and of what is printed",
    "--long": `print a summary of each game, even of more than ${MOST_GAMES_LISTED}`,
    "--viewer <url>": "point the links at a published viewer (default: mangala.html, written beside the report)",
    "--csv <dialect>": "excel-tr suits Turkish Excel, and is the default with --lang tr",
  },
  options: [new Option("--quick", "faster, with fewer moves proven").conflicts("exact")],
}).argument("<file...>").action(run);
