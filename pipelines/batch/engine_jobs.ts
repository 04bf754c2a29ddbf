// The jobs that ask about given positions and games. Every thread loads this file, so it imports no pipeline.
import { isSharp } from "../../analysis/openings/sharpness.ts";
import { answerTo, type ExerciseAnswer, type ProvenError } from "../../analysis/puzzles/exercise.ts";
import { missedPuzzlesIn, puzzlesIn } from "../../analysis/puzzles/mine.ts";
import type { Puzzle } from "../../analysis/puzzles/puzzle.ts";
import { needsLines } from "../../analysis/review/review.ts";
import { type SuitePosition, suitePositionAt } from "../../analysis/suite.ts";
import { finalState, type Line } from "../../engine/notation/game.ts";
import { parsePosition } from "../../engine/notation/position.ts";
import { deriveSeed } from "../../engine/random.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { finish } from "../../engine/search/budget.ts";
import type { Effort, Judgement } from "../../engine/search/judging.ts";
import type { Label, LabelLimits } from "../../engine/search/labelling.ts";
import { stonesIn } from "../../engine/search/long_proof/findings.ts";
import type { PlannedFindings, PlannedStep } from "../../engine/search/long_proof/long_proof.ts";
import type { Analysis } from "../../engine/search/thinking.ts";
import type { JobKind } from "../jobs/job_worker.ts";
import { EngineFault, type Entrant } from "../players/entrants.ts";
import type { Seat } from "../players/seat.ts";

/** A line of play, as JSON. */
export interface JobLine {
  start: string;
  moves: number[];
}

export const jobLineOf = ({ start, moves }: Line): JobLine => ({ start: `${start}`, moves });
const parseJobLine = ({ start, moves }: JobLine, rules: RulesName): Line => (
  { start: parsePosition(start, rules), moves }
);

/** The positions of one job share a hash, so related ones should go together. The limits are for each position. */
export interface ValueJob extends Omit<LabelLimits, "stop"> {
  positions: string[];
  /** Milliseconds for the whole job. If they run out, its result has labels only for the positions before that. */
  patience?: number;
}

/** Proves positions, for books, labels, grades and repertoires. Where a limit ends a proof, it gives an estimate. */
export const VALUE_JOB: JobKind<ValueJob, Label[]> = {
  name: "value",
  module: import.meta.url,
  question: ({ positions }) => positions,
  run({ positions, patience = Infinity, ...limits }, worker) {
    const engine = worker.freshEngine();
    const giveUpAt = performance.now() + patience;
    const stop = (): boolean => performance.now() > giveUpAt;
    const labels: Label[] = [];
    for (const position of positions) {
      const label = engine.label(position, { ...limits, stop });
      if (stop() && !label.exact) break;
      labels.push(label);
    }
    return labels;
  },
};

/** `root` is the key of the position whose proof the step belongs to. */
export type StepJob = PlannedStep & { root: string };

export const STEP_JOB: JobKind<StepJob, PlannedFindings> = {
  name: "step",
  module: import.meta.url,
  question: ({ root }) => ({ root }),
  run: (job, worker) => ({ ...worker.takeStep(job, stonesIn(job.root)), forBounds: job.forBounds }),
};

export interface MoveJob {
  lines: JobLine[];
  player: Entrant;
  seed: number;
  /** Whether the answer has the whole line that the player expects. */
  withLine?: boolean;
  /** Whoever asked shares this flag, and sets it to 1 on leaving. A job that has one cannot go through a queue. */
  abandoned?: Int32Array;
}

/** An `Analysis`, but a guest need not give a value or a depth, and may fail to give a move. */
export interface PlayerAnalysis extends Omit<Analysis, "value" | "depth"> {
  value: number | null;
  depth: number | null;
  /** What the guest did instead of moving. */
  forfeit?: string;
}

export const NO_MOVE = { best: null, value: null, exact: false, depth: null, nodes: 0, seconds: 0, pv: [] };

async function askSeat(seat: Seat, line: Line, { seed, withLine, abandoned }: MoveJob): Promise<PlayerAnalysis> {
  const state = finalState(line);
  const position = `${state}`;
  const stop = abandoned && (() => Atomics.load(abandoned, 0) === 1);
  try {
    await seat.begin();
    const choice = await seat.choose({ line, state, seed: deriveSeed(seed, ...state.pits), withLine, stop });
    return { position, ...choice };
  } catch (error) {
    if (!(error instanceof EngineFault)) throw error;
    return { position, ...NO_MOVE, forfeit: error.message };
  }
}

/** Asks a player for their move at the end of each line. */
export const MOVE_JOB: JobKind<MoveJob, PlayerAnalysis[]> = {
  name: "move",
  module: import.meta.url,
  async run(job, worker) {
    const [seat] = worker.freshSeats([job.player]);
    const analyses = [];
    for (const line of job.lines.map((line) => parseJobLine(line, worker.rules))) {
      const state = finalState(line);
      analyses.push(state.gameOver ? worker.freshEngine().analyze(state) : await askSeat(seat, line, job));
    }
    return analyses;
  },
};

/** A game is known by its start and moves, so a corrected name or date costs nothing. */
export const gameQuestion = ({ start, moves }: JobLine): unknown => [start, moves];

export const REVIEW_JOB: JobKind<JobLine & { effort: Effort }, Judgement[]> = {
  name: "review",
  module: import.meta.url,
  question: gameQuestion,
  run: ({ effort, ...line }, worker) => finish(worker.freshEngine().judgeMoves(line, { effort, needsLines })),
};

/** With `missed`, it finds both sides' errors, so that the result serves any player. */
export const PUZZLE_JOB: JobKind<JobLine & { missed?: boolean }, Puzzle[]> = {
  name: "puzzles",
  module: import.meta.url,
  // The mark keeps out stored results that have only some of a game's errors.
  question: (job) => job.missed ? [gameQuestion(job), "every error"] : gameQuestion(job),
  run(job, worker) {
    const mine = job.missed ? missedPuzzlesIn : puzzlesIn;
    return mine(worker.freshEngine(), parseJobLine(job, worker.rules));
  },
};

/** The result is null if the proofs take too long. */
export const ANSWER_JOB: JobKind<ProvenError & { position: string }, ExerciseAnswer | null> = {
  name: "answer",
  module: import.meta.url,
  question: ({ position }) => ({ answerTo: position }),
  run: (job, worker) => answerTo(worker.freshEngine(), parsePosition(job.position, worker.rules), job) ?? null,
};

/** Its job is a position. The result is null if that does not suit a test suite. */
export const SUITE_JOB: JobKind<string, SuitePosition | null> = {
  name: "suite",
  module: import.meta.url,
  run: (position, worker) => suitePositionAt(worker.freshEngine(), parsePosition(position, worker.rules)) ?? null,
};

/** The result is the value at the end of the line, or null if that position is not sharp. */
export const SHARP_JOB: JobKind<JobLine, Label | null> = {
  name: "sharp",
  module: import.meta.url,
  run(line, worker) {
    const [engine, state] = [worker.freshEngine(), finalState(parseJobLine(line, worker.rules))];
    return isSharp(engine, state) ? engine.label(state, {}) : null;
  },
};
