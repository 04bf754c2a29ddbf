// A repertoire as a tree: one move at each of its side's turns, and the opponent's likely replies at the others.
import { type Game, SIDE_TAG, type Variation } from "../../engine/notation/game.ts";
import { rounded, total } from "../../engine/numbers.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import type { Side } from "../../engine/rules/sowing.ts";
import { signed } from "../figures.ts";

/** What the repertoire's side can expect: a score from 0 to 1, and to part equal scores, a margin in stones. */
export interface Outlook {
  score: number;
  margin: number;
}

/** A position of the tree. Where it has no branches, the repertoire has ended. */
export interface Fork {
  state: GameState;
  /** The first moves that were found to lead here. */
  line: number[];
  /** The most that its chance of arising can be, whichever moves are chosen. */
  reach: number;
  branches: Branch[];
  /** At the side's own turns, every move's proven value by pit. */
  values?: Map<number, number>;
  outlook?: Outlook;
}

interface Branch {
  pit: number;
  /** How often the opponent plays it. For the side's own moves it is 1. */
  share: number;
  next: Fork;
}

/** The moves that keep a won position won, or a drawn one drawn. In a lost one, that is all of them. */
export function keepersOf(values: Map<number, number>): number[] {
  const result = Math.sign(Math.max(...values.values()));
  return [...values.keys()].filter((pit) => Math.sign(values.get(pit)!) === result);
}

/** Scores are sums of shares, and differ in their last digits. */
const byOutlook = (a: Outlook, b: Outlook): number => rounded(b.score - a.score, 9) || b.margin - a.margin;

/** Works the ends' outlooks back to this fork, and keeps only the best move at each of the side's turns. */
export function chooseMoves(fork: Fork): Outlook {
  if (fork.outlook) return fork.outlook;
  if (fork.values) {
    fork.branches = fork.branches.toSorted((a, b) => byOutlook(chooseMoves(a.next), chooseMoves(b.next))).slice(0, 1);
  }
  const meanOf = (figure: keyof Outlook): number =>
    total(fork.branches.map(({ share, next }) => share * chooseMoves(next)[figure]));
  return fork.outlook = { score: meanOf("score"), margin: meanOf("margin") };
}

/** One move to remember. */
export interface Decision {
  position: string;
  pit: number;
  /** The move's proven value, and the position's. They have the same result, and may differ in the margin. */
  value: number;
  before: number;
  /** Whether no other move keeps the result. */
  only: boolean;
  /** Moves that lead to it from the start. */
  line: number[];
  /** The share of games in which it arises. */
  share: number;
}

function decisionAt({ state, values, branches: [{ pit }] }: Fork): Omit<Decision, "line" | "share"> {
  const only = keepersOf(values!).length === 1;
  return { position: `${state}`, pit, value: values!.get(pit)!, before: Math.max(...values!.values()), only };
}

/** The start first, then level by level, the likeliest first. A position that several lines reach comes once. */
export function decisionsOf(root: Fork): Decision[] {
  const decisions = new Map<string, Decision>();
  function visit(fork: Fork, line: number[], share: number): void {
    const position = `${fork.state}`;
    if (fork.values) {
      if (!decisions.has(position)) decisions.set(position, { ...decisionAt(fork), line, share: 0 });
      decisions.get(position)!.share += share;
    }
    for (const branch of fork.branches) visit(branch.next, [...line, branch.pit], share * branch.share);
  }
  visit(root, [], 1);
  return [...decisions.values()].map((decision) => ({ ...decision, share: rounded(decision.share, 4) }))
    .sort((a, b) => a.line.length - b.line.length || b.share - a.share);
}

const leadsToDecision = (fork: Fork): boolean =>
  fork.values !== undefined || fork.branches.some(({ next }) => leadsToDecision(next));

/** A reply to which it has no answer would teach nothing. */
const shownBranches = (fork: Fork): Branch[] =>
  fork.values
    ? fork.branches
    : fork.branches.filter(({ next }) => leadsToDecision(next)).sort((a, b) => b.share - a.share);

function commentOn(fork: Fork, { share }: Branch): string {
  if (!fork.values) return `${Math.round(100 * share)}%`;
  const { value, only } = decisionAt(fork);
  return `${signed(value)}${only ? ", the only move" : ""}`;
}

/** It begins with the first of the branches, and has the others as variations. */
function variationOf(fork: Fork, branches: Branch[]): Variation {
  const line = { moves: [], comments: {}, variations: {} } as Omit<Required<Variation>, "glyphs">;
  while (branches.length > 0) {
    const [first, ...others] = branches, ply = line.moves.push(first.pit);
    line.comments[ply] = commentOn(fork, first);
    if (others.length > 0) line.variations[ply] = others.map((other) => variationOf(fork, [other]));
    fork = first.next;
    branches = shownBranches(fork);
  }
  return line;
}

export const REPERTOIRE_NAME = "Repertoire";

/** The likeliest replies are its main line. */
export function repertoireGame(root: Fork, side: Side, opponent: string): Game {
  const [Player1, Player2] = side === 1 ? [REPERTOIRE_NAME, opponent] : [opponent, REPERTOIRE_NAME];
  const tags = { Event: REPERTOIRE_NAME, Player1, Player2, [SIDE_TAG]: `P${side}` };
  return { tags, start: root.state, ...variationOf(root, shownBranches(root)) };
}
