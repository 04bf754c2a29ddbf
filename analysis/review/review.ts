// From the engine's judgements to a review: classes, accuracy, changes of result and the turning point.
import { type Check, checkThat } from "../../engine/checks.ts";
import { type Game, givenMoves, statesOf } from "../../engine/notation/game.ts";
import { scoreOf, winnerOf } from "../../engine/notation/results.ts";
import { clamp } from "../../engine/numbers.ts";
import { type GameState, stonesInGame } from "../../engine/rules/game_state.ts";
import type { Side } from "../../engine/rules/sowing.ts";
import type { Judgement } from "../../engine/search/judging.ts";
import { sidesOf } from "../names.ts";
import { chancesIn } from "./chances.ts";
import { explanationOf } from "./explanation.ts";
import { diagnose, type Reason } from "./reasons.ts";
import type { Language, Outcome } from "./words.ts";

export const MOVE_CLASSES = ["best", "good", "inaccuracy", "mistake", "blunder"] as const;
export const PHASES = ["opening", "middlegame", "endgame"] as const;
export const MISSES = ["capture", "extra-turn", "sweep", "quiet"] as const;

export type MoveClass = typeof MOVE_CLASSES[number];
export type Phase = typeof PHASES[number];
export type Miss = typeof MISSES[number];

export interface ReviewedMove extends Omit<Judgement, "lines"> {
  pit: number;
  player: Side;
  class: MoveClass;
  /** There was no other move. Forced moves count for nothing. */
  forced: boolean;
  /** It belongs to an opening that the players were given. These count for nothing either. */
  given: boolean;
  stonesInPlay: number;
  phase: Phase;
  /** The mover's expected score before the move, and how much of it the move gave up. */
  chances: number;
  drop: number;
  /** A proven change of the mover's result. */
  resultChange: { from: Outcome; to: Outcome } | null;
  /** What an inaccuracy or worse overlooked. */
  miss: Miss | null;
  /** For an inaccuracy or worse: best play after it, why it was bad, and that in words. */
  refutation: number[] | null;
  reason: Reason | null;
  explanation: string | null;
}

export interface Review {
  game: Game;
  moves: ReviewedMove[];
  score: [number, number];
  finished: boolean;
  winner: Side | "draw" | null;
  /** For P1 and P2, 0 to 100. Null for a player who never had a choice. */
  accuracy: (number | null)[];
  /** The index in `moves` of the last proven change of result, or else of the worst mistake. */
  turningPoint: number | null;
}

export const REVIEW: Check<Review> = checkThat(
  "a review, as reviewGames gives",
  (review) => review?.game?.tags && Array.isArray(review.moves) && Array.isArray(review.accuracy),
);

/** The least drop in winning chances for each class. */
const DROPS: [MoveClass, number][] = [["blunder", 0.3], ["mistake", 0.15], ["inaccuracy", 0.07]];
/** A drop of this much leaves a move 1/e of full accuracy. */
const ACCURACY_DROP = 0.15;
/** What a move still weighs in a decided game. */
const LEAST_WEIGHT = 0.05;
/** With this few stones in play, the game is about who empties their row. */
export const SWEEP_RACE_STONES = 12;

const outcomeOf = (value: number): Outcome => value > 0 ? "win" : value < 0 ? "loss" : "draw";
const isErrorClass = (kind: MoveClass): boolean => kind !== "best" && kind !== "good";
export const isError = (move: ReviewedMove): boolean => !move.given && isErrorClass(move.class);

type Verdict = Pick<ReviewedMove, "chances" | "drop" | "resultChange"> & { kind: MoveClass };

function verdictOn(state: GameState, { value, loss, exact }: Judgement): Verdict {
  const chances = chancesIn(state, value);
  const drop = chances - chancesIn(state, value - loss);
  const [from, to] = [value, value - loss].map(outcomeOf);
  const resultChange = exact && from !== to ? { from, to } : null;
  const lesser = resultChange ? "inaccuracy" : loss > 0 ? "good" : "best";
  return { kind: DROPS.find(([, least]) => drop >= least)?.[0] ?? lesser, chances, drop, resultChange };
}

/** Only an inaccuracy or worse is explained, so no other move's lines need proving. */
export const needsLines = (state: GameState, judgement: Judgement): boolean =>
  isErrorClass(verdictOn(state, judgement).kind);

/** The indices of a game's errors: everyone's, or one player's. */
export function errorPlies({ game, moves }: Review, player?: string): number[] {
  const sides = sidesOf(game, player);
  return moves.flatMap((move, ply) => isError(move) && sides.includes(move.player) ? [ply] : []);
}

export function phaseOf(state: GameState): Phase {
  const shareInPlay = state.stonesInPlay / stonesInGame(state);
  return shareInPlay > 3 / 4 ? "opening" : shareInPlay > 3 / 8 ? "middlegame" : "endgame";
}

/** Whether the player chose it, among others. */
export const wasChosen = ({ forced, given }: ReviewedMove): boolean => !forced && !given;

function missOf(state: GameState, pit: number, { best, line }: Judgement, reply?: Judgement): Miss {
  const played = state.play(pit), better = state.play(best);
  const allowed = reply && played.state.player !== state.player ? played.state.play(reply.best).capture : 0;
  if (better.gameOver || played.gameOver) return "sweep";
  if (better.capture > played.capture) return "capture";
  if (better.extraTurn) return "extra-turn";
  if (allowed > 2) return "capture";
  return state.stonesInPlay <= SWEEP_RACE_STONES || state.after(...line).gameOver ? "sweep" : "quiet";
}

type Lesson = Pick<ReviewedMove, "line" | "miss" | "refutation" | "reason" | "explanation">;

function lessonOf(state: GameState, pit: number, [judgement, reply]: Judgement[], language: Language): Lesson {
  const { best, loss, exact, lines } = judgement;
  const line = lines?.best.length ? [best, ...lines.best] : judgement.line;
  // Where a judgement has no `lines`, the next move's line stands in, though never an estimate for a proof.
  const standIn = reply && (reply.exact || !exact) ? reply.line : [];
  const refutation = lines?.played.length ? lines.played : standIn;
  const diagnosis = diagnose(state, { pit, loss, line, refutation });
  const explanation = explanationOf(diagnosis, exact, language);
  return { line, miss: missOf(state, pit, judgement, reply), refutation, reason: diagnosis.reason, explanation };
}

/** `judgements` are of this move and the next. */
function reviewMove(
  state: GameState,
  pit: number,
  judgements: Judgement[],
  language: Language,
): Omit<ReviewedMove, "given"> {
  const { lines: _, ...judgement } = judgements[0];
  const { player, stonesInPlay } = state;
  const { kind, chances, drop, resultChange } = verdictOn(state, judgement);
  const lesson = isErrorClass(kind)
    ? lessonOf(state, pit, judgements, language)
    : { miss: null, refutation: null, reason: null, explanation: null };
  const forced = state.legal.length === 1;
  const phase = phaseOf(state);
  return {
    pit,
    player,
    ...judgement,
    class: kind,
    forced,
    stonesInPlay,
    phase,
    chances,
    drop,
    resultChange,
    ...lesson,
  };
}

/** A mean of move accuracies, each weighted by how open the game was, so that a long lost ending cannot flatter. */
export class Accuracy {
  #weighted = 0;
  #weight = 0;

  add(move: ReviewedMove): this {
    const { chances, drop } = move;
    const nearestEven = clamp(0.5, chances - drop, chances);
    const weight = wasChosen(move) ? Math.max(4 * nearestEven * (1 - nearestEven), LEAST_WEIGHT) : 0;
    this.#weighted += weight * Math.exp(-drop / ACCURACY_DROP);
    this.#weight += weight;
    return this;
  }

  /** 0 to 100, or null with no move to go by. */
  get value(): number | null {
    return this.#weight > 0 ? Math.round(1000 * this.#weighted / this.#weight) / 10 : null;
  }
}

function turningPointOf(moves: ReviewedMove[]): number | null {
  const change = moves.findLastIndex((move) => move.resultChange && !move.given);
  const worst = moves.filter(isError).sort((a, b) => b.drop - a.drop)[0];
  return change >= 0 ? change : worst ? moves.indexOf(worst) : null;
}

export function reviewOf(game: Game, judgements: Judgement[], language: Language = "en"): Review {
  const states = statesOf(game);
  const last = states.at(-1)!;
  const moves = game.moves.map((pit, ply) => ({
    ...reviewMove(states[ply], pit, judgements.slice(ply, ply + 2), language),
    given: ply < givenMoves(game),
  }));
  const accuracy = [1, 2].map((side) =>
    moves.filter(({ player }) => player === side).reduce((sum, move) => sum.add(move), new Accuracy()).value
  );
  const score = scoreOf(game, last), finished = last.gameOver;
  return { game, moves, score, finished, winner: winnerOf(game, last), accuracy, turningPoint: turningPointOf(moves) };
}
