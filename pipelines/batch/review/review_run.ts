// A review's folder, and the jobs that go into it.
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { type Allowance, type Effort, type Judgement, NODES } from "../../../engine/search/judging.ts";
import type { Archive } from "../../archives/archive.ts";
import type { SourcedGame, Spool } from "../../archives/spool.ts";
import { tableSize } from "../../host/memory.ts";
import { DEFAULT_TABLE } from "../../host/tablebase.ts";
import { estimateTraits } from "../../jobs/journal/traits.ts";
import { openRun } from "../../jobs/open_run.ts";
import type { Run } from "../../jobs/run.ts";
import type { RunSettings } from "../../jobs/run_options.ts";
import { fileSupplies } from "../../players/supplies.ts";
import { archivePlan } from "../archive_run.ts";
import { addsUp, HASH_MEGABYTES, REVIEW_JOB, type ReviewJob } from "./review_job.ts";

interface ReviewSettings extends RunSettings {
  rules: RulesName;
  effort: Effort;
  table?: number;
  player?: string;
  book?: string;
  net?: string;
}

export interface ReviewRun {
  run: Run<ReviewJob, Judgement[]>;
  jobFor(sourced: SourcedGame): ReviewJob;
}

const OUTPUTS = /^(annotated\.mpgn|(moves|games|players)\.csv|report(-\d+)?\.html)$/;

const effortTrait = (effort: Effort): string => `the ${effort} effort`;
const nodesText = (effort: Allowance): string => `proofs=${NODES[effort].proofs},estimate=${NODES[effort].estimate}`;

/** The caller disposes of its `run`. */
export async function openReviewRun(archive: Archive, spool: Spool, settings: ReviewSettings): Promise<ReviewRun> {
  const { effort, rules, table, player, book, net } = settings;
  const supplies = await fileSupplies(rules, { book, net });
  const jobsWith = (effort: Allowance) => ({ game }: SourcedGame): ReviewJob => (
    { start: `${game.start}`, moves: game.moves, effort, net }
  );
  // A book or a net makes a proof quicker, so it decides only which moves get estimates.
  const chosen = { effort, ...effort !== "exact" && { ownBook: book, ownNet: net } };
  const run = await openRun({
    kind: REVIEW_JOB,
    command: "review",
    title: player ?? "",
    ...archivePlan(archive, spool, jobsWith(effort), chosen),
    needs: {
      rules,
      table: effort === "exact" ? tableSize(settings) : table ?? DEFAULT_TABLE,
      hash: HASH_MEGABYTES[effort],
    },
    ...effort !== "exact" && {
      sizes: { table },
      traits: {
        ...await estimateTraits(rules, supplies, ["the book"]),
        [effortTrait(effort)]: nodesText(effort),
      },
      formerTraits: { [effortTrait("default")]: nodesText("modest") },
    },
    outputs: OUTPUTS,
    question: ({ start, moves }) => [start, moves],
    isProven: (judgements) => judgements.every(({ exact }) => exact),
  }, { ...settings, supplies });
  run.vouchFor = (job, judgements) => addsUp(job, judgements, rules);
  return { run, jobFor: jobsWith(run.traits[effortTrait("default")] === nodesText("modest") ? "modest" : effort) };
}
