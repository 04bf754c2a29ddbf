// Ratings in words. Where a figure does not exist, these say what is known instead.
import { signed } from "../../../analysis/figures.ts";
import { type EloEstimate, FEWEST_RESULTS } from "../../../analysis/ratings/elo.ts";
import type { Ratings } from "../../../analysis/ratings/fit.ts";
import type { SprtState } from "../../../analysis/ratings/sprt.ts";
import type { Language } from "../../../analysis/review/words.ts";
import { percent, table } from "../../system/terminal/format.ts";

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

const en = {
  heads: ["Player", "Elo", "95%", "Games", "Score"],
  group: "Group",
  anchor: "anchor",
  noResults: "There are no results to rate.",
  firstMove: (elo: string) => `Moving first is worth ${elo} Elo.`,
  meanIsZero: "The mean rating is 0.",
  fewSamples: `Each given opening is one sample, and an interval takes ${FEWEST_RESULTS}. ${MORE_OPENINGS}`,
  groups: "The groups never met, so ratings compare only within a group.",
  unbounded: "* Linked to the rest only by perfect scores. A draw was added, and the true gap may be far wider.",
};

const tr: typeof en = {
  heads: ["Oyuncu", "Elo", "%95", "Oyun", "Başarı"],
  group: "Grup",
  anchor: "sabit",
  noResults: "Değerlendirilecek sonuç yok.",
  firstMove: (elo) => `Oyuna başlamanın değeri ${elo} Elo.`,
  meanIsZero: "Ortalama Elo 0'dır.",
  fewSamples:
    `Yanılma payı için en az ${FEWEST_RESULTS} oyun gerekir. Aynı hazır açılışla oynanan oyunlar bir sayılır.`,
  groups: "Gruplar hiç karşılaşmadı; Elo puanları yalnızca aynı grup içinde karşılaştırılabilir.",
  unbounded: "* Diğerlerine karşı bütün oyunları kazanmış ya da kaybetmiş; gerçek fark çok daha büyük olabilir.",
};

export function ratingsText({ players, firstMoveElo, firstMoveError }: Ratings, language: Language = "en"): string {
  const say = { en, tr }[language];
  if (players.length === 0) return say.noResults;
  const zero = players.some(({ isAnchor }) => isAnchor) ? "" : say.meanIsZero;
  // From so few openings, the figure would be little more than the fit's prior.
  const firstMove = firstMoveError === null ? "" : say.firstMove(withError(firstMoveElo, firstMoveError, 0));
  const grouped = players.some(({ group }) => group > 1);
  const rows = players.map(({ name, elo, eloError, games, score, group, unbounded, isAnchor }) => [
    `${name}${unbounded ? " *" : ""}`,
    signed(elo),
    eloError !== null ? `± ${eloError.toFixed(eloError < 1 ? 2 : 0)}` : isAnchor ? say.anchor : "-",
    games.toLocaleString(language),
    percent(score, 1, language),
    ...grouped ? [group] : [],
  ]);
  return [
    `${table([[...say.heads, ...grouped ? [say.group] : []], ...rows])}\n`,
    `${firstMove} ${zero}`.trim(),
    players.some(({ eloError, isAnchor }) => eloError === null && !isAnchor) && say.fewSamples,
    grouped && say.groups,
    players.some(({ unbounded }) => unbounded) && say.unbounded,
  ].filter(Boolean).join("\n");
}
