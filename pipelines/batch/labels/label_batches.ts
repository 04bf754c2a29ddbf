// Labels batches of positions. A job for each batch proves the easy ones, and any that is left becomes a long proof.
import { parsePosition } from "../../../engine/notation/position.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { pitsOf } from "../../../engine/rules/sowing.ts";
import type { Book } from "../../../engine/search/book.ts";
import type { Label } from "../../../engine/search/labelling.ts";
import type { Solution } from "../../../engine/search/solving.ts";
import { estimated } from "../../../engine/search/value.ts";
import { readBook } from "../../host/engine_files.ts";
import { MANY_PROOFS } from "../../host/sizes.ts";
import type { Journal } from "../../jobs/journal.ts";
import { type JobOptions, questionOf, runJobsFor } from "../../jobs/run_jobs.ts";
import { VALUE_JOB, type ValueJob } from "../engine_jobs.ts";
import {
  continueProof,
  hasStoredProof,
  type LongProofSettings,
  storedProof,
  UNKEPT_MILLISECONDS,
} from "../positions/long_proofs.ts";
import { writeProofTop } from "../positions/proof_top.ts";
import type { PositionBatch } from "./label_table.ts";
import type { PositionBatches } from "./position_batches.ts";

export interface BatchSettings extends JobOptions, LongProofSettings {
  journal: Journal;
  book?: string | false;
  /** Gets the solution of each of a few positions, and among many, of a long proof that was stopped. */
  onSolution(solution: Solution): void;
}

export interface LabelledBatch {
  batch: PositionBatch;
  labels: Label[];
  /** False if no work was needed. */
  fresh: boolean;
}

function labelOf(state: GameState, { value, exact, moves }: Solution, everyMove?: boolean): Label {
  if (!everyMove) return { value, exact };
  if (!exact || !state.legal.every((pit) => pit in moves)) return estimated(value);
  return { value, exact, moves: pitsOf(state.player).map((pit) => moves[pit] ?? null) };
}

/** A few positions are long proofs from the start, so that all threads work on each. They only look in the journal. */
async function* firstTries(batches: PositionBatches, settings: BatchSettings): AsyncGenerator<LabelledBatch> {
  const { moves, time, journal } = settings;
  const jobFor = ({ positions }: PositionBatch): ValueJob => ({
    positions,
    moves,
    time,
    patience: UNKEPT_MILLISECONDS,
  });
  if (batches.size <= MANY_PROOFS) {
    for (const batch of batches) {
      const stored = journal.find(questionOf(VALUE_JOB, jobFor(batch))) as Label[] | undefined;
      yield { batch, labels: stored ?? [], fresh: false };
    }
    return;
  }
  for await (const { item, result, fresh } of runJobsFor(VALUE_JOB, batches, jobFor, settings)) {
    yield { batch: item, labels: result, fresh };
  }
}

/** Each position has its `time` anew in each call, so a stored estimate is never the last word. */
export async function* labelBatches(batches: PositionBatches, settings: BatchSettings): AsyncGenerator<LabelledBatch> {
  const { moves, journal, signal, size: { rules } } = settings;
  const areFew = batches.size <= MANY_PROOFS;
  let book: Book | undefined;
  let rows = 0;
  for await (const { batch, labels, fresh } of firstTries(batches, settings)) {
    for (const [i, position] of batch.positions.entries()) {
      rows++;
      if (labels[i]?.exact) continue;
      const state = parsePosition(position, rules);
      const hasHadItsTime = fresh && labels[i] !== undefined;
      if (hasHadItsTime && !hasStoredProof(state, journal)) continue;
      book ??= readBook(rules, settings.book);
      const proof = storedProof(state, book, settings);
      if (!hasHadItsTime) await continueProof(proof, settings);
      if (areFew || signal?.aborted) settings.onSolution(proof.solution);
      if (areFew) writeProofTop(proof, journal.path(`position-${rows}.proof`));
      if (signal?.aborted) return;
      labels[i] = labelOf(state, proof.solution, moves);
    }
    yield { batch, labels, fresh };
  }
}
