// A player's moves in a list of positions, and what they lose against perfect play.
import { type Grade, GradeTally } from "../../../analysis/review/grade.ts";
import { checkOptions, type OptionsFor, SWITCH } from "../../../engine/checks.ts";
import { finalState } from "../../../engine/notation/game.ts";
import type { Position } from "../../../engine/notation/position.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import type { Judgement } from "../../../engine/search/judging.ts";
import { tableSize } from "../../host/memory.ts";
import { Dispatcher } from "../../jobs/dispatcher.ts";
import { PLAYER, type PlayerSource } from "../../players/entrants.ts";
import { type Forfeits, Misconduct, type Overruns } from "../../players/misconduct.ts";
import { fileSupplies } from "../../players/supplies.ts";
import { sourceName } from "../../system/files/text.ts";
import { REVIEW_JOB, type ReviewJob } from "../review/review_job.ts";
import { ASKING_OPTIONS, type AskingSettings, askPlayer } from "./ask_player.ts";
import { answerByRules } from "./by_rules.ts";
import { hashFor, tableFor } from "./engine_size.ts";
import { fileMoves, type LineWithMove } from "./file_moves.ts";
import type { PlayerAnalysis } from "./guest_job.ts";
import { readPositions } from "./read_positions.ts";

export const USUAL_PLAYER = "expert";

export const ANALYSIS_OPTIONS = {
  ...ASKING_OPTIONS,
  /** The default is `expert`, or with `grade` the moves in the file's `move` column, if it has one. */
  player: PLAYER,
  /** Proves each position, and what the player's move lost there. */
  grade: SWITCH.or(false),
};

export type AnalysisOptions = OptionsFor<typeof ANALYSIS_OPTIONS>;

/** With `grade`. They are null where no move was made. */
export interface GradedAnalysis extends PlayerAnalysis {
  loss?: number | null;
  provenValue?: number | null;
  provenBest?: number | null;
}

export interface AnalysisSummary {
  /** Null without `grade`. Its `player` is who was graded: a player's name, or the file's. */
  grade: Grade & { player: string } | null;
  /** Their `games` count positions. */
  forfeits: Forfeits[];
  overruns: Overruns[];
  /** Of the `file`. Each was reported on stderr, and skipped. */
  badLines: number;
}

type Answered = [GameState, PlayerAnalysis];

/** Each job's hash is cleared first, so it must not be much larger than one proof needs. */
const MOST_HASH = 32;

async function* judgeAll(
  answered: Answered[],
  rules: RulesName,
  settings: AskingSettings,
): AsyncGenerator<Judgement | undefined> {
  const states = answered.map(([state]) => state);
  const { net } = settings, table = tableSize(settings, tableFor(states));
  const book = settings.book || undefined;
  const needs = { rules, table, hash: Math.min(hashFor(states, table), MOST_HASH) };
  const options = { ...settings, supplies: await fileSupplies(rules, { book, net }), keepsWarm: true };
  await using dispatcher = new Dispatcher(REVIEW_JOB, needs, options);
  using progress = dispatcher.progress("Grading", states.length, "positions");
  const jobs = answered.map(([state, { best }]): ReviewJob => (
    { start: `${state}`, moves: best === null ? [] : [best], effort: "exact", net }
  ));
  for await (const { result: [judgement] } of dispatcher.results(jobs)) {
    progress.advance(1);
    yield judgement;
  }
}

const nameOf = (player: PlayerSource): string => typeof player === "string" ? player : player.name || "function";

/** As `analyzePositions`, but `onAnalysis` gets each in order. */
export async function streamAnalyses(
  positions: Position | Iterable<Position>,
  options: AnalysisOptions,
  onAnalysis: (state: GameState, analysis: GradedAnalysis) => void,
): Promise<AnalysisSummary> {
  const checked = checkOptions("analyzePositions", ANALYSIS_OPTIONS, options);
  const settings = { ...checked, player: checked.player ?? USUAL_PLAYER };
  const misconduct = new Misconduct();
  const mayGradeFile = checked.grade && checked.player === undefined;
  const pick = ({ start, moves, place, move }: LineWithMove): LineWithMove =>
    mayGradeFile ? { start, moves, place, move } : { start, moves, place: "" };
  const read = await readPositions(positions, settings, pick), { lines } = read;
  const gradesFile = lines.some(({ move }) => move !== undefined);

  // The player answers everything first, so that the proofs take none of its time.
  const answered: Answered[] = gradesFile ? fileMoves(lines, settings) : [];
  const badLines = read.badLines + (gradesFile ? lines.length - answered.length : 0);
  const answers = answerByRules(
    gradesFile ? [] : lines,
    ({ start }) => start.rules,
    (group, rules) => askPlayer(group, rules, settings, misconduct),
  );
  for await (const [line, analysis] of answers) {
    if (settings.grade) answered.push([finalState(line), analysis]);
    else onAnalysis(finalState(line), analysis);
  }

  const tally = new GradeTally();
  const judgements = answerByRules(
    answered,
    ([{ rules }]) => rules,
    (group, rules) => judgeAll(group, rules, settings),
  );
  for await (const [[state, analysis], judgement] of judgements) {
    const { loss = null, value = null, best = null } = judgement ?? {};
    onAnalysis(state, { ...analysis, loss, provenValue: value, provenBest: best });
    if (!judgement) continue;
    const { position } = analysis;
    tally.add({ position, move: analysis.best!, best: best!, value: value!, loss: loss! }, position);
  }
  const { forfeits, overruns } = misconduct;
  const player = gradesFile ? sourceName(settings.file ?? "-") : nameOf(settings.player);
  return { grade: settings.grade ? { player, ...tally.grade() } : null, forfeits, overruns, badLines };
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
