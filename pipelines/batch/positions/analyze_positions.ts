// A player's moves in a list of positions, and what they lose against perfect play.
import { valueText } from "../../../analysis/figures.ts";
import { type Grade, GradeTally } from "../../../analysis/review/grade.ts";
import { type Checked, checkOptions, type OptionsFor, SWITCH, TEXT } from "../../../engine/checks.ts";
import { Engine } from "../../../engine/engine.ts";
import { InputError } from "../../../engine/errors.ts";
import { finalState, type Line } from "../../../engine/notation/game.ts";
import { type PitNumbers, pitOf } from "../../../engine/notation/mpgn/numberings.ts";
import type { Position } from "../../../engine/notation/position.ts";
import { SEED } from "../../../engine/random.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { finish } from "../../../engine/search/budget.ts";
import type { Player } from "../../../engine/search/players.ts";
import type { Analysis } from "../../../engine/search/thinking.ts";
import { InputNotes } from "../../archives/input_notes.ts";
import { commandMessage } from "../../archives/messages.ts";
import type { ListedPosition } from "../../archives/position_entry.ts";
import type { ListOptions } from "../../archives/position_list.ts";
import { openParts } from "../../host/open_engine.ts";
import { sizeFor, sizeForAnalysis } from "../../host/sizes.ts";
import { RUN_OPTIONS, runJobs } from "../../jobs/run_jobs.ts";
import { ENGINES } from "../../players/engine_spec.ts";
import { isGuest, PLAYER, type PlayerSource } from "../../players/entrants.ts";
import { type Forfeits, Misconduct, type Overruns } from "../../players/misconduct.ts";
import { PlayerList } from "../../players/player_list.ts";
import { sourceName } from "../../system/files/text.ts";
import { showStatus } from "../../system/terminal/output.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { jobLineOf, MOVE_JOB, NO_MOVE, type PlayerAnalysis } from "../engine_jobs.ts";
import { gradeMoves, type GroupGrade, GroupTallies, type RowCells } from "./grade_moves.ts";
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

type AnalysisSettings = Checked<typeof ANALYSIS_OPTIONS> & { player: PlayerSource };
/** With `grade`, a position keeps its place, its row, and the text of its `move` cell if it has such a column. */
type Question = Line & { place?: string; move?: string; cells?: RowCells };
type Answered = [Question, PlayerAnalysis];

function legalSlot(state: GameState, move = "", numbering: PitNumbers = "index"): number | undefined {
  const slot = move.trim() === "" ? undefined : pitOf({ number: Number(move) }, numbering, state.player);
  return state.legal.find((pit) => pit === slot);
}

/** Each position with its move. A row whose move is not legal is reported, and left out. */
function fileMoves(
  lines: Question[],
  { pitNumbers, lang }: Pick<ListOptions, "pitNumbers" | "lang">,
): Answered[] {
  const notes = new InputNotes({ lang });
  const rows = lines.map((line) => ({ line, move: line.move, state: finalState(line) }));
  const legalIn = (numbering: PitNumbers): number =>
    rows.filter(({ state, move }) => legalSlot(state, move, numbering) !== undefined).length;
  if (!pitNumbers && legalIn("label") > legalIn("index")) {
    throw new InputError(commandMessage("otherNumbering", "label"));
  }
  return rows.flatMap(({ line, state, move = "" }): Answered[] => {
    const position = `${state}`, best = legalSlot(state, move, pitNumbers);
    if (best !== undefined) return [[line, { position, ...NO_MOVE, best, pv: [best] }]];
    if (state.gameOver && move === "") return [[line, { position, ...NO_MOVE }]];
    notes.at(
      line.place!,
      move === "" ? commandMessage("noMoveCell") : commandMessage("badMoveCell", move, state.player),
    );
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

/** As `analyzePositions`, but `onAnalysis` gets each in order. */
export async function streamAnalyses(
  positions: Position | Iterable<Position>,
  options: AnalysisOptions,
  onAnalysis: (state: GameState, analysis: GradedAnalysis) => void,
): Promise<AnalysisSummary> {
  const checked = checkOptions("analyzePositions", ANALYSIS_OPTIONS, options);
  const settings = { ...checked, player: checked.player ?? USUAL_PLAYER };
  const { grade, by } = settings;
  if (by !== undefined && !grade) throw new InputError("--by needs --grade");
  const pick = ({ start, moves, place, move, row }: ListedPosition): Question =>
    grade ? { start, moves, place, move, cells: Object.fromEntries(row?.fields ?? []) } : { start, moves };
  const read = await readPositions(positions, settings, pick);
  const { lines } = read;
  const gradesFile = checked.player === undefined && lines.some(({ move }) => move !== undefined);
  const groups = by === undefined || lines.length === 0
    ? undefined
    : new GroupTallies(by, lines.map(({ cells }) => cells!));

  // The player answers everything first, so that the proofs take none of its time.
  const misconduct = new Misconduct();
  const answered = gradesFile ? fileMoves(lines, settings) : [];
  const badLines = read.badLines + (gradesFile ? lines.length - answered.length : 0);
  const answers = answerByRules(
    gradesFile ? [] : lines,
    ({ start }) => start.rules,
    (group, rules) => askPlayer(group, rules, settings, misconduct),
  );
  for await (const [line, analysis] of answers) {
    if (grade) answered.push([line, analysis]);
    else onAnalysis(finalState(line), analysis);
  }

  const tally = new GradeTally();
  const grades = answerByRules(
    answered,
    ([{ start }]) => start.rules,
    (group, rules) =>
      gradeMoves(group.map(([line, { best }]) => ({ state: finalState(line), move: best })), rules, settings),
  );
  for await (const [[line, analysis], graded] of grades) {
    const { loss = null, value = null, best = null } = graded ?? {};
    onAnalysis(
      finalState(line),
      withCells({ ...analysis, loss, provenValue: value, provenBest: best }, line.cells, line.start.rules),
    );
    if (graded) tally.add(graded, graded.position);
    groups?.add(line.cells!, graded);
  }
  const { forfeits, overruns } = misconduct;
  const player = gradesFile ? sourceName(settings.file ?? "-") : nameOf(settings.player);
  return {
    grade: grade ? { player, ...tally.grade() } : null,
    groups: groups?.grades() ?? null,
    forfeits,
    overruns,
    badLines,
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
