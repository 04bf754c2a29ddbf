// Why a move was bad, found by playing out best play after it and after the better move, and comparing treasuries.
import { total } from "../../engine/numbers.ts";
import { GameState, marginFor } from "../../engine/rules/game_state.ts";
import { opponentOf, ownerOf, type Side } from "../../engine/rules/sowing.ts";
import { endsGame, type Gains, gainsOf, leadsAfter, turnsOf, type WholeTurn } from "./turns.ts";

export const REASONS = [
  "capture-allowed",
  "capture-missed",
  "extra-turns-given",
  "extra-turns-missed",
  "stones-fed",
  "race",
  "deep",
] as const;

export type Reason = typeof REASONS[number];

/** What one side gets in so many of its own turns, after the move that was played and after the better one. */
export interface Contrast {
  isOpponent: boolean;
  turns: number;
  played: Gains;
  better: Gains;
}

/** Both lines begin with their own move, and stop where the reason has shown. */
interface Lines {
  played: WholeTurn[];
  better: WholeTurn[];
}

interface Tactic extends Lines {
  reason: Exclude<Reason, "deep">;
  /** A race that is told by how the two lines end has none. */
  contrasts: Contrast[];
  /** The stones that the move sowed into the opponent's row, where those set the tactic off. */
  fed?: number;
}

/** After `rounds` turns each, the move is `behind` for good. That is undefined if the lines stop too soon to show it. */
interface Deep extends Lines {
  reason: "deep";
  rounds: number;
  behind?: number;
  /** How far behind it ends, if that is less. */
  narrowsTo?: number;
  /** How far the move is ahead of the better one after a turn each, if it is. */
  lure?: number;
}

export type Diagnosis = Tactic | Deep;

/** An error, with best play from the better move on, and after the move itself. */
interface ErrorLines {
  pit: number;
  loss: number;
  line: number[];
  refutation: number[] | null;
}

/** A tactic must show within three turns each. */
export const TACTIC_TURNS = 6;
/** The sweep is a reason only where it is in sight: within six turns each, or with an endgame's stones in play. */
const RACE_TURNS = 12, RACE_STONES = 18;

class Comparison {
  readonly played: WholeTurn[];
  readonly better: WholeTurn[];
  readonly mover: Side;
  /** What a reason must account for: half the loss. */
  readonly enough: number;
  /** For how many turns both lines are known. */
  readonly known: number;
  readonly #leads: number[][];

  constructor(readonly state: GameState, { pit, loss, line, refutation }: ErrorLines) {
    this.played = turnsOf({ start: state, moves: [pit, ...refutation ?? []] });
    this.better = turnsOf({ start: state, moves: line });
    this.mover = state.player;
    this.enough = loss / 2;
    const lines = [this.played, this.better];
    this.#leads = lines.map((turns) => leadsAfter(turns, this.mover));
    this.known = Math.min(...lines.map((turns, i) => endsGame(turns) ? Infinity : this.#leads[i].length));
  }

  get length(): number {
    return Math.max(this.played.length, this.better.length);
  }

  /** By how many stones the move is behind the better one after so many turns. NaN past what is known. */
  gapAfter(turns: number): number {
    const [played, better] = this.#leads.map((leads) => leads[Math.min(turns, leads.length) - 1]);
    return turns > this.known ? NaN : better - played;
  }

  showsThrough(first: number, last: number): boolean {
    for (let turns = first; turns <= last; turns++) if (!(this.gapAfter(turns) >= this.enough)) return false;
    return true;
  }

  upTo(turns: number): Lines {
    return { played: this.played.slice(0, turns), better: this.better.slice(0, turns) };
  }

  /** Up to that side's last turn among so many. */
  contrastAfter(turns: number, isOpponent: boolean): Contrast {
    const side = isOpponent ? opponentOf(this.mover) : this.mover;
    const own = isOpponent ? Math.floor(turns / 2) : Math.ceil(turns / 2);
    const { played, better } = this.upTo(isOpponent ? 2 * own : 2 * own - 1);
    return { isOpponent, turns: own, played: gainsOf(played, side), better: gainsOf(better, side) };
  }
}

/** How much more of something the error gave the opponent, or how much less the mover. */
function swingIn({ isOpponent, played, better }: Contrast, kind: keyof Gains): number {
  return isOpponent ? played[kind] - better[kind] : better[kind] - played[kind];
}

/** The most by which the player to move can raise their lead in one turn. */
function mostInOneTurn(state: GameState): number {
  return Math.max(
    ...state.legal.map((pit) => state.play(pit)).map(({ state: next, extraTurn }) =>
      marginFor(state, next, next.lead) - state.lead + (extraTurn ? mostInOneTurn(next) : 0)
    ),
  );
}

/** The stones that the move sowed across, if without them the opponent's answer would gain at least `needed` less. */
function stonesFed([own, answer]: WholeTurn[], needed: number): number | undefined {
  const { pits, player, rules } = own.at(-1)!.state;
  const [{ path, capturedPits }] = own;
  const fed = path.filter((slot) => ownerOf(slot) === player && !capturedPits.includes(slot));
  const without = pits.map((count, slot) => Math.max(count - fed.filter((other) => other === slot).length, 0));
  const unfed = GameState.from(without, player, rules);
  if (fed.length === 0 || unfed.gameOver) return undefined;
  return gainsOf([answer], player).gained - mostInOneTurn(unfed) >= needed ? fed.length : undefined;
}

function tacticAfter(comparison: Comparison, turns: number): Tactic | undefined {
  // A gain that is won straight back, or that the other line makes a turn later, is no reason.
  if (!comparison.showsThrough(turns, Math.max(turns + 1, Math.min(turns + 2, TACTIC_TURNS)))) return undefined;
  const [main, other] = [true, false].map((isOpponent) => comparison.contrastAfter(turns, isOpponent))
    .sort((a, b) => swingIn(b, "gained") - swingIn(a, "gained"));
  const [swing, captures, extras, sweep] = (["gained", "captured", "extraTurns", "swept"] as const)
    .map((kind) => swingIn(main, kind));
  const contrasts = swing >= comparison.enough ? [main] : [main, other];
  const accounted = total(contrasts.map((contrast) => swingIn(contrast, "gained")));
  if (captures + extras + sweep < swing / 2 || accounted < comparison.enough) return undefined;

  const lines = comparison.upTo(Math.max(turns, 2));
  if (sweep > Math.max(captures, extras)) return { reason: "race", contrasts, ...lines };
  const isChain = extras > 0 && (swingIn(main, "longestChain") >= 2 || extras > captures);
  if (!main.isOpponent) return { reason: isChain ? "extra-turns-missed" : "capture-missed", contrasts, ...lines };
  const fed = main.turns === 1 ? stonesFed(lines.played, swing / 2) : undefined;
  return { reason: fed ? "stones-fed" : isChain ? "extra-turns-given" : "capture-allowed", contrasts, fed, ...lines };
}

/** What the move lost in the sweep at the game's end, if that is near enough to be a race. */
function raceSwing(comparison: Comparison): number {
  const { known, length, state } = comparison;
  if (known < Infinity || (length > RACE_TURNS && state.stonesInPlay > RACE_STONES)) return 0;
  const [ours, theirs] = [false, true].map((isOpponent) => comparison.contrastAfter(length + 1, isOpponent));
  return swingIn(ours, "swept") + swingIn(theirs, "swept");
}

function deepCost(comparison: Comparison): Deep {
  const last = Math.min(comparison.known, comparison.length + 1);
  const early = comparison.gapAfter(2);
  const lure = early <= -2 ? -early : undefined;
  for (let turns = 2; turns <= last && comparison.known > TACTIC_TURNS; turns += 2) {
    if (!comparison.showsThrough(turns, last)) continue;
    const behind = comparison.gapAfter(turns), atEnd = comparison.gapAfter(Infinity);
    const narrowsTo = atEnd < behind ? atEnd : undefined;
    return { reason: "deep", rounds: turns / 2, behind, narrowsTo, lure, ...comparison.upTo(turns) };
  }
  return { reason: "deep", rounds: Math.floor(last / 2), lure, ...comparison.upTo(Math.max(last, 2)) };
}

export function diagnose(state: GameState, error: ErrorLines): Diagnosis {
  const comparison = new Comparison(state, error);
  const swing = raceSwing(comparison), isRace = swing >= comparison.enough;
  for (let turns = 1; turns <= TACTIC_TURNS; turns++) {
    const tactic = tacticAfter(comparison, turns);
    if (tactic && isRace && (tactic.reason === "race" || swing > comparison.gapAfter(turns))) break;
    if (tactic) return tactic;
  }
  return isRace ? { reason: "race", contrasts: [], ...comparison.upTo(Infinity) } : deepCost(comparison);
}
