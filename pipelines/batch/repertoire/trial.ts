// Whether a repertoire outscores `perfect`: both play the opponent, on the same side and the same fresh seeds.
import { type Interval, meanInterval } from "../../../analysis/ratings/intervals.ts";
import { pointsOfMargin } from "../../../engine/notation/results.ts";
import { total } from "../../../engine/numbers.ts";
import type { Side } from "../../../engine/rules/sowing.ts";
import type { Entrant } from "../../players/entrants.ts";
import { type AskAll, seedsFor } from "./opponents.ts";

export interface Comparison {
  repertoire: number;
  perfect: number;
  /** The first less the second, with its 95% interval over the seeds. Null with too few games. */
  gain: Interval | null;
}

export interface RepertoireTrial {
  /** For each of the two. */
  games: number;
  score: Comparison;
  /** In stones. */
  margin: Comparison;
}

function compare(repertoire: number[], perfect: number[]): Comparison {
  const gain = meanInterval(repertoire.map((own, game) => own - perfect[game])) ?? null;
  return { repertoire: total(repertoire) / repertoire.length, perfect: total(perfect) / perfect.length, gain };
}

export async function runTrial(
  { learner, perfect, opponent }: Record<"learner" | "perfect" | "opponent", Entrant>,
  { side, games, seed }: { side: Side; games: number; seed: number },
  ask: AskAll,
): Promise<RepertoireTrial> {
  const seeds = seedsFor("match", seed, games);
  async function marginsOf(own: Entrant, label: string): Promise<number[]> {
    const players: [Entrant, Entrant] = [own, opponent];
    const margins = await ask(label, seeds.map((seed) => ({ ask: "games", line: [], side, players, seeds: [seed] })));
    return margins.flat();
  }
  const learnt = await marginsOf(learner, "Playing the repertoire");
  const plain = await marginsOf(perfect, "Playing perfect");
  return {
    games,
    score: compare(learnt.map(pointsOfMargin), plain.map(pointsOfMargin)),
    margin: compare(learnt, plain),
  };
}
