// Runs one position's proof as jobs, so that a journal can keep it and a queue can share it.
import { rangeText, signed } from "../../../analysis/figures.ts";
import { positionKey } from "../../../engine/notation/position.ts";
import { clamp } from "../../../engine/numbers.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { firstPitOf } from "../../../engine/rules/sowing.ts";
import type { Book } from "../../../engine/search/book.ts";
import type { TargetQuestion } from "../../../engine/search/long_proof/findings.ts";
import { LongProof, type PlannedFindings } from "../../../engine/search/long_proof/long_proof.ts";
import { BOUNDS_SHARE } from "../../../engine/search/solving.ts";
import { sizeForSteps, type SizeOptions } from "../../host/sizes.ts";
import type { Journal } from "../../jobs/journal.ts";
import { type JobOptions, questionOf, runDependentJobs } from "../../jobs/run_jobs.ts";
import { compact, duration, percent } from "../../system/terminal/format.ts";
import { note, showStatus } from "../../system/terminal/output.ts";
import { STEP_JOB, type StepJob } from "../engine_jobs.ts";

export interface LongProofSettings extends Omit<JobOptions, "size">, Omit<SizeOptions, "rules"> {
  moves?: boolean;
  /** Milliseconds for this call. Without a queue, they count from when the tablebase is ready. */
  time?: number;
  onProgress?: (line: string) => void;
}

/** A proof whose work is not kept may take this long, and so may a step, whatever the machine. */
export const UNKEPT_MILLISECONDS = 30_000;
/** A proof that has taken so many nodes is likely to repay the largest table, if it has a minute left. */
const LARGE_PROOF = { nodes: 100e6, milliseconds: 60_000 };
/** A shorter step would bring nothing back, and so calls with a tiny `time` would never get on. */
const SHORTEST_STEP_MILLISECONDS = 10;
/** How long after the time is up a step's result is still waited for. */
const GRACE_MILLISECONDS = 3000;
const REDRAW_MILLISECONDS = 1000;
const FIRST_LOG_SECONDS = 5;

const proofQuestion = (state: GameState): unknown => questionOf(STEP_JOB, { root: positionKey(state) } as StepJob);

export const hasStoredProof = (state: GameState, journal: Journal): boolean => journal.has(proofQuestion(state));

/** The proof as far as the journal has it. */
export function storedProof(state: GameState, book: Book | undefined, settings: LongProofSettings): LongProof {
  const { moves, time, journal } = settings;
  const proof = new LongProof(state, { moves, book, boundsShare: time === undefined ? undefined : BOUNDS_SHARE });
  for (const findings of journal?.findAll(proofQuestion(state)) ?? []) proof.add(findings as PlannedFindings);
  return proof;
}

/** Adds findings that came from no job. */
export function keepFindings(proof: LongProof, findings: PlannedFindings, journal?: Journal): void {
  journal?.record(proofQuestion(proof.state), findings);
  proof.add(findings);
}

function progressText({ state, tree, solution, goals: [goal], nodes }: LongProof): string {
  const value = solution.exact ? signed(solution.value) : rangeText(solution);
  if (goal?.target === undefined) return `Solving: value ${value}, ${compact(nodes)} nodes`;
  const asked = goal.move
    ? `a bound on pit ${firstPitOf(state.player) + goal.move.pit}`
    : `"at least ${signed(state.lead + goal.target)}?"`;
  const share = percent(Math.min(tree.shareDone(goal as TargetQuestion), 0.99), 0);
  return `Solving: value ${value}, ${compact(nodes)} nodes, ${asked} about ${share} done`;
}

/** Redraws a line on a terminal. A log gets a line each time that the proof has run a quarter longer. */
function showProgress(proof: LongProof, onProgress?: (line: string) => void): Disposable {
  const began = performance.now();
  let logAt = FIRST_LOG_SECONDS;
  const timer = setInterval(() => {
    const seconds = (performance.now() - began) / 1000;
    const line = `${progressText(proof)}, ${duration(seconds).replace(/\.\d+/, "")}`;
    if (onProgress || Deno.stderr.isTerminal()) return (onProgress ?? showStatus)(line);
    if (seconds < logAt) return;
    logAt = Math.max(seconds * 1.25, seconds + FIRST_LOG_SECONDS);
    note(line);
  }, REDRAW_MILLISECONDS);
  return {
    [Symbol.dispose]() {
      clearInterval(timer);
      showStatus("");
    },
  };
}

/** Works on the proof until it is done, its time is up or it is stopped. */
export async function continueProof(proof: LongProof, settings: LongProofSettings): Promise<void> {
  const { time = Infinity, queue } = settings;
  const { state, key: root } = proof;
  using held = new DisposableStack();
  const overdue = new AbortController();
  const signal = AbortSignal.any([overdue.signal, settings.signal ?? []].flat());
  let deadline: number | undefined;
  const timeLeft = (): number => deadline === undefined ? time : deadline - performance.now();
  const isLarge = (): boolean => proof.nodes >= LARGE_PROOF.nodes && timeLeft() >= LARGE_PROOF.milliseconds;

  function startClock(millisecondsAgo: number): void {
    deadline = performance.now() - millisecondsAgo + time;
    held.use(showProgress(proof, settings.onProgress));
    // Steps end in time by themselves, but a queue may have no worker left to take them.
    held.adopt(
      setInterval(() => timeLeft() < -GRACE_MILLISECONDS && overdue.abort(), REDRAW_MILLISECONDS),
      clearInterval,
    );
  }

  if (queue) startClock(0);
  // The threads are opened once, and again with a larger table if the proof turns out large.
  while (proof.goals.length > 0 && timeLeft() > 0 && !signal.aborted) {
    const wasLarge = isLarge();
    const size = sizeForSteps(state, { ...settings, rules: state.rules }, wasLarge);
    const nextJob = (running: StepJob[]): StepJob | undefined => {
      if (timeLeft() <= 0 || (isLarge() && !wasLarge)) return undefined;
      const step = proof.nextStep(running);
      return step && { ...step, root, time: clamp(timeLeft(), SHORTEST_STEP_MILLISECONDS, UNKEPT_MILLISECONDS) };
    };
    for await (const findings of runDependentJobs(STEP_JOB, nextJob, { ...settings, size, signal })) {
      if (deadline === undefined) startClock(findings.seconds * 1000);
      proof.add(findings);
      if (proof.goals.length === 0) return;
    }
  }
}
