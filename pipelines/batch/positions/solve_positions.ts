// Solves positions one at a time, for someone who is waiting. A proof that takes long moves to a folder under `runs/`.
import { type Checked, checkOptions, type OptionsFor, SWITCH, whole } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { finalState } from "../../../engine/notation/game.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import type { Findings } from "../../../engine/search/long_proof/findings.ts";
import type { Solution } from "../../../engine/search/solving.ts";
import { readBook } from "../../host/engine_files.ts";
import { HASH, sizeForSteps } from "../../host/sizes.ts";
import { openRun, settingsOfRuns } from "../../jobs/open_run.ts";
import { QUEUE } from "../../jobs/queue/address.ts";
import { commandOfCall } from "../../jobs/run_command.ts";
import type { JobOptions } from "../../jobs/run_jobs.ts";
import type { Run } from "../../jobs/run_record.ts";
import { loadResources } from "../../players/resources.ts";
import { Failure } from "../../system/errors.ts";
import { note, warn } from "../../system/terminal/output.ts";
import { DirectSolver } from "./direct_solver.ts";
import { continueProof, keepFindings, storedProof, UNKEPT_MILLISECONDS } from "./long_proofs.ts";
import { writeProofTop } from "./proof_top.ts";
import { Answerer, type BadInput, Questions } from "./questions.ts";
import { POSITION_OPTIONS } from "./read_positions.ts";

export const SOLUTION_OPTIONS = {
  ...POSITION_OPTIONS,
  hash: HASH,
  moves: SWITCH,
  time: whole(1, 2 ** 31),
  queue: QUEUE,
};

/** The `signal` ends the proof in hand, which is then the last one. */
type Settings = Checked<typeof SOLUTION_OPTIONS> & { signal?: AbortSignal };

/** A long proof names the folder that keeps it. Its nodes and seconds are those of all its threads and calls together. */
export type KeptSolution = Solution & { folder?: string };

const COMMAND = "proof";

/** Nobody asked for this folder, so the proof goes on without it if it cannot be had. */
async function openProofRun(state: GameState, options: JobOptions): Promise<Run | undefined> {
  const [position, { rules }] = [`${state}`, state];
  const commandLine = commandOfCall("solve", [position], SOLUTION_OPTIONS, { ...options, rules, file: undefined });
  const plan = {
    command: COMMAND,
    commandLine,
    title: `${rules} ${position}`,
    settings: { position },
    onlyProofs: true,
  };
  try {
    return await openRun(plan, options);
  } catch (error) {
    if (!(error instanceof InputError || error instanceof Failure)) throw error;
    warn(`this proof's work is not kept: ${error.message}`);
  }
}

async function solveAtLength(state: GameState, settings: Settings, soFar?: Findings): Promise<KeptSolution> {
  const { rules } = state;
  const size = sizeForSteps(state, { ...settings, rules }, false);
  const resources = await loadResources(rules, settings);
  using journal = await openProofRun(state, { ...settings, size, resources });
  const options = { ...settings, resources, journal };
  const proof = storedProof(state, readBook(rules, settings.book), options);
  const isResumed = proof.nodes > 0;
  if (soFar) keepFindings(proof, soFar, journal);
  if (journal && proof.goals.length > 0) {
    const action = isResumed ? "Going on from" : "Keeping this proof's work in";
    note(`${action} ${journal.folder}. After a stop, the same command resumes.`);
  }
  if (isResumed && proof.goals.length === 0) note(`Nothing is left to prove after the work in ${journal!.folder}.`);
  await continueProof(proof, options);
  if (journal) writeProofTop(proof, journal.path("position-1.proof"));
  if (proof.goals.length === 0) journal?.finish();
  return { ...proof.solution, folder: journal?.folder };
}

/** With `isOpen`, more groups may come, of any positions. */
async function* solveAll(
  groups: Iterable<GameState[]>,
  rules: RulesName,
  settings: Settings & { isOpen: boolean },
): AsyncGenerator<KeptSolution> {
  const { time, queue, signal } = settings;
  const patience = (time ?? Infinity) > UNKEPT_MILLISECONDS ? UNKEPT_MILLISECONDS : Infinity;
  const begun = new Set(settingsOfRuns(COMMAND).filter((run) => run.rules === rules).map(({ position }) => position));
  let direct: DirectSolver | undefined;
  const closeDirect = (): void => {
    direct?.[Symbol.dispose]();
    direct = undefined;
  };
  try {
    for (const states of groups) {
      await direct?.expect(states);
      for (const [i, state] of states.entries()) {
        if (signal?.aborted) return;
        if (queue || begun.has(`${state}`)) {
          closeDirect();
          yield await solveAtLength(state, settings);
          continue;
        }
        if (i > 0) await direct?.prepareNext();
        direct ??= await DirectSolver.open(states.slice(i), settings);
        const { solution, findings } = await direct.solve(state, patience);
        if (findings) {
          closeDirect();
          begun.add(`${state}`);
        }
        yield findings
          ? await solveAtLength(state, { ...settings, time: time && time - patience }, findings)
          : solution;
      }
    }
  } finally {
    closeDirect();
  }
}

interface SolveListeners {
  onSolution(state: GameState, solution: KeptSolution): void;
  onBadLine?(bad: BadInput): void;
  signal?: AbortSignal;
}

/** Passes on each solution in order, and returns the number of the file's bad lines. */
export async function solvePositions(
  texts: string[],
  options: OptionsFor<typeof SOLUTION_OPTIONS>,
  { onSolution, onBadLine, signal }: SolveListeners,
): Promise<number> {
  const settings = { ...checkOptions("solvePositions", SOLUTION_OPTIONS, options), signal };
  const questions = new Questions(texts, settings, onBadLine);
  await using solver = new Answerer(
    questions,
    ({ rules }: GameState) => rules,
    (groups, rules) => solveAll(groups, rules, { ...settings, isOpen: questions.isOpen }),
  );
  for await (const round of questions.rounds((listed) => ({ state: finalState(listed), line: listed.line }), signal)) {
    let answered = 0;
    for await (const [state, solution] of solver.answer(round.map(({ state }) => state))) {
      questions.passOnBadLines(round[answered++].line ?? 0);
      onSolution(state, solution);
    }
  }
  return questions.source.badLines;
}
