// Chooses openings for matches: level ones, or sharp ones for players who would hold nearly all of those.
import { isCrowded } from "../../../analysis/suite.ts";
import { type Checked, checkOptions, type OptionsFor, SWITCH, whole } from "../../../engine/checks.ts";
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
import { loadResources, resourcesWith } from "../../players/resources.ts";
import { writeWithBackup } from "../../system/backups.ts";
import { PATH } from "../../system/errors.ts";
import { guardOutput, storedKind } from "../../system/files/output_guard.ts";
import { plural } from "../../system/terminal/format.ts";
import { warn } from "../../system/terminal/output.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { MOST_IMBALANCE } from "../arena/openings.ts";
import { type JobLine, jobLineOf, MOVE_JOB, type MoveJob, SHARP_JOB } from "../engine_jobs.ts";

const POSITIONS_PER_JOB = 50;
/** The search for sharp openings gives up after so many walks for each. Mangala needs about 50. */
const MOST_WALKS_EACH = 1000;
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
  /** Chooses proven draws that are hard to hold. They go on from `sowings` until they leave the book. */
  sharp: SWITCH,
  threads: THREADS,
  seed: SEED,
  book: PATH,
};

type DeriveSettings = Checked<typeof DERIVE_OPTIONS>;
type ValuedOpening = Value & { moves: number[] };

/** Distinct positions, all equally deep. Those that the book proves come first, and a search estimates any more. */
async function* levelOpenings(start: GameState, settings: DeriveSettings): AsyncGenerator<ValuedOpening> {
  const { rules, sowings, seed, threads } = settings;
  const book = readBook(rules, settings.book);
  const isLevel = (value: number): boolean => Math.abs(value) <= MOST_IMBALANCE;
  const unproven: number[][] = [];
  for (const moves of new Random(seed).shuffled(linesOf(start, sowings))) {
    const listed = book?.lookUp(start.after(...moves));
    if (!listed?.exact) unproven.push(moves);
    else if (isLevel(listed.value)) yield { moves, ...listed };
  }

  function* jobs(): Generator<MoveJob> {
    for (let first = 0; first < unproven.length; first += POSITIONS_PER_JOB) {
      const lines = unproven.slice(first, first + POSITIONS_PER_JOB).map((moves) => jobLineOf({ start, moves }));
      yield { lines, player: JUDGE, seed };
    }
  }
  // The judge has no tablebase, so that its estimates are the same on any machine.
  const options = { size: sizeFor("plainPlay", { rules }), resources: resourcesWith({}), threads };
  for await (const { job, result } of runJobs(MOVE_JOB, jobs(), options)) {
    for (const [i, { value, exact }] of result.entries()) {
      if (isLevel(value!)) yield { moves: job.lines[i].moves, value: value!, exact };
    }
  }
}

/** Random walks to distinct crowded positions, each of which is the walk's first outside the book. */
function* walksOutOfBook(
  start: GameState,
  { rules, sowings, seed, count, book: own }: DeriveSettings,
): Generator<JobLine> {
  const book = readBook(rules, own);
  const random = new Random(seed);
  const seen = new Set<string>();
  for (let walk = 0; walk < MOST_WALKS_EACH * count; walk++) {
    const moves: number[] = [];
    let state = start;
    while (!state.gameOver && (moves.length < sowings || book?.lookUp(state))) {
      moves.push(random.pick(state.legal));
      state = state.after(moves.at(-1)!);
    }
    if (state.gameOver || !isCrowded(state) || seen.has(positionKey(state))) continue;
    seen.add(positionKey(state));
    yield jobLineOf({ start, moves });
  }
}

async function* sharpOpenings(start: GameState, settings: DeriveSettings): AsyncGenerator<ValuedOpening> {
  const { rules, threads } = settings;
  const options = { size: sizeFor("values", { rules }), resources: await loadResources(rules, settings), threads };
  for await (const { job, result } of runJobs(SHARP_JOB, walksOutOfBook(start, settings), options)) {
    if (result) yield { ...result, moves: job.moves };
  }
}

/** Writes the list, and returns its length. */
export async function deriveOpenings(out: string, options: OptionsFor<typeof DERIVE_OPTIONS>): Promise<number> {
  const settings = checkOptions("deriveOpenings", DERIVE_OPTIONS, options);
  const { rules, stones, count, sharp } = settings;
  guardOutput(out, storedKind(OPENINGS_FORMAT.format, "a list of openings"));
  const choose = sharp ? sharpOpenings : levelOpenings;
  const openings = [];
  using progress = new Progress("Choosing", count, "openings");
  for await (const { moves, value, exact } of choose(GameState.start(rules, stones), settings)) {
    openings.push({ moves: moves.join(" "), value: rounded(value, 1), exact });
    progress.advance(1);
    if (openings.length === count) break;
  }
  if (openings.length < count) warn(`found only ${plural(openings.length, `${sharp ? "sharp" : "level"} opening`)}`);
  writeWithBackup(out, OPENINGS_FORMAT.write({ rules, stones: unusualStones(stones), openings }));
  return openings.length;
}
