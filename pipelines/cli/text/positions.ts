// Answers about positions, and grades against perfect play, as terminal text.
import { signed } from "../../../analysis/figures.ts";
import { type Grade, type GradedMove, LOSS_CAUSES } from "../../../analysis/review/grade.ts";
import { PHASES } from "../../../analysis/review/review.ts";
import { REVIEW_WORDS } from "../../../analysis/review/words.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { plain } from "../../../engine/text.ts";
import type { PlayerGrade } from "../../batch/arena/grader.ts";
import type { GroupGrade } from "../../batch/positions/grade_moves.ts";
import { boardText, count, percent, table } from "../../system/terminal/format.ts";
import { endWithReader, print, printJson, withRules } from "../../system/terminal/output.ts";

/** A position as text and as a board, with a report under it. */
export function answerText(state: GameState, report: string): string {
  const title = state.rules === "mangala" ? `${state}` : `${state} (${state.rules})`;
  return `${title}\n\n${boardText(state)}\n\n${report}`;
}

export function answerPrinter<Answer extends object>(
  json: boolean | undefined,
  report: (state: GameState, answer: Answer) => string,
): (state: GameState, answer: Answer) => void {
  let gap = "";
  endWithReader();
  return (state, answer) => {
    if (json) printJson(withRules(state.rules, answer));
    else print(gap + answerText(state, report(state, answer)));
    gap = "\n";
  };
}

export const WORST_SHOWN = 10;

const shareText = ({ bestShare }: Grade): string => bestShare === null ? "-" : percent(bestShare);

function meanLossText({ meanLoss, meanLossLow, meanLossHigh }: Grade): string {
  if (meanLoss === null) return "-";
  const digits = meanLoss > 0 && meanLoss < 0.1 ? 3 : 2;
  const interval = meanLossLow === null
    ? "no interval"
    : `95%: ${meanLossLow.toFixed(digits)} to ${meanLossHigh!.toFixed(digits)}`;
  return `${meanLoss.toFixed(digits)}${meanLoss === 0 ? "" : ` (${interval})`}`;
}

const worstText = (worst: GradedMove[]): string =>
  table([
    ["Worst positions", "Value", "Played", "Lost", "Best"],
    ...worst.map(({ position, value, move, loss, best }) => [position, signed(value), move, loss, best]),
  ]);

export function gradeText(grade: Grade & { player: string }): string {
  const rows = [
    ["Graded", grade.player],
    ["Moves graded", count(grade.moves)],
    ["Best moves", shareText(grade)],
    ["Mean loss in stones", meanLossText(grade)],
  ];
  return `${table(rows, "ll")}${grade.worst.length > 0 ? `\n\n${worstText(grade.worst.slice(0, WORST_SHOWN))}` : ""}`;
}

const GRADE_HEADS = ["Moves", "Best", "Stones lost a move"];
const gradeCells = (grade: Grade): string[] => [count(grade.moves), shareText(grade), meanLossText(grade)];

/** A row for each group, and the last for all of them. */
export function groupGradesText(groups: GroupGrade[], all: Grade & { player: string }): string {
  const rows = groups.map((grade) => [grade.group || "(blank)", ...gradeCells(grade)]);
  const heads = [groups[0]?.by ?? "", ...GRADE_HEADS];
  return `${plain(`Graded: ${all.player}`)}\n\n${table([heads, ...rows, ["All", ...gradeCells(all)]], "lrrl")}`;
}

/** A column for each player. */
function lossSplitText(grades: PlayerGrade[]): string {
  const { phases, reasons } = REVIEW_WORDS.en;
  const labels = { ...reasons, minor: "Too small to explain" };
  const names = grades.map(({ name }) => name);
  const phaseRows = PHASES.map((phase) => [
    phases[phase],
    ...grades.map(({ byPhase }) => byPhase[phase].meanLoss?.toFixed(3) ?? "-"),
  ]);
  const reasonRows = LOSS_CAUSES.filter((cause) => grades.some(({ byReason }) => byReason[cause].moves > 0)).map((
    cause,
  ) => [
    labels[cause],
    ...grades.map(({ byReason, loss }) => loss > 0 ? percent(byReason[cause].loss / loss, 0) : "-"),
  ]);
  return table([["Stones lost a move", ...names], ...phaseRows, [], ["Share of the loss", ...names], ...reasonRows]);
}

export function playerGradesText(grades: PlayerGrade[]): string {
  const hasFiles = grades.some(({ worstFile }) => worstFile);
  const rows = grades.map((grade) => [grade.name, ...gradeCells(grade), grade.worstFile ?? ""]);
  const heads = ["Against perfect play", ...GRADE_HEADS, hasFiles ? "Worst positions" : ""];
  const split = grades.some(({ loss }) => loss > 0) ? `\n\n${lossSplitText(grades)}` : "";
  return table([heads, ...rows], "lrrll") + split;
}
