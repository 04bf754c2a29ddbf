// `analyze --grade`: proves what moves lost, and adds that up for all of them and by group.
import { type Grade, type GradedMove, GradeTally } from "../../../analysis/review/grade.ts";
import { cellText } from "../../../analysis/tables/table.ts";
import type { Checked } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { plainestFirst } from "../../../engine/search/best_lines.ts";
import type { Label } from "../../../engine/search/labelling.ts";
import { moveValue } from "../../../engine/search/value.ts";
import { fold, oneOf, quote } from "../../../engine/text.ts";
import { suiteProofs } from "../../host/shipped_suite.ts";
import { sizeFor, stonesNeededFor } from "../../host/sizes.ts";
import { type BatchOptions, runJobsFor } from "../../jobs/run_jobs.ts";
import { loadResources } from "../../players/resources.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { VALUE_JOB, type ValueJob } from "../engine_jobs.ts";
import { anyPositions } from "./questions.ts";
import type { POSITION_OPTIONS } from "./read_positions.ts";

/** A position, with the move that was made in it, if any. */
export interface ChosenMove {
  state: GameState;
  move: number | null;
}

/** A row of the user's file, by its columns' names. */
export type RowCells = Record<string, unknown>;

const MOST_NAMED = 30;

export interface GroupGrade extends Grade {
  /** The column, and what it holds in this group's rows. */
  by: string;
  group: string;
}

type GradeSettings = Checked<typeof POSITION_OPTIONS> & Pick<BatchOptions, "signal" | "onProgress"> & {
  isOpen: boolean;
};
type MadeMove = ChosenMove & { move: number };

/** The move that was made counts as the best wherever it is as good as any. */
function gradeOf({ state, move }: MadeMove, worth: number, { value, best }: Omit<Label, "exact">): GradedMove {
  const loss = value - worth;
  return { position: `${state}`, move, best: loss === 0 ? move : best!, value, loss };
}

function lookUpGrade(made: MadeMove, moves: Record<number, number>): GradedMove {
  const value = Math.max(...Object.values(moves));
  return gradeOf(made, moves[made.move], {
    value,
    best: plainestFirst(made.state).find((pit) => moves[pit] === value),
  });
}

async function* proveGrades(made: MadeMove[], rules: RulesName, settings: GradeSettings): AsyncGenerator<GradedMove> {
  const size = sizeFor(
    "values",
    { ...settings, rules },
    stonesNeededFor(settings.isOpen ? anyPositions(rules) : made.map(({ state }) => state)),
  );
  const options = { ...settings, size, resources: await loadResources(rules, settings) };
  // The later position goes first, since its proof leaves in the hash much of the one before it.
  const jobFor = ({ state, move }: MadeMove): ValueJob => ({
    positions: [`${state.after(move)}`, `${state}`],
    best: true,
  });
  using progress = new Progress("Grading", made.length, "positions", settings.onProgress);
  for await (const { item, result: [after, before] } of runJobsFor(VALUE_JOB, made, jobFor, options)) {
    progress.advance(1);
    yield gradeOf(item, moveValue(item.state, item.state.after(item.move), after).value, before);
  }
}

/** What each move lost, or undefined where none was made. The standard suite's positions need no new proof. */
export async function* gradeMoves(
  groups: Iterable<ChosenMove[]>,
  rules: RulesName,
  settings: GradeSettings,
): AsyncGenerator<GradedMove | undefined> {
  const known = rules === "mangala" && settings.book !== false ? suiteProofs() : undefined;
  const isMade = (chosen: ChosenMove): chosen is MadeMove => chosen.move !== null;
  for (const group of groups) {
    await using proofs = proveGrades(
      group.filter(isMade).filter(({ state }) => !known?.has(`${state}`)),
      rules,
      settings,
    );
    for (const chosen of group) {
      const moves = known?.get(`${chosen.state}`);
      if (!isMade(chosen)) yield undefined;
      else if (moves) yield lookUpGrade(chosen, moves);
      else {
        const { done: wasStopped, value: graded } = await proofs.next();
        if (wasStopped) return;
        yield graded;
      }
    }
  }
}

/** Groups keep the order in which they first come. */
export class GroupTallies {
  readonly #tallies = new Map<string, GradeTally<GradedMove>>();

  /** Refuses a column that none of the rows has. Its name may be in any letter case. */
  constructor(private readonly by: string, rows: RowCells[]) {
    const names = [...new Set(rows.values().flatMap(Object.keys))];
    const found = names.find((name) => name === by) ?? names.find((name) => fold(name) === fold(by));
    if (found === undefined) {
      const choices = names.length > 0
        ? `choose ${oneOf(names.slice(0, MOST_NAMED).map(quote))}`
        : "give a --file that has columns";
      throw new InputError(`--by names no column ${quote(by)}: ${choices}`);
    }
    this.by = found;
  }

  /** A group is listed even if its player made no move in it. */
  add(row: RowCells, move?: GradedMove): void {
    const tally = this.#tallies.getOrInsertComputed(cellText(row[this.by]).normalize(), () => new GradeTally());
    if (move) tally.add(move, move.position);
  }

  grades(): GroupGrade[] {
    return [...this.#tallies].map(([group, tally]) => ({ by: this.by, group, ...tally.grade() }));
  }
}
