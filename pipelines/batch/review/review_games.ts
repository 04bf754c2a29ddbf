// Reviews games on the job runner, and writes the reports as the results come in.
import { PortraitTally } from "../../../analysis/coaching/portrait.ts";
import { type PlayerSummary, Roster } from "../../../analysis/review/players.ts";
import { errorPlies, type Review, reviewOf } from "../../../analysis/review/review.ts";
import { type Moment, worstMoments } from "../../../analysis/review/worst_moments.ts";
import { Check, checkOptions, choice, type OptionsFor, refuse, TEXT, whole } from "../../../engine/checks.ts";
import { LIMITS } from "../../../engine/notation/mpgn/written.ts";
import { EFFORTS } from "../../../engine/search/judging.ts";
import { Archive, ARCHIVE_OPTIONS, type GameSource, type InputCounts } from "../../archives/archive.ts";
import type { ArchiveGame } from "../../archives/archive_game.ts";
import { type SourcedGame, Spool } from "../../archives/spool.ts";
import { RUN_OPTIONS } from "../../jobs/run_options.ts";
import { RunOutputs } from "../../jobs/run_outputs.ts";
import type { CsvDialect } from "../../system/files/csv.ts";
import { PATH } from "../../system/files/errors.ts";
import { resultsByGame, sourcedGames } from "../archive_run.ts";
import { PeerSample } from "./peer_sample.ts";
import { openReviewRun, type ReviewRun } from "./review_run.ts";
import { ReviewTables } from "./review_tables.ts";
import { withoutFirst } from "./skip.ts";

const WEB_ADDRESS = new Check((name, given) => {
  const url = URL.parse(TEXT.read(name, given).split("#")[0]);
  return url && /^https?:$/.test(url.protocol)
    ? url.href
    : refuse(name, "an address that begins with http:// or https://", given);
});

export const REVIEW_OPTIONS = {
  ...RUN_OPTIONS,
  ...ARCHIVE_OPTIONS,
  effort: choice(EFFORTS).or("default"),
  /** Reviews only this player's games, and reports on them alone. */
  player: TEXT,
  /** Starts each game this many sowings in. */
  skip: whole(0, LIMITS.sowings).or(0),
  /** The path of an opening book to add to the shipped one. */
  book: PATH,
  /** The path of a net to use in place of the shipped one. */
  net: PATH,
  /** Where the report's links find the viewer. The default is where `serve` puts it. */
  viewer: WEB_ADDRESS.or("http://127.0.0.1:8000/"),
  /** The default is `excel-tr` for Turkish. */
  csv: choice<CsvDialect>(["standard", "excel-tr"]),
};

export type ReviewOptions = OptionsFor<typeof REVIEW_OPTIONS>;

/** A review's number from 1, among how many, and its game's file and line. */
export interface ReviewPlace {
  number: number;
  games: number;
  source: string;
}

interface ReviewOutcome {
  games: number;
  input: InputCounts;
  /** Missing if there was nothing to review. */
  report?: {
    players: PlayerSummary[];
    worst: Moment<ReviewPlace>[];
    path: string;
    resumedGames: number;
    /** Those whose results are the first release's, with lines too short to explain most errors. */
    briefGames: number;
  };
}

const WORST_MOMENTS = 5;

/** Other people's games, for the archive's average. A folder that can take no new results goes without. */
async function reviewPeers({ run, jobFor }: ReviewRun, games: SourcedGame[], portrait: PortraitTally): Promise<void> {
  if (!run.canGive(games.map(jobFor))) return;
  using progress = run.progress("Averaging", games.length, "games");
  for await (const { game, result, fresh } of resultsByGame(run, games, jobFor)) {
    portrait.addOtherReview(reviewOf(game, result));
    progress.advance(1, fresh);
  }
}

/** As `reviewGames`, but holding one review at a time. `onReview` gets each in order. */
export async function streamReviews(
  from: GameSource,
  options: ReviewOptions,
  onReview: (review: Review, place: ReviewPlace) => void,
): Promise<ReviewOutcome> {
  const settings = checkOptions("reviewGames", REVIEW_OPTIONS, options);
  const { rules = "mangala", skip, viewer, lang: language, csv = language === "tr" ? "excel-tr" : "standard" } =
    settings;
  const peers = new PeerSample();
  function onPeers({ game }: ArchiveGame): void {
    const shortened = withoutFirst(skip, game);
    portrait?.addOther(shortened);
    peers.add(shortened);
  }
  const archive = new Archive(from, { ...settings, needsPlayer: true, onPeers });
  const input = archive.counts;
  const player = settings.player && await archive.nameFor(settings.player);
  const portrait = player ? new PortraitTally(player) : undefined;
  using spool = new Spool();
  if (!await spool.fill(sourcedGames(archive, (game) => withoutFirst(skip, game)), settings.signal)) {
    return { games: 0, input };
  }

  const reviewing = await openReviewRun(archive, spool, { ...settings, rules, player });
  await using run = reviewing.run;
  run.expectJobs(Iterator.from(spool).map(reviewing.jobFor));
  const reported = Iterator.from(spool).map(({ game }) => [{ ...game, start: `${game.start}` }, player]);
  const outputs = new RunOutputs(run.folder, reported, "game");
  using tables = new ReviewTables(outputs, csv, player);
  using progress = run.progress("Reviewing", spool.size, "games");
  // The chart libraries take a moment to load, which the first jobs need not wait for.
  const opening = import("./report/report.ts").then(({ Report }) =>
    new Report(outputs, spool.size, { language, player, viewer })
  );

  const roster = new Roster(player), worst = worstMoments<ReviewPlace>(WORST_MOMENTS);
  let briefGames = 0;
  for await (const { game, number, source = "", result, fresh } of resultsByGame(run, spool, reviewing.jobFor)) {
    const review = reviewOf(game, result, language), place = { number, games: spool.size, source };
    onReview(review, place);
    roster.add(review);
    for (const ply of errorPlies(review, player)) worst.add({ review, ply, place });
    portrait?.add(review, number);
    tables.add(review, number, source);
    (await opening).add(review);
    if (result.some(({ loss, sequels }) => loss > 0 && !sequels)) briefGames++;
    progress.advance(1, fresh);
  }

  const resumedGames = run.jobs.reused, players = roster.summaries();
  if (portrait) await reviewPeers(reviewing, peers.games, portrait);
  if (run.caughtUp) {
    tables.commit(players);
    // Trends and averages of only the first games would mislead.
    (await opening).finish(players, run.interrupted ? undefined : portrait?.portrait(players[0]));
  }
  const report = { players, worst: worst.items, path: run.path("report.html"), resumedGames, briefGames };
  return { games: spool.size, input, report };
}

/** Reviews games as `review` does, and writes its reports too. */
export async function reviewGames(games: GameSource, options: ReviewOptions = {}): Promise<Review[]> {
  const reviews: Review[] = [];
  await streamReviews(games, options, (review) => reviews.push(review));
  return reviews;
}
