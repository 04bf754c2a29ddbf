// A player's moves in a list of positions, and what they lose against perfect play.
import { valueText } from "../../../analysis/figures.ts";
import { type Grade, type GradedMove, GradeTally } from "../../../analysis/review/grade.ts";
import { type Checked, checkOptions, type OptionsFor, SWITCH } from "../../../engine/checks.ts";
import { Engine } from "../../../engine/engine.ts";
import { InputError } from "../../../engine/errors.ts";
import { finalState, type Line } from "../../../engine/notation/game.ts";
import { type PitNumbers, pitOf } from "../../../engine/notation/mpgn/numberings.ts";
import type { Position } from "../../../engine/notation/position.ts";
import { SEED } from "../../../engine/random.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { finish } from "../../../engine/search/budget.ts";
import type { Label } from "../../../engine/search/labelling.ts";
import type { Player } from "../../../engine/search/players.ts";
import type { Analysis } from "../../../engine/search/thinking.ts";
import { moveValue } from "../../../engine/search/value.ts";
import { InputNotes } from "../../archives/input_notes.ts";
import { commandMessage } from "../../archives/messages.ts";
import type { ListOptions } from "../../archives/position_list.ts";
import { openParts } from "../../host/open_engine.ts";
import { sizeFor, sizeForAnalysis, stonesNeededFor } from "../../host/sizes.ts";
import { RUN_OPTIONS, runJobs, runJobsFor } from "../../jobs/run_jobs.ts";
import { ENGINES } from "../../players/engine_spec.ts";
import { isGuest, PLAYER, type PlayerSource } from "../../players/entrants.ts";
import { type Forfeits, Misconduct, type Overruns } from "../../players/misconduct.ts";
import { PlayerList } from "../../players/player_list.ts";
import { loadResources } from "../../players/resources.ts";
import { sourceName } from "../../system/files/text.ts";
import { showStatus } from "../../system/terminal/output.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { jobLineOf, MOVE_JOB, NO_MOVE, type PlayerAnalysis, VALUE_JOB, type ValueJob } from "../engine_jobs.ts";
import { answerByRules, POSITION_OPTIONS, readPositions } from "./read_positions.ts";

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
};

export type AnalysisOptions = OptionsFor<typeof ANALYSIS_OPTIONS>;

/** These fields come with `grade`, and are null where no move was made. */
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
  /** Lines of the `file` that were reported on stderr, and skipped. */
  badLines: number;
}

type AnalysisSettings = Checked<typeof ANALYSIS_OPTIONS> & { player: PlayerSource };
type Answered = [GameState, PlayerAnalysis];

/** `move` is the cell's text, and is undefined where the row has no such column. */
type LineWithMove = Line & { place: string; move?: string };

function legalSlot(state: GameState, move = "", numbering: PitNumbers = "index"): number | undefined {
  const slot = move.trim() === "" ? undefined : pitOf({ number: Number(move) }, numbering, state.player);
  return state.legal.find((pit) => pit === slot);
}

/** Each position with its move. A row whose move is not legal is reported, and left out. */
function fileMoves(
  lines: LineWithMove[],
  { pitNumbers, lang }: Pick<ListOptions, "pitNumbers" | "lang">,
): [GameState, PlayerAnalysis][] {
  const notes = new InputNotes({ lang });
  const rows = lines.map((line) => ({ ...line, state: finalState(line) }));
  const legalIn = (numbering: PitNumbers): number =>
    rows.filter(({ state, move }) => legalSlot(state, move, numbering) !== undefined).length;
  if (!pitNumbers && legalIn("label") > legalIn("index")) {
    throw new InputError(commandMessage("otherNumbering", "label"));
  }
  return rows.flatMap(({ state, move = "", place }): [GameState, PlayerAnalysis][] => {
    const position = `${state}`, best = legalSlot(state, move, pitNumbers);
    if (best !== undefined) return [[state, { position, ...NO_MOVE, best, pv: [best] }]];
    if (state.gameOver && move === "") return [[state, { position, ...NO_MOVE }]];
    notes.at(place, move === "" ? commandMessage("noMoveCell") : commandMessage("badMoveCell", move, state.player));
    return [];
  });
}

/** One of our own players takes the positions in turn, so that all threads can share a search, and shows its depth. */
async function* askOwn(player: Player, states: GameState[], settings: AnalysisSettings): AsyncGenerator<Analysis> {
  const { net = player.netFile, book, seed } = settings;
  const { rules, table, hash, threads } = sizeForAnalysis(player, states, { ...settings, rules: states[0].rules });
  using engine = new Engine(await openParts({ rules, net, book, table, hash, threads }, settings.threads));
  const onDepth = ({ depth, value, exact, pv }: Analysis): void =>
    showStatus(`depth ${depth}  ${valueText(value, exact)}  ${pv.join(" ")}`);
  for (const state of states) yield finish(engine.chooseMove(state, player, { seed, onDepth, withLine: true }));
}

/** The player's move at the end of each line. A guest is asked about several at once, on every thread. */
async function* askPlayer(
  lines: Line[],
  rules: RulesName,
  settings: AnalysisSettings,
  misconduct: Misconduct,
): AsyncGenerator<PlayerAnalysis> {
  const resources = new PlayerList({ rules, engine: settings.engine });
  const player = resources.enter(settings.player);
  if (!isGuest(player)) return yield* askOwn(player, lines.map(finalState), settings);

  await resources.check({ lines });
  using progress = new Progress("Asking", lines.length, "positions", settings.onProgress);
  const jobs = lines.map((line) => ({ lines: [jobLineOf(line)], player, seed: settings.seed, withLine: true }));
  const size = sizeFor("plainPlay", { rules });
  for await (const { result: [analysis] } of runJobs(MOVE_JOB, jobs, { ...settings, size, resources })) {
    if (analysis.forfeit) misconduct.noteForfeit(player, analysis.forfeit);
    misconduct.noteTime(player, 1000 * analysis.seconds);
    progress.advance(1);
    yield analysis;
  }
}

/** The move that was made counts as the best wherever it is as good as any. */
function gradeOf(state: GameState, move: number, [after, before]: Label[]): GradedMove {
  const { value } = before;
  const loss = value - moveValue(state, state.after(move), after).value;
  return { position: `${state}`, move, best: loss === 0 ? move : before.best!, value, loss };
}

/** Proves what each move lost. It gives undefined where no move was made. */
async function* gradeMoves(
  answered: Answered[],
  rules: RulesName,
  settings: AnalysisSettings,
): AsyncGenerator<GradedMove | undefined> {
  const size = sizeFor("values", { ...settings, rules }, stonesNeededFor(answered.map(([state]) => state)));
  const options = { ...settings, size, resources: await loadResources(rules, settings) };
  // The later position goes first, since its proof leaves in the hash much of the one before it.
  const jobFor = ([state, { best }]: Answered): ValueJob => (
    { positions: best === null ? [] : [`${state.after(best)}`, `${state}`], best: true }
  );
  using progress = new Progress("Grading", answered.length, "positions", settings.onProgress);
  for await (const { item: [state, { best }], result } of runJobsFor(VALUE_JOB, answered, jobFor, options)) {
    progress.advance(1);
    yield best === null ? undefined : gradeOf(state, best, result);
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
  const read = await readPositions(positions, settings, pick);
  const { lines } = read;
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
  const grades = answerByRules(answered, ([{ rules }]) => rules, (group, rules) => gradeMoves(group, rules, settings));
  for await (const [[state, analysis], graded] of grades) {
    const { loss = null, value = null, best = null } = graded ?? {};
    onAnalysis(state, { ...analysis, loss, provenValue: value, provenBest: best });
    if (graded) tally.add(graded, graded.position);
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
