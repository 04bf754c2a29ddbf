// Ratings for many players at once: the Bradley-Terry model with a first-move advantage, fitted by Newton's method.
// A draw counts as half a win, and the intervals use the results' own spread (the sandwich estimator), so they need
// no model of draws. All the games from one given opening are one sample.
import { InputError } from "../../engine/errors.ts";
import { total } from "../../engine/numbers.ts";
import { quote } from "../../engine/text.ts";
import { FEWEST_RESULTS, t95, Z_95 } from "./elo.ts";
import { inverseOf, solveSparse } from "./linear.ts";
import { allCounts, type Meeting, type ResultTable } from "./result_table.ts";

export interface Anchor {
  name: string;
  elo: number;
}

export interface Rating {
  name: string;
  elo: number;
  /**
   * Half the width of the 95% interval, against the anchor or the group's mean. It is null for the anchor itself,
   * and where the games came from fewer than five given openings.
   */
  eloError: number | null;
  games: number;
  score: number;
  /** From 1. Ratings compare only within a group, since no game links one to another. */
  group: number;
  /** A perfect score has no finite rating, so one drawn game was added. The true gap may be far wider. */
  unbounded: boolean;
  isAnchor: boolean;
}

export interface Ratings {
  /** By group, and the strongest first. */
  players: Rating[];
  firstMoveElo: number;
  firstMoveError: number | null;
}

const ELO = 400 / Math.LN10;
/** Where the games cannot tell the first move's worth from the players', it is taken to be within about this. */
const FIRST_MOVE_PRIOR = 100 / ELO;

function reachable(from: number, edges: number[][]): Set<number> {
  const seen = new Set([from]);
  for (const player of seen) for (const next of edges[player]) seen.add(next);
  return seen;
}

/** Sorts the players into sets, given the set that any one of them is in. */
function partition(players: number, setOf: (player: number) => Set<number>): { members: number[][]; of: number[] } {
  const members: number[][] = [], of: number[] = [];
  for (let player = 0; player < players; player++) {
    if (player in of) continue;
    members.push([...setOf(player)]);
    for (const member of members.at(-1)!) of[member] = members.length - 1;
  }
  return { members, of };
}

/** For each player, the opponents against whom their losses, draws and wins in some meeting make an edge. */
function edgesOf(players: number, meetings: Meeting[], isEdge: (counts: number[]) => boolean): number[][] {
  const edges = Array.from({ length: players }, (): number[] => []);
  for (const { first, second, counts } of meetings) {
    if (isEdge(counts)) edges[first].push(second);
    if (isEdge(counts.toReversed())) edges[second].push(first);
  }
  return edges;
}

const meanScore = ([losses, draws, wins]: number[]): number => (wins + draws / 2) / (losses + draws + wins);

/** A meeting as the fit weighs it: the games from one given opening count as one, with their mean score. */
interface WeightedMeeting extends Meeting {
  weight: number;
  points: number;
}

function weighted(meeting: Meeting): WeightedMeeting {
  const { counts, openings } = meeting;
  const points = counts[2] + counts[1] / 2 + total([...openings.values()].map(meanScore));
  return { ...meeting, weight: total(counts) + openings.size, points };
}

/** What the estimates make of one meeting: the first player's expected score, and the likelihood's slope and curvature. */
interface Term extends Meeting {
  expected: number;
  slope: number;
  curvature: number;
}

/** The first player's log odds in a meeting. The last parameter is the first move's worth. */
const logOddsOf = (parameters: Float64Array, { first, second, advantage }: Meeting): number =>
  parameters[first] - parameters[second] + advantage * parameters[parameters.length - 1];

function addToParameters(to: Float64Array, { first, second, advantage }: Term, amount: number): void {
  to[first] += amount;
  to[second] -= amount;
  to[to.length - 1] += advantage * amount;
}

function termOf(meeting: WeightedMeeting, estimates: Float64Array): Term {
  const { weight, points } = meeting;
  const expected = 1 / (1 + Math.exp(-logOddsOf(estimates, meeting)));
  return { ...meeting, expected, slope: points - weight * expected, curvature: weight * expected * (1 - expected) };
}

/** The Hessian times a vector. It also holds each group's ratings to a sum of zero. */
function hessianTimes(terms: Term[], groups: number[][], vector: Float64Array): Float64Array {
  const product = new Float64Array(vector.length), last = vector.length - 1;
  for (const term of terms) addToParameters(product, term, term.curvature * logOddsOf(vector, term));
  for (const group of groups) {
    const sum = group.reduce((sum, player) => sum + vector[player], 0);
    for (const player of group) product[player] += sum;
  }
  product[last] += vector[last] / FIRST_MOVE_PRIOR ** 2;
  return product;
}

function maximumLikelihood(
  meetings: WeightedMeeting[],
  groups: number[][],
  size: number,
): { estimates: Float64Array; terms: Term[] } {
  let estimates = new Float64Array(size + 1);
  for (let round = 0;; round++) {
    const terms = meetings.map((meeting) => termOf(meeting, estimates));
    const slope = new Float64Array(size + 1), diagonal = new Float64Array(size + 1).fill(1);
    for (const term of terms) {
      addToParameters(slope, term, term.slope);
      for (const i of [term.first, term.second]) diagonal[i] += term.curvature;
      diagonal[size] += term.advantage * term.curvature;
    }
    slope[size] -= estimates[size] / FIRST_MOVE_PRIOR ** 2;
    const step = solveSparse((vector) => hessianTimes(terms, groups, vector), diagonal, slope);
    const longest = Math.max(...step.map(Math.abs));
    estimates = estimates.map((estimate, i) => estimate + step[i] / Math.max(longest / 2, 1));
    if (longest < 1e-7 || round === 200) return { estimates, terms };
  }
}

/** The squared residuals of a meeting's games that had no given opening. */
function spreadOf({ counts: [losses, draws, wins], expected }: Term): number {
  const residuals = losses * expected ** 2 + draws * (0.5 - expected) ** 2 + wins * (1 - expected) ** 2;
  // Half a game more of spread keeps the interval honest where there are few games, or only draws.
  return residuals + expected * (1 - expected) / 2;
}

/** How far the given openings move an estimate. Within one, the residuals add up before they are squared. */
function varianceByOpening(terms: Term[], influence: Float64Array): number {
  const shifts = new Map<string, number>();
  for (const term of terms) {
    for (const [opening, counts] of term.openings) {
      const shift = (meanScore(counts) - term.expected) * logOddsOf(influence, term);
      shifts.set(opening, (shifts.get(opening) ?? 0) + shift);
    }
  }
  return total([...shifts.values()].map((shift) => shift ** 2));
}

/** The number of given openings in some meetings, and of their other games. */
function samplesIn(meetings: Meeting[]): { openings: number; others: number } {
  const openings = new Set(meetings.flatMap((meeting) => [...meeting.openings.keys()])).size;
  return { openings, others: total(meetings.map(({ counts }) => total(counts))) };
}

/** Gives half the 95% interval of a parameter, or of its difference from another, in Elo. */
function errorsFor(terms: Term[], groups: number[][], size: number): (i: number, less?: number) => number | null {
  const curvature = Array.from({ length: size + 1 }, () => new Float64Array(size + 1));
  for (const term of terms) {
    addToParameters(curvature[term.first], term, term.curvature);
    addToParameters(curvature[term.second], term, -term.curvature);
    addToParameters(curvature[size], term, term.advantage * term.curvature);
  }
  for (const group of groups) for (const i of group) for (const j of group) curvature[i][j]++;
  curvature[size][size] += FIRST_MOVE_PRIOR ** -2;
  const inverse = inverseOf(curvature);
  const spreads = terms.map(spreadOf), withOpenings = terms.filter(({ openings }) => openings.size > 0);
  // The first move's worth shows in every meeting.
  const samplesOf = (i: number) => samplesIn(terms.filter(({ first, second }) => [first, second, size].includes(i)));

  return (i, less) => {
    const influence = less === undefined ? inverse[i] : inverse[i].map((own, j) => own - inverse[less][j]);
    const ofPrior = (influence[size] / FIRST_MOVE_PRIOR) ** 2;
    const ofGames = terms.reduce((sum, term, at) => sum + spreads[at] * logOddsOf(influence, term) ** 2, ofPrior);
    if (withOpenings.length === 0) return Z_95 * ELO * Math.sqrt(ofGames);
    const sizes = [i, less ?? i].map(samplesOf).filter(({ openings }) => openings > 0);
    const samples = Math.min(...sizes.map(({ openings, others }) => openings + others));
    if (samples < FEWEST_RESULTS) return null;
    // A few openings show less than their true spread, which Student's t allows for.
    const ofOpenings = t95(samples - 1) ** 2 / (1 - 1 / samples) * varianceByOpening(withOpenings, influence);
    return ELO * Math.sqrt(Z_95 ** 2 * ofGames + ofOpenings);
  };
}

export function fitRatings(table: ResultTable, anchor?: Anchor): Ratings {
  const { names } = table;
  const meetings = table.meetings.map((meeting) => ({ ...meeting, counts: allCounts(meeting) }));
  const size = names.length;
  const fixed = anchor && table.indexOf(anchor.name);
  if (anchor && fixed === undefined) throw new InputError(`the anchor ${quote(anchor.name)} has no rated game`);
  const met = edgesOf(size, meetings, () => true);
  const scored = edgesOf(size, meetings, ([, draws, wins]) => wins + draws > 0);
  const conceded = edgesOf(size, meetings, ([losses, draws]) => losses + draws > 0);
  const groups = partition(size, (player) => reachable(player, met));
  // Two players' difference is finite only within a strongly connected component: points flow both ways between them,
  // directly or through others. A meeting between two components gets half a draw.
  const components = partition(size, (player) => reachable(player, scored).intersection(reachable(player, conceded)));
  const regularised = table.meetings.map((meeting) =>
    components.of[meeting.first] === components.of[meeting.second]
      ? meeting
      : { ...meeting, counts: meeting.counts.with(1, 0.5) }
  );
  const { estimates, terms } = maximumLikelihood(regularised.map(weighted), groups.members, size);
  const errorOf = errorsFor(terms, groups.members, size);

  const largestComponents = groups.members.map((group) =>
    group.map((player) => components.members[components.of[player]]).reduce((a, b) => b.length > a.length ? b : a)
  );
  const records = names.map(() => ({ games: 0, points: 0 }));
  for (const { first, second, counts: [losses, draws, wins] } of meetings) {
    for (const [player, won] of [[first, wins], [second, losses]]) {
      records[player].games += losses + draws + wins;
      records[player].points += won + draws / 2;
    }
  }
  const players = names.map((name, i): Rating => {
    const group = groups.of[i], { games, points } = records[i];
    const zero = fixed !== undefined && groups.of[fixed] === group ? fixed : undefined;
    return {
      name,
      elo: ELO * estimates[i] + (zero === undefined ? 0 : anchor!.elo - ELO * estimates[zero]),
      eloError: i === zero ? null : errorOf(i, zero),
      games,
      score: points / games,
      group: group + 1,
      unbounded: largestComponents[group].length === 1 || !largestComponents[group].includes(i),
      isAnchor: i === zero,
    };
  });
  players.sort((a, b) => a.group - b.group || b.elo - a.elo);
  return { players, firstMoveElo: ELO * estimates[size], firstMoveError: errorOf(size) };
}
