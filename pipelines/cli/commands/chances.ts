import { Option } from "commander";
import { fitChances, type Outcomes } from "../../../analysis/review/chances.ts";
import { statesOf } from "../../../engine/notation/game.ts";
import { GameState, marginFor } from "../../../engine/rules/game_state.ts";
import { parsePlayer } from "../../../engine/search/players.ts";
import { corpusGames, corpusNeeds } from "../../batch/corpus/corpus_games.ts";
import { CORPUS_JOB, type CorpusGame } from "../../batch/corpus/corpus_job.ts";
import { Dispatcher } from "../../jobs/dispatcher.ts";
import { writeJson } from "../../system/files/atomic.ts";
import { guardOutput, storedKind } from "../../system/files/output_guard.ts";
import { count } from "../../system/terminal/format.ts";
import { print, printJson } from "../../system/terminal/output.ts";
import { type CommonFlags, defineCommand, integerOption } from "../options.ts";

const FORMAT = "mangala-chances";

/** They stand in for club players: they see a few moves ahead, and now and then overlook something. */
const RECIPE = {
  players: [parsePlayer("medium")],
  opening: 2,
  slips: 0.05,
  labeller: parsePlayer("hard:depth=4,book=off"),
};

function addOutcomes(outcomes: Map<string, Outcomes>, start: GameState, { moves, values }: CorpusGame): void {
  const states = statesOf({ start, moves });
  const last = states.pop()!;
  states.forEach((state, ply) => {
    const value = Math.round(values[ply] / 100);
    const { stonesInPlay } = state;
    const key = `${value} ${stonesInPlay}`;
    const cell = outcomes.get(key) ?? { value, stonesInPlay, positions: 0, points: 0 };
    cell.positions++;
    cell.points += (Math.sign(marginFor(state, last, last.lead)) + 1) / 2;
    outcomes.set(key, cell);
  });
}

async function run(flags: CommonFlags & { games: number; out?: string }): Promise<void> {
  const { games, rules, seed, table = 18, threads } = flags;
  if (flags.out) guardOutput(flags.out, storedKind(FORMAT, "a curve of chances"));
  const source = { ...RECIPE, games, rules, seed, table };
  await using dispatcher = new Dispatcher(CORPUS_JOB, corpusNeeds(source), { threads });
  const outcomes = new Map<string, Outcomes>();
  for await (const game of corpusGames(dispatcher, source)) addOutcomes(outcomes, GameState.start(rules), game);

  const cells = [...outcomes.values()];
  const positions = cells.reduce((sum, cell) => sum + cell.positions, 0);
  const fit = { format: FORMAT, version: 1, rules, games, positions, ...fitChances(cells) };
  if (flags.out) writeJson(flags.out, fit);
  if (flags.json) return printJson(fit);
  print(`expected score = 1 / (1 + exp(-value / (${fit.scale} * stones ^ ${fit.power})))`);
  print(`Fitted to ${count(positions)} positions from ${count(games)} engine games.`);
}

export const chances = defineCommand("chances", {
  summary: "Fit the curve from value and stones in play to winning chances, on selfplay",
  examples: ["--out chances.json"],
  notes: "The games are medium against itself, with one move in twenty made at random.",
}, [
  integerOption("--games <n>", "games to fit to", 100, 1e7).default(5000),
  new Option("--out <file>", "write the curve as JSON"),
  "rules",
  "threads",
  "seed",
  "table",
  "json",
]).action(run);
