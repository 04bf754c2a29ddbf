// Reviews games on the job runner, and writes the reports as the results come in.
import { Baseline } from "../../../analysis/coaching/baseline.ts";
import { plural } from "../../../analysis/figures.ts";
import { Standings } from "../../../analysis/ratings/standings.ts";
import { type PlayerSummary, Roster } from "../../../analysis/review/players.ts";
import { type Moment, worstMoments } from "../../../analysis/review/ranking.ts";
import { errorPlies, type Review, reviewOf } from "../../../analysis/review/review.ts";
import { Check, checkOptions, choice, type OptionsFor, refuse, SWITCH, TEXT, whole } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { type Game, givenMoves } from "../../../engine/notation/game.ts";
import { LIMITS } from "../../../engine/notation/mpgn/written.ts";
import { type Effort, EFFORTS } from "../../../engine/search/judging.ts";
import { Archive, ARCHIVE_OPTIONS, type GameSource, type InputCounts } from "../../archives/archive.ts";
import type { ArchiveGame } from "../../archives/selection.ts";
import { type SourcedGame, Spool } from "../../archives/spool.ts";
import type { Work } from "../../host/sizes.ts";
import { sizeOfRun } from "../../jobs/open_run.ts";
import { commandOfCall } from "../../jobs/run_command.ts";
import { RUN_OPTIONS, runJobsFor } from "../../jobs/run_jobs.ts";
import { loadResources } from "../../players/resources.ts";
import { PATH } from "../../system/errors.ts";
import type { CsvDialect } from "../../system/files/csv.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { archiveWords, gamesToShow, openArchiveRun, sourcedGames } from "../archive_run.ts";
import { jobLineOf, REVIEW_JOB } from "../engine_jobs.ts";
import { PeerSample } from "./peers.ts";
import type { ReviewWriter } from "./review_writer.ts";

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
  /** Writes a site to hand out, with standings and each player's page and worksheet, in place of the report. */
  site: SWITCH,
  /** The address of a published viewer. By default, links lead to a copy in the folder. */
  viewer: WEB_ADDRESS,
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
  };
}

const WORST_MOMENTS = 5;
const SITE_OUTPUTS = /^(index\.html|standings\.csv)$/;
const OUTPUTS = /^(annotated\.mpgn|(moves|games|players)\.csv|report(-\d+)?\.html)$/;
const WORK: Record<Effort, Work> = { quick: "quickReview", default: "defaultReview", exact: "proofs" };

/** A game that begins so many sowings in, with its notes. */
function withoutFirst(sowings: number, game: Game): Game {
  const { tags, start, moves, comments, glyphs, variations } = game;
  function renumbered<Note>(notes: Record<number, Note>, least: number): Record<number, Note> {
    const moved = Object.entries(notes).map(([ply, note]) => [Number(ply) - sowings, note] as const);
    return Object.fromEntries(moved.filter(([ply]) => ply >= least));
  }
  return {
    tags: tags.GivenMoves ? { ...tags, GivenMoves: `${Math.max(givenMoves({ tags }) - sowings, 0)}` } : tags,
    start: start.after(...moves.slice(0, sowings)),
    moves: moves.slice(sowings),
    comments: renumbered(comments, 0),
    ...glyphs && { glyphs: renumbered(glyphs, 1) },
    ...variations && { variations: renumbered(variations, 1) },
  };
}

/** As `reviewGames`, but holding one review at a time. `onReview` gets each in order. */
export async function streamReviews(
  from: GameSource,
  options: ReviewOptions,
  onReview: (review: Review, place: ReviewPlace) => void,
): Promise<ReviewOutcome> {
  const settings = checkOptions("reviewGames", REVIEW_OPTIONS, options);
  const { rules = "mangala", effort, book, net, skip, site, viewer, lang: language, signal } = settings;
  const { csv = language === "tr" ? "excel-tr" : "standard" } = settings;
  if (site && settings.player) throw new InputError("--site makes every player's page: leave out --player");
  const peers = new PeerSample(), baseline = new Baseline(), standings = site ? new Standings() : undefined;
  function onPeers({ game }: ArchiveGame): void {
    const shortened = withoutFirst(skip, game);
    baseline.addOther(shortened);
    peers.add(shortened);
  }
  const archive = new Archive(from, { ...settings, needsPlayer: true, onPeers });
  const input = archive.counts;
  const player = settings.player && await archive.nameFor(settings.player);
  function prepare(game: Game): Game {
    standings?.add(game);
    return withoutFirst(skip, game);
  }
  using spool = new Spool();
  if (!await spool.fill(sourcedGames(archive, prepare), signal)) return { games: 0, input };

  const size = sizeOfRun(WORK[effort], { ...settings, rules });
  const jobOptions = { ...settings, size, resources: await loadResources(rules, settings) };
  const onlyProofs = effort === "exact";
  const words = [...archiveWords(archive), ...effort === "default" ? [] : [`--${effort}`]];
  using journal = await openArchiveRun(archive, spool, {
    command: "review",
    commandLine: commandOfCall("review", words, REVIEW_OPTIONS, { ...settings, effort: undefined }),
    title: player ?? "",
    // A book or a net makes a proof quicker, so it decides only which moves get estimates.
    settings: onlyProofs ? { effort } : { effort, ownBook: book, ownNet: net },
    onlyProofs,
    outputs: site ? SITE_OUTPUTS : OUTPUTS,
  }, jobOptions);
  const games = journal.readOnly && !signal?.aborted ? gamesToShow(journal, spool) : spool.size;
  if (site && games < spool.size) throw journal.refusal();
  const shown = (): IteratorObject<SourcedGame> => Iterator.from(spool).take(games);
  const items = shown().map(({ game }) => [{ ...game, start: `${game.start}` }, player]);
  const jobs = { ...jobOptions, journal }, writing = { jobs, games, items, language, csv, viewer };
  using progress = new Progress("Reviewing", games, "games", settings.onProgress);
  using opened = new DisposableStack();
  let writer: ReviewWriter | undefined;
  // The chart libraries take a moment to load, which the first jobs need not wait for.
  async function openWriter(): Promise<ReviewWriter> {
    if (standings) return new (await import("./season/site_writer.ts")).SiteWriter(writing, standings);
    const subject = player ? { player, baseline, peers: peers.games } : undefined;
    return new (await import("./report_writer.ts")).ReportWriter(writing, subject);
  }

  const roster = new Roster(player);
  const worst = worstMoments<ReviewPlace>(WORST_MOMENTS);
  const jobFor = ({ game }: SourcedGame) => ({ ...jobLineOf(game), effort });
  let number = 0;
  let resumedGames = 0;
  for await (const { item, result, fresh } of runJobsFor(REVIEW_JOB, shown(), jobFor, jobs)) {
    const { game, source = "" } = item;
    number++;
    if (!fresh) resumedGames++;
    const review = reviewOf(game, result, language);
    const place = { number, games, source };
    onReview(review, place);
    roster.add(review);
    for (const ply of errorPlies(review, player)) worst.add({ review, ply, place });
    writer ??= opened.use(await openWriter());
    writer.add(review, number, source);
    progress.advance(1, fresh);
  }

  const players = roster.summaries();
  writer ??= opened.use(await openWriter());
  await writer.runOwnJobs();
  if (!signal?.aborted || journal.isCoveredBy(resumedGames)) await writer.finish(players);
  const path = journal.path(site ? "index.html" : "report.html");
  if (games < spool.size) throw journal.refusal(`It was stopped, and ${path} has its first ${plural(games, "game")}`);
  if (!signal?.aborted) journal.finish();
  const report = { players, worst: worst.items, path, resumedGames };
  return { games, input, report };
}

/** Reviews games as `review` does, and writes its reports too. */
export async function reviewGames(games: GameSource, options: ReviewOptions = {}): Promise<Review[]> {
  const reviews: Review[] = [];
  await streamReviews(games, options, (review) => reviews.push(review));
  return reviews;
}
