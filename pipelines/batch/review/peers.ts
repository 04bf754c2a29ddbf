// The games between other people that a review of one player also does, for the archive's average.
import type { Baseline } from "../../../analysis/coaching/baseline.ts";
import { reviewOf } from "../../../analysis/review/review.ts";
import type { Game } from "../../../engine/notation/game.ts";
import { runJobsFor } from "../../jobs/run_jobs.ts";
import { shortHash } from "../../system/hashes.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { gameQuestion, jobLineOf, REVIEW_JOB } from "../engine_jobs.ts";
import type { ReviewJobOptions } from "./review_writer.ts";

/** So many games have some 3,500 moves, which put a reason's rate within about half a point in a hundred moves. */
const PEER_GAMES = 100;

/** A fair sample of games. It goes by their hashes, so that it mostly stays the same as the archive grows. */
export class PeerSample {
  readonly #games: { game: Game; hash: string }[] = [];

  add(game: Game): void {
    if (game.moves.length === 0) return;
    const hash = shortHash(JSON.stringify([`${game.start}`, game.moves, game.tags]));
    this.#games.splice(this.#games.findLastIndex((other) => other.hash <= hash) + 1, 0, { game, hash });
    this.#games.splice(PEER_GAMES);
  }

  get games(): Game[] {
    return this.#games.map(({ game }) => game);
  }
}

/** Reviews other people's games, for the archive's average. A read-only folder that lacks any of them goes without. */
export async function reviewPeers(
  games: Game[],
  baseline: Baseline,
  options: ReviewJobOptions,
): Promise<void> {
  const { journal, effort, onProgress } = options;
  const jobFor = (game: Game) => ({ ...jobLineOf(game), effort });
  if (journal.readOnly && !games.every((game) => journal.has(gameQuestion(jobFor(game))))) return;
  using progress = new Progress("Averaging", games.length, "games", onProgress);
  for await (const { item: game, result, fresh } of runJobsFor(REVIEW_JOB, games, jobFor, options)) {
    baseline.addSampled(reviewOf(game, result));
    progress.advance(1, fresh);
  }
}
