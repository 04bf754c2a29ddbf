// Reviews games on the job runner, and writes the reports as the results come in.
import { sidesOf } from "../../../analysis/names.ts";
import { annotate } from "../../../analysis/review/annotate.ts";
import { type PlayerSummary, Roster } from "../../../analysis/review/players.ts";
import { type Review, reviewOf } from "../../../analysis/review/review.ts";
import { LANGUAGE } from "../../../analysis/review/words.ts";
import { checkOptions, choice, type OptionsFor, TEXT, whole } from "../../../engine/checks.ts";
import { formatGame } from "../../../engine/notation/mpgn/writer.ts";
import { LIMITS } from "../../../engine/notation/mpgn/written.ts";
import { EFFORTS } from "../../../engine/search/judging.ts";
import { Archive, ARCHIVE_OPTIONS, type GameSource, type InputCounts } from "../../archives/archive.ts";
import { ANNOTATED_NAME } from "../../archives/archive_files.ts";
import { Spool } from "../../archives/spool.ts";
import { RUN_OPTIONS } from "../../jobs/run_options.ts";
import { AtomicFile } from "../../system/files/atomic.ts";
import { type CsvDialect, CsvFile } from "../../system/files/csv.ts";
import { PATH } from "../../system/files/errors.ts";
import { noteOnAbsentGames, resultsByGame } from "../archive_run.ts";
import { gamesToReview } from "./games_to_review.ts";
import { openReviewRun } from "./review_run.ts";
import { gameRow, moveRows, playerRow } from "./review_tables.ts";

export const REVIEW_OPTIONS = {
  ...ARCHIVE_OPTIONS,
  ...RUN_OPTIONS,
  effort: choice(EFFORTS).or("default"),
  /** Reviews only this player's games, and reports on them alone. */
  player: TEXT,
  /** Starts each game this many sowings in. */
  skip: whole(0, LIMITS.sowings).or(0),
  /** The path of an opening book to use in place of the shipped one. */
  book: PATH,
  /** The same for a net. */
  net: PATH,
  lang: LANGUAGE,
  /** The default is `excel-tr` for Turkish. */
  csv: choice<CsvDialect>(["standard", "excel-tr"]),
};

export type ReviewOptions = OptionsFor<typeof REVIEW_OPTIONS>;

interface ReviewOutcome {
  games: number;
  input: InputCounts;
  /** Missing if there was nothing to review. */
  report?: { players: PlayerSummary[]; path: string; resumedGames: number };
}

/** As `reviewGames`, but holding one review at a time. `onReview` gets each in order, with its number from 1. */
export async function streamReviews(
  from: GameSource,
  options: ReviewOptions,
  onReview: (review: Review, number: number, source: string) => void,
): Promise<ReviewOutcome> {
  const settings = checkOptions("reviewGames", REVIEW_OPTIONS, options);
  const { lang: language, csv = language === "tr" ? "excel-tr" : "standard" } = settings;
  const archive = new Archive(from, { ...settings, needsPlayer: true });
  const input = archive.counts;
  using spool = new Spool();
  if (!await spool.fill(gamesToReview(archive, settings.skip), settings.signal)) return { games: 0, input };

  const player = settings.player && archive.nameFor(settings.player);
  const reviewing = await openReviewRun(archive, spool, { ...settings, player });
  await using run = reviewing.run;
  run.expectJobs(Iterator.from(spool).map(reviewing.jobFor));
  using annotated = new AtomicFile(run.path(ANNOTATED_NAME));
  using moves = new CsvFile(run.path("moves.csv"), csv);
  using games = new CsvFile(run.path("games.csv"), csv);
  using progress = run.progress("Reviewing", spool.size, "games");
  // The chart libraries take a moment to load, which the first jobs need not wait for.
  const opening = import("./report/report.ts").then(({ Report }) =>
    new Report(run.folder, spool.size, { language, player })
  );

  const roster = new Roster(player);
  let number = 0;
  for await (const { game, source = "", result, fresh } of resultsByGame(run, spool, reviewing.jobFor)) {
    const review = reviewOf(game, result, language);
    const sides: unknown[] = sidesOf(game, player);
    onReview(review, ++number, source);
    roster.add(review);
    annotated.write(formatGame(annotate(review)));
    for (const row of moveRows(review, number)) if (sides.includes(row.side)) moves.add(row);
    games.add(gameRow(review, number, source));
    (await opening).add(review);
    progress.advance(1, fresh);
  }

  if (!player) noteOnAbsentGames(run);
  const players = roster.summaries();
  if (run.caughtUp) {
    using playersFile = new CsvFile(run.path("players.csv"), csv);
    for (const summary of players) playersFile.add(playerRow(summary));
    for (const file of [annotated, moves, games, playersFile]) file.commit();
    (await opening).finish(players);
  }
  const report = { players, path: run.path("report.html"), resumedGames: run.jobs.reused };
  return { games: spool.size, input, report };
}

/** Reviews games as `review` does, and writes its reports too. */
export async function reviewGames(games: GameSource, options: ReviewOptions = {}): Promise<Review[]> {
  const reviews: Review[] = [];
  await streamReviews(games, options, (review) => reviews.push(review));
  return reviews;
}
