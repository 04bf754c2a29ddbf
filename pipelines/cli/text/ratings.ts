// Ratings in words. Where a figure does not exist, these say what is known instead.
import { signed } from "../../../analysis/figures.ts";
import { type EloEstimate, FEWEST_RESULTS } from "../../../analysis/ratings/elo.ts";
import type { Ratings } from "../../../analysis/ratings/fit.ts";
import type { SprtState } from "../../../analysis/ratings/sprt.ts";
import { count, percent, table } from "../../system/terminal/format.ts";

export const MORE_OPENINGS = "For more openings, add random sowings to a match with --opening N.";

/** A value with its 95% interval, in as many decimals as it takes for the error not to read as zero. */
export function withError(value: number, error: number, digits: number): string {
  while (error < 10 ** -digits && digits < 6) digits++;
  return `${signed(value, digits)} ± ${error.toFixed(digits)}`;
}

function intervalText({ eloLow, eloHigh }: EloEstimate): string {
  if (eloLow !== null && eloHigh !== null) return `95%: ${signed(eloLow, 1)} to ${signed(eloHigh, 1)}`;
  if (eloLow !== null) return `at least ${signed(eloLow, 1)}, with 95% confidence`;
  return eloHigh === null ? "too few samples for an interval" : `at most ${signed(eloHigh, 1)}, with 95% confidence`;
}

function eloText(estimate: EloEstimate): string {
  const { elo, eloError } = estimate;
  const interval = intervalText(estimate);
  if (elo === null) return interval;
  return `${eloError === null ? signed(elo, 1) : withError(elo, eloError, 1)} (${interval})`;
}

function sprtText({ elo0, elo1, model, llr, llrBound, decision }: SprtState): string {
  const verdict = decision
    ? `${decision} accepted: the results favour ${decision === "H1" ? elo1 : elo0}`
    : "undecided";
  const scale = model === "normalized" ? "normalised" : model;
  return `${verdict} (LLR ${signed(llr, 2)}, bounds ±${llrBound.toFixed(2)}; ${elo0} against ${elo1} ${scale} Elo)`;
}

/** Rows of a label and its text. */
export function ratingRows(estimate: EloEstimate, test?: SprtState | null): string[][] {
  const { nElo, nEloError, los } = estimate;
  const rows = [["Elo", eloText(estimate)]];
  if (nElo !== null && nEloError !== null) rows.push(["Normalised Elo", withError(nElo, nEloError, 1)]);
  if (los !== null) {
    rows.push(["Likelihood of superiority", los > 0.9995 ? "over 99.9%" : los < 0.0005 ? "under 0.1%" : percent(los)]);
  }
  return test ? [...rows, ["SPRT", sprtText(test)]] : rows;
}

export function ratingsText({ players, firstMoveElo, firstMoveError }: Ratings): string {
  if (players.length === 0) return "There are no results to rate.";
  const zero = players.some(({ isAnchor }) => isAnchor) ? "" : " The mean rating is 0.";
  // From so few openings, the figure would be little more than the fit's prior.
  const firstMove = firstMoveError === null
    ? ""
    : `Moving first is worth ${withError(firstMoveElo, firstMoveError, 0)} Elo.`;
  const grouped = players.some(({ group }) => group > 1);
  const rows = players.map(({ name, elo, eloError, games, score, group, unbounded, isAnchor }) => [
    `${name}${unbounded ? " *" : ""}`,
    signed(elo),
    eloError !== null ? `± ${eloError.toFixed(eloError < 1 ? 2 : 0)}` : isAnchor ? "anchor" : "-",
    count(games),
    percent(score),
    ...grouped ? [group] : [],
  ]);
  return [
    `${table([["Player", "Elo", "95%", "Games", "Score", ...grouped ? ["Group"] : []], ...rows])}\n`,
    `${firstMove}${zero}`.trim(),
    players.some(({ eloError, isAnchor }) => eloError === null && !isAnchor) &&
    `Each given opening is one sample, and an interval takes ${FEWEST_RESULTS}. ${MORE_OPENINGS}`,
    grouped && "The groups never met, so ratings compare only within a group.",
    players.some(({ unbounded }) => unbounded) &&
    "* Linked to the rest only by perfect scores. A draw was added, and the true gap may be far wider.",
  ].filter(Boolean).join("\n");
}
