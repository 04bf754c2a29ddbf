// The page of one game in a site.
import { sideNames } from "../../../../analysis/names.ts";
import type { Review } from "../../../../analysis/review/review.ts";
import { dayOf } from "../../../../engine/notation/dates.ts";
import { dayText, markup } from "../../html.ts";
import { accuracyText, gameContents, shortResult } from "../report/game_section.ts";
import { gamePath, INDEX_PAGE, playerPath } from "./page_names.ts";
import { type ListedGame, siteLink, sitePage, type SiteStyle } from "./page_parts.ts";

export function listedGameOf(review: Review, number: number, { words }: SiteStyle): ListedGame {
  const { game } = review, { tags } = game;
  return {
    number,
    path: gamePath(game),
    names: sideNames(game),
    result: shortResult(review, words),
    hasMoves: game.moves.length > 0,
    day: dayOf(tags),
    round: tags.Round,
    event: tags.Event,
  };
}

/** `players` are those of its two who have a page. */
export function gamePage(review: Review, listed: ListedGame, players: string[], style: SiteStyle): string {
  const { words, say } = style, { number, names, result, hasMoves, day } = listed;
  const links = players.map((name) =>
    markup` ${siteLink(playerPath(name, "page"), markup`<bdi>${name}</bdi>`, style)}`
  );
  const facts = [
    say.game(words.number(number)),
    day && dayText(day, words.language, true),
    hasMoves && `${words.accuracy} ${accuracyText(review, style)}`,
  ];
  const body = markup`<nav>${siteLink(INDEX_PAGE, say.standings, style)}${links}</nav>
<p><b>${result}</b> · ${facts.filter(Boolean).join(" · ")}<div class="game">${gameContents(review, number, style)}</div>
${hasMoves && markup`<p class="faint">${words.guide} ${words.glyphGuide} ${words.cardGuide}`}`;
  return sitePage(names.join(" – "), body, style);
}
