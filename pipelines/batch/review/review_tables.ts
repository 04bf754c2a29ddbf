// A review's CSV files: a row for each move, game and player.
import { type PlayerSummary, sideSummary } from "../../../analysis/review/players.ts";
import { PHASES, type Review } from "../../../analysis/review/review.ts";
import { playerName, statesOf } from "../../../engine/notation/game.ts";
import type { Cell } from "../../system/files/csv.ts";

type Row = Record<string, Cell>;

const rounded = (x: number | null, digits: number): number | null => x === null ? null : Number(x.toFixed(digits));
export const centistones = (stones: number | null): number | null => stones === null ? null : Math.round(100 * stones);

export function moveRows(review: Review, number: number): Row[] {
  const { game } = review;
  const states = statesOf(game);
  return review.moves.map((move, ply) => ({
    game: number,
    ply: ply + 1,
    position: `${states[ply]}`,
    side: move.player,
    name: playerName(game, move.player),
    move: move.pit,
    best: move.best,
    line: move.line.join(" "),
    value: move.value,
    loss: move.loss,
    exact: move.exact,
    class: move.class,
    forced: move.forced,
    stones: move.stonesInPlay,
    phase: move.phase,
    chances: rounded(move.chances, 3),
    drop: rounded(move.drop, 3),
    result_change: move.resultChange && `${move.resultChange.from} to ${move.resultChange.to}`,
    miss: move.miss,
    given: move.given,
  }));
}

function qualityColumns({ accuracy, meanLoss, classes }: PlayerSummary, suffix = ""): Row {
  const columns = { accuracy, mean_loss: rounded(meanLoss, 3), centistones: centistones(meanLoss), ...classes };
  return Object.fromEntries(Object.entries(columns).map(([name, cell]) => [name + suffix, cell]));
}

export function gameRow(review: Review, number: number, source: string): Row {
  const { game, moves, score, winner, turningPoint } = review;
  return {
    game: number,
    source,
    date: game.tags.Date,
    rules: game.start.rules,
    player1: playerName(game, 1),
    player2: playerName(game, 2),
    score1: score[0],
    score2: score[1],
    finished: review.finished,
    winner: winner === "draw" ? 0 : winner,
    plies: moves.length,
    proven_plies: moves.filter(({ exact }) => exact).length,
    turning_ply: turningPoint === null ? null : turningPoint + 1,
    ...qualityColumns(sideSummary(review, 1), "1"),
    ...qualityColumns(sideSummary(review, 2), "2"),
  };
}

export function playerRow(player: PlayerSummary): Row {
  const { name, games, wins, draws, losses, moves, provenMoves, accuracyByPhase, commonestMiss } = player;
  const counts = { games, wins, draws, losses, moves, proven_moves: provenMoves };
  const phases = Object.fromEntries(PHASES.map((phase) => [`accuracy_${phase}`, accuracyByPhase[phase]]));
  return { name, ...counts, ...qualityColumns(player), ...phases, commonest_miss: commonestMiss };
}
