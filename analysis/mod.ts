/**
 * Pure functions from games to findings and drawings. It runs in Deno and in browsers.
 * @module
 */
export { type BoardOptions, drawBoard } from "./charts/board.ts";
export { type ChartOptions, drawChart } from "./charts/chart.ts";
export { drawValueGraph, type GraphOptions } from "./charts/value_graph.ts";
export { valueText } from "./figures.ts";
export type { OpeningMove, OpeningView, Trap } from "./openings/explorer.ts";
export { type EloEstimate, estimateElo, type ResultCounts } from "./ratings/elo.ts";
export { estimateMean } from "./ratings/intervals.ts";
export { sprt, type SprtBounds, type SprtState } from "./ratings/sprt.ts";
export { winningChances } from "./review/chances.ts";
export { type PlayerSummary, summarizePlayers } from "./review/players.ts";
export type { Review, ReviewedMove } from "./review/review.ts";
