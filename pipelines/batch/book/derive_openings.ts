// Chooses the arena's openings: distinct positions, all equally deep, whose value is near level.
// Those that the book proves come first, and a search estimates any more that are needed.
import { checkOptions, type OptionsFor, whole } from "../../../engine/checks.ts";
import { unusualStones } from "../../../engine/notation/game.ts";
import { positionKey } from "../../../engine/notation/position.ts";
import { rounded } from "../../../engine/numbers.ts";
import { Random, SEED } from "../../../engine/random.ts";
import { GameState, STONES } from "../../../engine/rules/game_state.ts";
import { RULES } from "../../../engine/rules/rule_sets.ts";
import { parsePlayer } from "../../../engine/search/players.ts";
import type { Value } from "../../../engine/search/value.ts";
import { OPENINGS_FORMAT } from "../../archives/position_list.ts";
import { readBook } from "../../host/engine_files.ts";
import { THREADS } from "../../host/open_engine.ts";
import { sizeFor } from "../../host/sizes.ts";
import { runJobs } from "../../jobs/run_jobs.ts";
import { resourcesWith } from "../../players/resources.ts";
import { writeWithBackup } from "../../system/backups.ts";
import { PATH } from "../../system/errors.ts";
import { guardOutput, storedKind } from "../../system/files/output_guard.ts";
import { plural } from "../../system/terminal/format.ts";
import { warn } from "../../system/terminal/output.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { MOST_IMBALANCE } from "../arena/openings.ts";
import { jobLineOf, MOVE_JOB, type MoveJob } from "../engine_jobs.ts";

const POSITIONS_PER_JOB = 50;
const JUDGE = parsePlayer("hard:depth=7");

/** One line to each distinct position that is this many sowings from the start. */
function linesOf(start: GameState, sowings: number): number[][] {
  let level = [{ state: start, moves: [] as number[] }];
  for (let depth = 0; depth < sowings; depth++) {
    const children = level.flatMap(({ state, moves }) =>
      state.legal.map((pit) => ({ state: state.after(pit), moves: [...moves, pit] }))
    );
    const open = children.filter(({ state }) => !state.gameOver);
    level = [...new Map(open.map((child) => [positionKey(child.state), child])).values()];
  }
  return level.map(({ moves }) => moves);
}

export const DERIVE_OPTIONS = {
  rules: RULES.or("mangala"),
  stones: STONES,
  count: whole(1, 1e5).or(6000),
  sowings: whole(1, 7).or(6),
  threads: THREADS,
  seed: SEED,
  book: PATH,
};

/** Writes the list, and returns its length. */
export async function deriveOpenings(out: string, options: OptionsFor<typeof DERIVE_OPTIONS>): Promise<number> {
  const settings = checkOptions("deriveOpenings", DERIVE_OPTIONS, options);
  const { rules, stones, sowings, count, seed, threads } = settings;
  guardOutput(out, storedKind(OPENINGS_FORMAT.format, "a list of openings"));
  const book = readBook(rules, settings.book);
  const start = GameState.start(rules, stones);
  const openings: ({ moves: string } & Value)[] = [];
  const unproven: number[][] = [];
  function keepIfLevel(moves: number[], { value, exact }: Value): void {
    if (Math.abs(value) <= MOST_IMBALANCE) openings.push({ moves: moves.join(" "), value: rounded(value, 1), exact });
  }
  for (const moves of new Random(seed).shuffled(linesOf(start, sowings))) {
    const listed = book?.lookUp(start.after(...moves));
    if (listed?.exact) keepIfLevel(moves, listed);
    else unproven.push(moves);
  }

  function* jobs(): Generator<MoveJob> {
    for (let first = 0; first < unproven.length && openings.length < count; first += POSITIONS_PER_JOB) {
      const lines = unproven.slice(first, first + POSITIONS_PER_JOB).map((moves) => jobLineOf({ start, moves }));
      yield { lines, player: JUDGE, seed };
    }
  }
  // The judge has no tablebase, so that its estimates are the same on any machine.
  const jobOptions = { size: sizeFor("plainPlay", { rules }), resources: resourcesWith({}), threads };
  using progress = new Progress("Estimating", unproven.length, "positions");
  for await (const { job, result } of runJobs(MOVE_JOB, jobs(), jobOptions)) {
    result.forEach(({ value, exact }, i) => keepIfLevel(job.lines[i].moves, { value: value!, exact }));
    progress.advance(result.length);
  }
  if (openings.length < count) {
    warn(`only ${plural(openings.length, "level position")} are ${plural(sowings, "sowing")} from the start`);
  }
  const contents = { rules, stones: unusualStones(stones), openings: openings.slice(0, count) };
  writeWithBackup(out, OPENINGS_FORMAT.write(contents));
  return Math.min(openings.length, count);
}
