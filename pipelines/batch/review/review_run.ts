// Reviews games on the job runner, and writes the reports as the results come in.
import { sidesOf } from "../../../analysis/names.ts";
import { annotate } from "../../../analysis/review/annotate.ts";
import { type PlayerSummary, Roster } from "../../../analysis/review/players.ts";
import { type Review, reviewOf } from "../../../analysis/review/review.ts";
import type { Language } from "../../../analysis/review/words.ts";
import { formatGame } from "../../../engine/notation/mpgn/writer.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { type Effort, type Judgement, NODES } from "../../../engine/search/judging.ts";
import { ANNOTATED_NAME } from "../../archives/archive_files.ts";
import type { SourcedGame, Spool } from "../../archives/spool.ts";
import { DEFAULT_TABLE } from "../../host/tablebase.ts";
import type { RunSettings } from "../../jobs/dispatcher.ts";
import { estimateTraits } from "../../jobs/journal/traits.ts";
import { openRun } from "../../jobs/open_run.ts";
import type { Run } from "../../jobs/run.ts";
import { AtomicFile } from "../../system/files/atomic.ts";
import { type CsvDialect, CsvFile } from "../../system/files/csv.ts";
import { addsUp, REVIEW_JOB, type ReviewJob } from "./review_job.ts";
import { gameRow, moveRows, playerRow } from "./review_tables.ts";

export interface ReviewSettings {
  effort: Effort;
  rules: RulesName;
  table?: number;
  /** Report on this player alone. */
  player?: string;
  language?: Language;
  csv?: CsvDialect;
  /** The paths that the games came from. */
  inputs?: string[];
}

export interface ReviewOutcome {
  players: PlayerSummary[];
  folder: string;
  games: number;
  resumedGames: number;
}

const HASH: Record<Effort, number> = { quick: 2, default: 16, exact: 96 };
const OUTPUTS = /^(annotated\.mpgn|(moves|games|players)\.csv|report(-\d+)?\.html)$/;

async function openReviewRun(
  spool: Spool,
  { effort, rules, table, player, inputs }: ReviewSettings,
  options: RunSettings,
): Promise<Run<ReviewJob, Judgement[]>> {
  const { proofs, estimate } = NODES[effort];
  const run = await openRun({
    kind: REVIEW_JOB,
    command: "review",
    title: player ?? "",
    settings: { effort, inputs: spool.digest() },
    needs: { rules, table: table ?? DEFAULT_TABLE, hash: HASH[effort] },
    ...effort !== "exact" && {
      sizes: { table },
      traits: {
        ...await estimateTraits(rules, ["the book"]),
        [`the ${effort} effort`]: `proofs=${proofs},estimate=${estimate}`,
      },
    },
    outputs: OUTPUTS,
    inputs,
    jobCount: spool.size,
    question: ({ start, moves }) => [start, moves],
    isProven: (judgements) => judgements.every(({ exact }) => exact),
  }, options);
  run.vouchFor = (job, judgements) => addsUp(job, judgements, rules);
  return run;
}

/** `onReview` gets each game in order, with its number from 1. */
export async function reviewGames(
  spool: Spool,
  settings: ReviewSettings,
  options: RunSettings,
  onReview: (review: Review, number: number, source: string) => void,
): Promise<ReviewOutcome> {
  const { effort, player, csv } = settings;
  await using run = await openReviewRun(spool, settings, options);
  run.expectJobs(spool.size);
  using annotated = new AtomicFile(run.path(ANNOTATED_NAME));
  using moves = new CsvFile(run.path("moves.csv"), csv);
  using games = new CsvFile(run.path("games.csv"), csv);
  using progress = run.progress("Reviewing", spool.size, "games");
  // The chart libraries take a moment to load, which the first jobs need not wait for.
  const opening = import("./report/report.ts").then(({ Report }) => new Report(run.folder, spool.size, settings));

  const roster = new Roster(player);
  const waiting: SourcedGame[] = [];
  function* jobs(): Generator<ReviewJob> {
    for (const sourced of spool) {
      waiting.push(sourced);
      yield { start: `${sourced.game.start}`, moves: sourced.game.moves, effort };
    }
  }
  let number = 0;
  for await (const { result, fresh } of run.results(jobs())) {
    const { game, source } = waiting.shift()!;
    const review = reviewOf(game, result);
    const sides: unknown[] = sidesOf(game, player);
    onReview(review, ++number, source);
    roster.add(review);
    annotated.write(formatGame(annotate(review)));
    for (const row of moveRows(review, number)) if (sides.includes(row.side)) moves.add(row);
    games.add(gameRow(review, number, source));
    (await opening).add(review);
    progress.advance(1, fresh);
  }

  const players = roster.summaries();
  if (run.caughtUp) {
    using playersFile = new CsvFile(run.path("players.csv"), csv);
    for (const summary of players) playersFile.add(playerRow(summary));
    for (const file of [annotated, moves, games, playersFile]) file.commit();
    (await opening).finish(players);
  }
  return { players, folder: run.folder, games: number, resumedGames: run.jobs.reused };
}
