// Fits the curve of winning chances to engine games.
import { type ChanceCurve, fitChances, type Outcomes } from "../../analysis/review/chances.ts";
import { checkOptions, type OptionsFor, whole } from "../../engine/checks.ts";
import { statesOf, unusualStones } from "../../engine/notation/game.ts";
import { pointsOfMargin } from "../../engine/notation/results.ts";
import { total } from "../../engine/numbers.ts";
import { SEED } from "../../engine/random.ts";
import { GameState, marginFor, STONES } from "../../engine/rules/game_state.ts";
import { RULES } from "../../engine/rules/rule_sets.ts";
import { parsePlayer } from "../../engine/search/players.ts";
import { THREADS } from "../host/open_engine.ts";
import { sizeFor, TABLE } from "../host/sizes.ts";
import { resourcesWith } from "../players/resources.ts";
import { writeWithBackup } from "../system/backups.ts";
import { PATH } from "../system/errors.ts";
import { guardOutput, storedKind } from "../system/files/output_guard.ts";
import { corpusGames } from "./corpus/corpus.ts";
import type { CorpusGame } from "./corpus/corpus_job.ts";

const FORMAT = "mangala-chances";

/** They stand in for club players: they see a few moves ahead, and now and then overlook something. */
const RECIPE = {
  players: [parsePlayer("medium")],
  // With fewer, the games repeat some lines, and the curve learns how those end.
  opening: 4,
  slips: 0.05,
  labeller: parsePlayer("hard:depth=4,book=off"),
};

function addOutcomes(outcomes: Map<string, Outcomes>, start: GameState, { moves, values }: CorpusGame): void {
  const states = statesOf({ start, moves });
  const last = states.pop()!;
  states.forEach((state, ply) => {
    if (ply < RECIPE.opening) return;
    const value = Math.round(values[ply] / 100);
    const { stonesInPlay } = state;
    const key = `${value} ${stonesInPlay}`;
    const cell = outcomes.get(key) ?? { value, stonesInPlay, positions: 0, points: 0 };
    cell.positions++;
    cell.points += pointsOfMargin(marginFor(state, last, last.lead));
    outcomes.set(key, cell);
  });
}

export const CHANCES_OPTIONS = {
  rules: RULES.or("mangala"),
  stones: STONES,
  games: whole(100, 1e7).or(5000),
  table: TABLE.or(18),
  threads: THREADS,
  seed: SEED,
  out: PATH,
};

export async function measureChances(
  options: OptionsFor<typeof CHANCES_OPTIONS>,
): Promise<ChanceCurve & { games: number; positions: number }> {
  const settings = checkOptions("measureChances", CHANCES_OPTIONS, options);
  const { games, rules, stones, out } = settings;
  if (out) guardOutput(out, storedKind(FORMAT, "a curve of chances"));
  const jobOptions = { size: sizeFor("netPlay", settings), resources: resourcesWith({ book: false }) };
  const outcomes = new Map<string, Outcomes>();
  const start = GameState.start(rules, stones);
  for await (const game of corpusGames({ ...RECIPE, ...settings, ...jobOptions })) {
    addOutcomes(outcomes, start, game);
  }

  const cells = [...outcomes.values()];
  const positions = total(cells.map((cell) => cell.positions));
  const fit = {
    format: FORMAT,
    version: 1,
    rules,
    stones: unusualStones(stones),
    games,
    positions,
    ...fitChances(cells),
  };
  if (out) writeWithBackup(out, `${JSON.stringify(fit, null, 2)}\n`);
  return fit;
}
