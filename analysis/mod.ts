/**
 * Pure functions from games to findings.
 * @module
 */
export { type EloEstimate, estimateElo, type ResultCounts } from "./ratings/elo.ts";
export { sprt, type SprtBounds, type SprtState } from "./ratings/sprt.ts";
