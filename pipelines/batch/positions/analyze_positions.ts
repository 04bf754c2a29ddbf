// A player's moves in a list of positions, and what they lose against perfect play.
import { type Grade, GradeTally } from "../../../analysis/review/grade.ts";
import { checkOptions, type OptionsFor, SWITCH, TEXT } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { finalState } from "../../../engine/notation/game.ts";
import type { Position } from "../../../engine/notation/position.ts";
import { SEED } from "../../../engine/random.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import type { ListedPosition } from "../../archives/position_entry.ts";
import { RUN_OPTIONS } from "../../jobs/run_jobs.ts";
import { ENGINES } from "../../players/engine_spec.ts";
import { PLAYER, type PlayerSource } from "../../players/entrants.ts";
import { type Forfeits, Misconduct, type Overruns } from "../../players/misconduct.ts";
import { sourceName } from "../../system/files/text.ts";
import type { PlayerAnalysis } from "../engine_jobs.ts";
import { askPlayer, type AskSettings, fileMoves } from "./ask_player.ts";
import { type ChosenMove, gradeMoves, type GroupGrade, GroupTallies, type RowCells } from "./grade_moves.ts";
import { Answerer, type BadInput, Questions } from "./questions.ts";
import { POSITION_OPTIONS } from "./read_positions.ts";

export const USUAL_PLAYER = "expert";

export const ANALYSIS_OPTIONS = {
  ...POSITION_OPTIONS,
  engine: ENGINES,
  seed: SEED,
  /** Stops a guest, and grading. */
  signal: RUN_OPTIONS.signal,
  onProgress: RUN_OPTIONS.onProgress,
  /** The default is `expert`, or with `grade` the moves in the file's `move` column, if it has one. */
  player: PLAYER,
  /** Proves each position, and what the player's move lost there. */
  grade: SWITCH.or(false),
  /** With `grade`, a column of the file whose cells sort its rows into groups, each with a grade of its own. */
  by: TEXT,
};

export type AnalysisOptions = OptionsFor<typeof ANALYSIS_OPTIONS>;

/** These fields come with `grade`, and are null where no move was made. So do the file's other columns. */
export interface GradedAnalysis extends PlayerAnalysis {
  loss?: number | null;
  provenValue?: number | null;
  provenBest?: number | null;
}

export interface AnalysisSummary {
  /** Null without `grade`. Its `player` is who was graded: a player's name, or the file's. */
  grade: Grade & { player: string } | null;
  /** Null without `by`. */
  groups: GroupGrade[] | null;
  /** Their `games` count positions. */
  forfeits: Forfeits[];
  overruns: Overruns[];
  /** Lines of the `file` that were reported on stderr, and skipped. */
  badLines: number;
}

/** With `grade`, a position keeps its row too. */
type Question = Omit<ListedPosition, "row"> & { cells?: RowCells };

const nameOf = (player: PlayerSource): string => typeof player === "string" ? player : player.name || "function";

/** Names that our own lines have, or that tell a reader what a line is. */
const RESERVED = ["forfeit", "rules", "summary"];

/** A column whose name is taken becomes `input_NAME`, as in a dataset, unless it only repeats what we say. */
function withCells(analysis: GradedAnalysis, cells: RowCells = {}, rules: RulesName): GradedAnalysis {
  const fields = Object.entries(cells).flatMap(([source, cell]) => {
    if ((source === "position" && cell === analysis.position) || (source === "rules" && cell === rules)) return [];
    let name = source;
    while (
      Object.hasOwn(analysis, name) || RESERVED.includes(name) || (name !== source && Object.hasOwn(cells, name))
    ) name = `input_${name}`;
    return [[name, cell]];
  });
  return { ...analysis, ...Object.fromEntries(fields) };
}

/** As `analyzePositions`, but `onAnalysis` gets each in order, and `onBadLine` each bad line of stdin in its turn. */
export async function streamAnalyses(
  positions: Position | Iterable<Position>,
  options: AnalysisOptions,
  onAnalysis: (state: GameState, analysis: GradedAnalysis) => void,
  onBadLine?: (bad: BadInput) => void,
): Promise<AnalysisSummary> {
  const checked = checkOptions("analyzePositions", ANALYSIS_OPTIONS, options);
  const { grade, by, signal, player = USUAL_PLAYER } = checked;
  if (by !== undefined && !grade) throw new InputError("--by needs --grade");
  const questions = new Questions(positions, checked, onBadLine);
  const settings = (): AskSettings => ({ ...checked, player, isOpen: questions.isOpen });
  const misconduct = new Misconduct();
  await using asker = new Answerer(
    questions,
    ({ start }: Question) => start.rules,
    (groups, rules) => askPlayer(groups, rules, settings(), misconduct),
  );
  await using grader = new Answerer(
    questions,
    ({ state }: ChosenMove) => state.rules,
    (groups, rules) => gradeMoves(groups, rules, settings()),
  );
  const tally = new GradeTally();
  let groups: GroupTallies | undefined;
  let gradesFile: boolean | undefined;

  function passOn(question: Question, analysis: GradedAnalysis): void {
    questions.passOnBadLines(question.line ?? 0);
    onAnalysis(finalState(question), analysis);
  }

  async function gradeRound(round: Question[]): Promise<void> {
    gradesFile ??= checked.player === undefined && round.some(({ move }) => move !== undefined);
    if (by !== undefined) groups ??= new GroupTallies(by, round.map(({ cells }) => cells!));
    // The player answers everything first, so that the proofs take none of its time.
    const answered = gradesFile
      ? fileMoves(round, questions.source, checked.pitNumbers)
      : await Array.fromAsync(asker.answer(round));
    const chosen = answered.map(([question, { best }]) => ({ state: finalState(question), move: best }));
    let done = 0;
    for await (const [{ state }, graded] of grader.answer(chosen)) {
      const [question, analysis] = answered[done++];
      const { loss = null, value = null, best = null } = graded ?? {};
      passOn(
        question,
        withCells({ ...analysis, loss, provenValue: value, provenBest: best }, question.cells, state.rules),
      );
      if (graded) tally.add(graded, graded.position);
      groups?.add(question.cells!, graded);
    }
  }

  const pick = ({ start, moves, place, line, move, row }: ListedPosition): Question =>
    grade
      ? { start, moves, place, line, move, cells: Object.fromEntries(row?.fields ?? []) }
      : { start, moves, place: "", line };
  for await (const round of questions.rounds(pick, signal)) {
    if (grade) await gradeRound(round);
    else for await (const [question, analysis] of asker.answer(round)) passOn(question, analysis);
  }

  const graded = gradesFile ? sourceName(checked.file ?? "-") : nameOf(player);
  return {
    grade: grade ? { player: graded, ...tally.grade() } : null,
    groups: groups?.grades() ?? null,
    forfeits: misconduct.forfeits,
    overruns: misconduct.overruns,
    badLines: questions.source.badLines,
  };
}

/** Asks any player about some positions, or those in `file`, as `analyze` does. */
export async function analyzePositions(
  positions: Position | Iterable<Position>,
  options: AnalysisOptions = {},
): Promise<AnalysisSummary & { analyses: GradedAnalysis[] }> {
  const analyses: GradedAnalysis[] = [];
  const summary = await streamAnalyses(positions, options, (_state, analysis) => analyses.push(analysis));
  return { analyses, ...summary };
}
