// What a report on one player begins with: their progress, the errors that recur, and their openings.
import { drawIntervals } from "../../../../analysis/charts/interval_chart.ts";
import type { ReasonRate, Relapse } from "../../../../analysis/coaching/habits.ts";
import type { Portrait } from "../../../../analysis/coaching/portrait.ts";
import type { Period } from "../../../../analysis/coaching/progress.ts";
import { marked, signed } from "../../../../analysis/figures.ts";
import type { OpeningHabit } from "../../../../analysis/openings/player_openings.ts";
import type { Interval } from "../../../../analysis/ratings/intervals.ts";
import { turnsOf } from "../../../../analysis/review/turns.ts";
import { total } from "../../../../engine/numbers.ts";
import { labelOf } from "../../../../engine/rules/sowing.ts";
import { type Content, dayText, document, drawing, type Html, markup, turnsMarkup } from "../../html.ts";
import { type CardStyle, errorCard } from "./cards.ts";
import { htmlTable, onBar } from "./tables.ts";
import type { ReportWords } from "./words.ts";

const RELAPSES_SHOWN = 3, GAMES_LISTED = 12, OPENINGS_SHOWN = 5;

function trendOf(rise: Interval | undefined): "unknown" | "up" | "down" | "level" {
  return !rise ? "unknown" : rise.low > 0 ? "up" : rise.high < 0 ? "down" : "level";
}

function progressSection({ course, exact }: Portrait, words: ReportWords): Html {
  const { periods, undated, accuracyRise, scoreRise } = course;
  const { number, language, page } = words;
  const moment = (at: Period["first"], hasYear: boolean): string =>
    typeof at === "number" ? number(at) : dayText(at, language, hasYear);
  const span = ({ first, last }: Period): string => [...new Set([moment(first, true), moment(last, true)])].join(" – ");
  const chart = (figure: "accuracy" | "rating", title: string, least: [number, number]): Content => {
    const columns = periods.map((period): [string, Interval | undefined] => [
      typeof period.first === "number" ? `${period.first}–${period.last}` : moment(period.first, false),
      period[figure],
    ]);
    const isShown = periods.length > 1 && columns.some(([, interval]) => interval);
    return isShown && drawing(drawIntervals(document, { title, columns, span: least }));
  };
  const cell = (interval: Interval | undefined, text: (value: number) => string): Content => {
    if (!interval) return "–";
    const { estimate, low, high } = interval;
    if (!Number.isFinite(estimate)) return estimate > 0 ? page.atLeast(text(low)) : page.atMost(text(high));
    return markup`${text(estimate)} <span class="faint">(${text(low)} … ${text(high)})</span>`;
  };
  const rows = periods.map((period) => [
    span(period),
    number(period.games),
    cell(period.accuracy, (accuracy) => marked(number(accuracy), exact.own)),
    cell(period.rating, (elo) => signed(10 * Math.round(elo / 10))),
  ]);
  const isDated = typeof periods[0].first === "string";
  return markup`<h2>${page.progress}</h2>
<p>${page.accuracyTrend[trendOf(accuracyRise)]} ${page.ratingTrend[trendOf(scoreRise)]}
<div class="charts">${
    chart("accuracy", exact.own ? words.accuracy : `${words.accuracy} (${words.estimated})`, [40, 100])
  }${chart("rating", page.rating, [-400, 400])}</div>
${htmlTable([isDated ? page.dates : page.gameNumbers, words.gameCount, words.accuracy, page.rating], rows)}
<p class="faint">${page.progressGuide} ${!isDated && page.inFileOrder} ${undated > 0 && page.undated(number(undated))}`;
}

function reasonsSection({ reasons, averaged, exact }: Portrait, words: ReportWords): Content {
  const { number, page } = words;
  const widest = Math.max(...reasons.flatMap(({ rate, average }) => [rate, average]));
  if (!(widest > 0)) return false;
  const perHundred = (rate: number, isExact: boolean): Html =>
    onBar(marked(number(100 * rate, 1), isExact), 100 * rate / widest);
  const rows = reasons.map(({ reason, errors, rate, average, standing }) => [
    words.reasons[reason],
    marked(number(errors), exact.own),
    perHundred(rate, exact.own),
    perHundred(average, exact.average),
    page.standings[standing],
  ]);
  const practisable = reasons.filter(({ reason, errors }) => reason !== "deep" && errors > 0);
  const excess = ({ rate, average }: ReasonRate): number => Math.max(rate - average, 0);
  const [focus] = practisable.sort((a, b) => excess(b) - excess(a));
  return markup`<section><h2>${page.reasons}</h2>
${focus && markup`<p><b>${page.practise}</b> ${page.advice[focus.reason as keyof typeof page.advice]}`}
${htmlTable([page.reason, page.times, page.ownRate, page.averageRate, ""], rows)}
<p class="faint">${
    page.averaged(number(averaged.games), averaged.games < averaged.of && number(averaged.of))
  }</section>`;
}

function relapsesSection(relapses: Relapse[], style: CardStyle): Html {
  const { number, page } = style.words;
  const cards = relapses.slice(0, RELAPSES_SHOWN).map(({ met, games, review, ply }) => {
    const listed = `${games.slice(0, GAMES_LISTED).join(", ")}${games.length > GAMES_LISTED ? ", …" : ""}`;
    const heading = markup`<b>${page.misplayed(number(games.length), number(met))}</b>
<span class="faint">${page.inGames(listed)}</span><br>`;
    return errorCard(review, ply, style, { heading });
  });
  const more = relapses.length > RELAPSES_SHOWN &&
    markup`<p class="faint">${page.moreRelapses(number(relapses.length))}`;
  return markup`<h2>${page.relapses}</h2>${
    cards.length > 0 ? [markup`<p class="faint">${style.words.cardGuide}</p>`, cards] : markup`<p>${page.noRelapses}`
  }${more}`;
}

function openingsTable(habits: OpeningHabit[], names: string[], words: ReportWords): Html {
  const { number, page } = words;
  if (habits.length === 0) return markup`<p>${page.noOpenings}`;
  const rows = habits.slice(0, OPENINGS_SHOWN).map(({ start, line, games, wins, draws, losses, departures }) => {
    const [first] = departures;
    const since = first && turnsOf({ start, moves: first.line });
    const where = first && markup`${page.departure(first.line.length + 1, labelOf(first.pit), labelOf(first.best))}
<span class="faint">${page.inSoMany(number(first.games), number(games))}</span>
${
      first.line.length >= line.length &&
      markup`<br><span class="faint">${page.before} ${turnsMarkup(since, names)}</span>`
    }`;
    return [
      turnsMarkup(turnsOf({ start, moves: line }), names),
      number(games),
      `${number(wins)} / ${number(draws)} / ${number(losses)}`,
      markup`<div class="prose">${where ?? page.neverLeft}</div>`,
    ];
  });
  const rarer = total(habits.slice(OPENINGS_SHOWN).map(({ games }) => games));
  return markup`${htmlTable([page.opening, words.gameCount, words.record, page.leaves], rows)}
${rarer > 0 && markup`<p class="faint">${page.rarer(number(rarer))}`}`;
}

export function playerPage(name: string, portrait: Portrait, style: CardStyle): Html {
  const { words } = style, { page } = words;
  const openings = portrait.openings.map((habits, seat) => {
    const names = seat === 0 ? [name, page.opponent] : [page.opponent, name];
    return markup`<section><h2>${page.openingsAs[seat]}</h2>${openingsTable(habits, names, words)}</section>`;
  });
  return markup`<section>${progressSection(portrait, words)}</section>${reasonsSection(portrait, words)}
${relapsesSection(portrait.relapses, style)}${openings}`;
}
