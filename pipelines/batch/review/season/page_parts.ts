// What the pages of a site share.
import { signed } from "../../../../analysis/figures.ts";
import type { Rating } from "../../../../analysis/ratings/fit.ts";
import type { Moment } from "../../../../analysis/review/ranking.ts";
import type { Language } from "../../../../analysis/review/words.ts";
import { type Content, dayText, type Html, htmlPage, markup } from "../../html.ts";
import { SINGLE_FILE } from "../../site/build.ts";
import { type CardStyle, errorCard } from "../report/cards.ts";
import { REPORT_STYLE } from "../report/report.ts";
import { wordsIn } from "../report/words.ts";
import { SEASON_WORDS } from "./season_words.ts";

/** A game as the site's lists have it. */
export interface ListedGame {
  number: number;
  path: string;
  names: string[];
  result: string;
  hasMoves: boolean;
  day?: string;
  round?: string;
  event?: string;
}

export interface SiteStyle extends CardStyle {
  say: typeof SEASON_WORDS.en;
  /** The way from the page to the top of the site. */
  root: "" | "../";
}

export function siteStyle(language: Language, root: SiteStyle["root"], viewer = root + SINGLE_FILE): SiteStyle {
  return { words: wordsIn(language), say: SEASON_WORDS[language], root, viewer };
}

export const siteLink = (path: string, text: Content, { root }: SiteStyle): Html =>
  markup`<a href="${root}${path}">${text}</a>`;

export const pointsText = (points: number, { words }: SiteStyle): string => words.number(points, points % 1 ? 1 : 0);

/** The rating, and its interval where it has one. */
export function ratingTexts({ elo, eloError, unbounded }: Rating): string[] {
  return [`${signed(elo)}${unbounded ? "*" : ""}`, eloError === null ? "" : `±\u00a0${Math.round(eloError)}`];
}

export function momentsSection(moments: Moment<ListedGame>[], style: SiteStyle): Content {
  const { words, say } = style;
  const cards = moments.map(({ review, ply, place: { number, path, names, day } }) => {
    const mover = names[review.moves[ply].player - 1];
    const heading = markup`<b>${siteLink(path, say.game(words.number(number)), style)} · ${words.move} ${ply + 1},
<bdi>${mover}</bdi></b> <span class="faint day">${day && dayText(day, words.language, true)}</span><br>`;
    return errorCard(review, ply, style, { heading });
  });
  return cards.length > 0 &&
    markup`<h2 id="moments">${say.moments}</h2><p class="faint">${words.cardGuide}</p>${cards}`;
}

export function sitePage(title: string, body: Content, { words }: SiteStyle): string {
  return htmlPage(words.language, title, REPORT_STYLE, body);
}
