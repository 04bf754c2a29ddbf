// Reviews added up by player.
import { refuse } from "../../engine/checks.ts";
import { playerName } from "../../engine/notation/game.ts";
import type { Side } from "../../engine/rules/sowing.ts";
import { type Build, Builds } from "../builds.ts";
import { sidesOf } from "../names.ts";
import { type Reason, REASONS } from "./reasons.ts";
import {
  Accuracy,
  type Miss,
  MISSES,
  MOVE_CLASSES,
  type MoveClass,
  type Phase,
  PHASES,
  REVIEW,
  type Review,
  wasChosen,
} from "./review.ts";

export interface PlayerSummary {
  name: string;
  games: number;
  /** Games whose winner is unknown count in none of these. */
  wins: number;
  draws: number;
  losses: number;
  /** Moves at which there was a choice, and how many of those are proven. */
  moves: number;
  provenMoves: number;
  /** False if any of those moves has only an estimate, as all the figures below then are. */
  exact: boolean;
  /** The mean of the games' accuracies. */
  accuracy: number | null;
  /** Stones given up for each move. */
  meanLoss: number | null;
  classes: Record<MoveClass, number>;
  accuracyByPhase: Record<Phase, number | null>;
  misses: Record<Miss, number>;
  /** Of the three kinds that can be practised: capture, extra turn and sweep. */
  commonestMiss: Miss | null;
  /** Errors by their reason, and the commonest but `deep`. */
  reasons: Record<Reason, number>;
  commonestReason: Reason | null;
}

export function recordFor<Key extends string, T>(keys: readonly Key[], valueOf: (key: Key) => T): Record<Key, T> {
  return Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, T>;
}

function commonest<Key extends string>(counts: Record<Key, number>, but: Key): Key | null {
  const most = (Object.keys(counts) as Key[]).filter((key) => key !== but).reduce((a, b) =>
    counts[b] > counts[a] ? b : a
  );
  return counts[most] > 0 ? most : null;
}

export class PlayerTally {
  readonly #counts = { games: 0, wins: 0, draws: 0, losses: 0, moves: 0, provenMoves: 0 };
  readonly #classes = recordFor(MOVE_CLASSES, () => 0);
  readonly #misses = recordFor(MISSES, () => 0);
  readonly #reasons = recordFor(REASONS, () => 0);
  readonly #phases = recordFor(PHASES, () => new Accuracy());
  #accuracies = 0;
  #gamesWithAccuracy = 0;
  #loss = 0;

  constructor(readonly name: string) {}

  add({ moves, winner, accuracy }: Review, side: Side): this {
    const counts = this.#counts;
    counts.games++;
    if (winner) counts[winner === "draw" ? "draws" : winner === side ? "wins" : "losses"]++;
    this.#accuracies += accuracy[side - 1] ?? 0;
    this.#gamesWithAccuracy += Number(accuracy[side - 1] !== null);
    for (const move of moves.filter((move) => move.player === side && wasChosen(move))) {
      counts.moves++;
      counts.provenMoves += Number(move.exact);
      this.#loss += move.loss;
      this.#classes[move.class]++;
      this.#phases[move.phase].add(move);
      if (move.miss) this.#misses[move.miss]++;
      if (move.reason) this.#reasons[move.reason]++;
    }
    return this;
  }

  summary(): PlayerSummary {
    return {
      name: this.name,
      ...this.#counts,
      exact: this.#counts.provenMoves === this.#counts.moves,
      accuracy: this.#gamesWithAccuracy ? Math.round(10 * this.#accuracies / this.#gamesWithAccuracy) / 10 : null,
      meanLoss: this.#counts.moves ? this.#loss / this.#counts.moves : null,
      classes: { ...this.#classes },
      accuracyByPhase: recordFor(PHASES, (phase) => this.#phases[phase].value),
      misses: { ...this.#misses },
      commonestMiss: commonest(this.#misses, "quiet"),
      reasons: { ...this.#reasons },
      commonestReason: commonest(this.#reasons, "deep"),
    };
  }
}

/** One side's play in one game. */
export const sideSummary = (review: Review, side: Side): PlayerSummary =>
  new PlayerTally(playerName(review.game, side)).add(review, side).summary();

/** Tallies for everyone, with each build apart, or for one player. A name keeps the spelling in which it was first seen. */
export class Roster {
  readonly #builds = new Builds();
  readonly #tallies = new Map<Build, PlayerTally>();

  constructor(private readonly only?: string) {}

  add(review: Review): this {
    for (const side of sidesOf(review.game, this.only)) {
      // One player's page follows them from build to build.
      const tags = this.only ? { [`Player${side}`]: playerName(review.game, side) } : review.game.tags;
      const build = this.#builds.meet({ tags }, side);
      this.#tallies.getOrInsertComputed(build, ({ name }) => new PlayerTally(name)).add(review, side);
    }
    return this;
  }

  /** The most accurate first. */
  summaries(): PlayerSummary[] {
    const summaries = [...this.#tallies].map(([build, tally]) => ({
      ...tally.summary(),
      name: this.#builds.labelOf(build),
    }));
    return summaries.sort((a, b) => (b.accuracy ?? -1) - (a.accuracy ?? -1));
  }
}

/** Each player's accuracy, losses and kinds of move, the most accurate first. */
export function summarizePlayers(reviews: Iterable<Review>): PlayerSummary[] {
  const roster = new Roster();
  if (!reviews?.[Symbol.iterator]) refuse("the reviews", "a list", reviews);
  for (const review of reviews) roster.add(REVIEW.read("each of the reviews", review));
  return roster.summaries();
}
