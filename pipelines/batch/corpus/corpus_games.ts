import type { Line } from "../../../engine/notation/game.ts";
import { Random } from "../../../engine/random.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { parsePlayer } from "../../../engine/search/players.ts";
import type { Dispatcher } from "../../jobs/dispatcher.ts";
import { type EngineNeeds, needsOf } from "../../jobs/job.ts";
import { type CorpusGame, type CorpusJob, type CorpusRecipe, gamesPerJob } from "./corpus_job.ts";

export interface CorpusSource extends CorpusRecipe {
  games: number;
  rules: RulesName;
  table?: number;
  /** The user's own openings. */
  lines?: Line[];
}

export function corpusNeeds(source: CorpusSource): EngineNeeds {
  const { players, labeller, moves } = source;
  return needsOf([...players, labeller, ...moves ? [parsePlayer("perfect")] : []], source);
}

/** The games in order, with a progress bar. `size` is the games in each job. */
export async function* corpusGames(
  dispatcher: Dispatcher<CorpusJob, CorpusGame[]>,
  source: CorpusSource,
  size = gamesPerJob(source),
): AsyncGenerator<CorpusGame> {
  const { players, labeller, opening, slips, seed, stones, moves, games, lines } = source;
  const shuffled = lines && new Random(seed).shuffled(lines).map(({ start, moves }) => ({ start: `${start}`, moves }));
  // The last job is as large as the others, so that a longer run can reuse it.
  function* jobs(): Generator<CorpusJob> {
    for (let firstGame = 0; firstGame < games; firstGame += size) {
      const openings = shuffled && Array.from({ length: size }, (_, i) => shuffled[(firstGame + i) % shuffled.length]);
      yield { players, labeller, opening, slips, seed, stones, moves, firstGame, games: size, openings };
    }
  }
  using progress = dispatcher.progress("Playing", games, "games");
  for await (const { job, result, fresh } of dispatcher.results(jobs())) {
    const wanted = result.slice(0, games - job.firstGame);
    progress.advance(wanted.length, fresh);
    yield* wanted;
  }
}
