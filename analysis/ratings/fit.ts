// Ratings for many players at once: the Bradley-Terry model with a first-move advantage, fitted by Newton's method.
// A draw counts as half a win, and the intervals use the results' own spread (the sandwich estimator), so they need
// no model of draws.
import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { InputError, quote } from "../../engine/errors.ts";
import { total } from "../../engine/numbers.ts";
import { Z_95 } from "./elo.ts";
import type { Meeting, ResultTable } from "./result_table.ts";

export interface Anchor {
  name: string;
  elo: number;
}

export interface Rating {
  name: string;
  elo: number;
  /** Half the width of the 95% interval, against the anchor or the group's mean. Null for the anchor itself. */
  eloError: number | null;
  games: number;
  score: number;
  /** From 1. Ratings compare only within a group, since no game links one to another. */
  group: number;
  /** A perfect score has no finite rating, so one drawn game was added. The true gap may be far wider. */
  unbounded: boolean;
}

export interface Ratings {
  /** By group, and the strongest first. */
  players: Rating[];
  firstMoveElo: number;
  firstMoveError: number;
}

const ELO = 400 / Math.LN10;
/** Where the games cannot tell the first move's worth from the players', it is taken to be within about this. */
const FIRST_MOVE_PRIOR = 100 / ELO;

function reachable(from: number, edges: number[][]): Set<number> {
  const seen = new Set([from]);
  for (const player of seen) for (const next of edges[player]) seen.add(next);
  return seen;
}

/** For each player, those that they met; or with `scoredOnly`, those that they took points from. */
function edgesOf(players: number, meetings: Meeting[], scoredOnly: boolean): number[][] {
  const edges = Array.from({ length: players }, (): number[] => []);
  for (const { first, second, counts: [losses, draws, wins] } of meetings) {
    if (!scoredOnly || wins + draws > 0) edges[first].push(second);
    if (!scoredOnly || losses + draws > 0) edges[second].push(first);
  }
  return edges;
}

/** The last parameter is the first move's worth. Each group's ratings add up to zero. */
function solve(meetings: Meeting[], groups: Set<number>[], size: number): { estimates: number[]; covariance: Matrix } {
  let estimates: number[] = Array(size + 1).fill(0);
  for (let round = 0;; round++) {
    const slope = Matrix.zeros(size + 1, 1);
    const curvature = Matrix.zeros(size + 1, size + 1);
    const spread = curvature.clone();
    const add = (matrix: Matrix, i: number, j: number, amount: number): Matrix =>
      matrix.set(i, j, matrix.get(i, j) + amount);
    for (const { first, second, counts } of meetings) {
      const expected = 1 / (1 + Math.exp(estimates[second] - estimates[first] - estimates[size]));
      const surprise = (power: number): number =>
        total(counts.map((games, result) => games * (result / 2 - expected) ** power));
      const terms = [[first, 1], [second, -1], [size, 1]];
      for (const [i, sign] of terms) {
        add(slope, i, 0, sign * surprise(1));
        for (const [j, otherSign] of terms) {
          add(curvature, i, j, sign * otherSign * total(counts) * expected * (1 - expected));
          // Half a game more of spread keeps the interval honest where there are few games, or only draws.
          add(spread, i, j, sign * otherSign * (surprise(2) + expected * (1 - expected) / 2));
        }
      }
    }
    add(slope, size, 0, -estimates[size] / FIRST_MOVE_PRIOR ** 2);
    for (const matrix of [curvature, spread]) add(matrix, size, size, FIRST_MOVE_PRIOR ** -2);
    for (const group of groups) for (const i of group) for (const j of group) add(curvature, i, j, 1);

    const system = new CholeskyDecomposition(curvature);
    const step = system.solve(slope).getColumn(0);
    const longest = Math.max(...step.map(Math.abs));
    estimates = estimates.map((estimate, i) => estimate + step[i] / Math.max(longest / 2, 1));
    if (longest < 1e-7 || round === 200) {
      return { estimates, covariance: system.solve(system.solve(spread).transpose()) };
    }
  }
}

export function fitRatings(table: ResultTable, anchor?: Anchor): Ratings {
  const { names, meetings } = table;
  const size = names.length;
  const fixed = anchor && table.indexOf(anchor.name);
  if (anchor && fixed === undefined) throw new InputError(`the anchor ${quote(anchor.name)} has no rated game`);
  const met = edgesOf(size, meetings, false);
  const scored = edgesOf(size, meetings, true);
  const groups: Set<number>[] = [];
  names.forEach((_, player) => groups.some((group) => group.has(player)) || groups.push(reachable(player, met)));

  // Two players' difference is finite only if points flow both ways between them, directly or through others.
  const beats = names.map((_, player) => reachable(player, scored));
  const linked = (a: number, b: number): boolean => beats[a].has(b) && beats[b].has(a);
  const softened = meetings.map((meeting) =>
    linked(meeting.first, meeting.second) ? meeting : { ...meeting, counts: meeting.counts.with(1, 0.5) }
  );
  const { estimates, covariance } = solve(softened, groups, size);
  const errorOf = (variance: number): number => Z_95 * ELO * Math.sqrt(variance);

  const cores = groups.map((group) =>
    [...group].map((a) => [...group].filter((b) => linked(a, b))).reduce((a, b) => b.length > a.length ? b : a)
  );
  const players = names.map((name, i): Rating => {
    const group = groups.findIndex((members) => members.has(i));
    const zero = fixed !== undefined && groups[group].has(fixed) ? fixed : undefined;
    const own = meetings.flatMap(({ first, second, counts }) =>
      first === i ? [counts] : second === i ? [counts.toReversed()] : []
    );
    const games = total(own.flat());
    const variance = covariance.get(i, i) +
      (zero === undefined ? 0 : covariance.get(zero, zero) - 2 * covariance.get(i, zero));
    return {
      name,
      elo: ELO * estimates[i] + (zero === undefined ? 0 : anchor!.elo - ELO * estimates[zero]),
      eloError: i === zero ? null : errorOf(variance),
      games,
      score: total(own.map(([, draws, wins]) => wins + draws / 2)) / games,
      group: group + 1,
      unbounded: cores[group].length === 1 || !cores[group].includes(i),
    };
  });
  players.sort((a, b) => a.group - b.group || b.elo - a.elo);
  return { players, firstMoveElo: ELO * estimates[size], firstMoveError: errorOf(covariance.get(size, size)) };
}
