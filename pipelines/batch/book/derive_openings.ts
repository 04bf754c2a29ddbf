// Chooses the arena's openings: distinct positions, all equally deep, whose value is near level.
// Those that the book proves come first, and a search estimates any more that are needed.
import { positionKey } from "../../../engine/notation/position.ts";
import { rounded } from "../../../engine/numbers.ts";
import { Random } from "../../../engine/random.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { parsePlayer } from "../../../engine/search/players.ts";
import type { Value } from "../../../engine/search/value.ts";
import { readBook } from "../../host/shipped.ts";
import { Dispatcher, type RunSettings } from "../../jobs/dispatcher.ts";
import { MOST_IMBALANCE, type OpeningList } from "../arena/openings.ts";
import { ANALYSIS_JOB, type AnalysisJob } from "../positions/analysis_job.ts";

const POSITIONS_PER_JOB = 50;
const JUDGE = parsePlayer("hard:depth=7");

/** One line to each distinct position that is this many sowings from the start. */
function linesOf(rules: RulesName, sowings: number): number[][] {
  let level = [{ state: GameState.start(rules), moves: [] as number[] }];
  for (let depth = 0; depth < sowings; depth++) {
    const children = level.flatMap(({ state, moves }) =>
      state.legal.map((pit) => ({ state: state.after(pit), moves: [...moves, pit] }))
    );
    level = [
      ...new Map(children.filter(({ state }) => !state.gameOver).map((child) => [positionKey(child.state), child]))
        .values(),
    ];
  }
  return level.map(({ moves }) => moves);
}

export async function deriveOpenings(
  { rules, sowings, count, seed }: { rules: RulesName; sowings: number; count: number; seed: number },
  options: RunSettings,
): Promise<OpeningList> {
  const book = readBook(rules);
  const start = GameState.start(rules);
  const openings: OpeningList["openings"] = [];
  const unproven: string[] = [];
  function keepIfLevel(moves: string, { value, exact }: Value): void {
    if (Math.abs(value) <= MOST_IMBALANCE) openings.push({ moves, value: rounded(value, 1), exact });
  }
  for (const moves of new Random(seed).shuffled(linesOf(rules, sowings))) {
    const listed = book?.lookUp(start.after(...moves));
    if (listed?.exact) keepIfLevel(moves.join(" "), listed);
    else unproven.push(moves.join(" "));
  }

  function* jobs(): Generator<AnalysisJob> {
    for (let first = 0; first < unproven.length && openings.length < count; first += POSITIONS_PER_JOB) {
      yield { positions: unproven.slice(first, first + POSITIONS_PER_JOB), player: JUDGE };
    }
  }
  await using dispatcher = new Dispatcher(ANALYSIS_JOB, { rules, table: 0, hash: 1 }, options);
  using progress = dispatcher.progress("Estimating", unproven.length, "positions");
  for await (const { job, result } of dispatcher.results(jobs())) {
    result.forEach((choice, i) => keepIfLevel(job.positions[i], choice));
    progress.advance(result.length);
  }
  return { rules, openings: openings.slice(0, count) };
}
