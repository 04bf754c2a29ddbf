import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { engineNeeds } from "../arena/entrants.ts";
import type { Batch, RunPlan } from "../jobs/run.ts";
import { type CorpusGame, type CorpusJob, type CorpusRecipe, gamesPerJob } from "./corpus_job.ts";

export interface CorpusSource extends CorpusRecipe {
  games: number;
  rules: RulesName;
  table?: number;
}

/** The part of a run's plan that decides its games. */
export function corpusPlan(source: CorpusSource): Pick<RunPlan, "needs" | "settings"> {
  const { players, labeller, opening, slips, seed, rules, table } = source;
  const settings = { players: players.map(({ name }) => name), label: labeller.name, opening, slips, seed };
  return { needs: engineNeeds([...players, labeller], rules, table), settings };
}

/** The games in order, with a progress bar. */
export async function* corpusGames(batch: Batch, source: CorpusSource): AsyncGenerator<CorpusGame> {
  const { players, labeller, opening, slips, seed, games } = source;
  const size = gamesPerJob(source);
  // The last job is as large as the others, so that a longer run can reuse it.
  function* jobs(): Generator<CorpusJob> {
    for (let firstGame = 0; firstGame < games; firstGame += size) {
      yield { kind: "corpus", players, labeller, opening, slips, seed, firstGame, games: size };
    }
  }
  using progress = batch.progress("Playing", games, "games");
  for await (const { job, result, fresh } of batch.results<CorpusJob, CorpusGame[]>(jobs())) {
    const wanted = result.slice(0, games - job.firstGame);
    progress.advance(wanted.length, fresh);
    yield* wanted;
  }
}
