// The HTML report: the players, or one player's page, and then the games.
import { join } from "node:path";
import type { Portrait } from "../../../../analysis/coaching/portrait.ts";
import type { PlayerSummary } from "../../../../analysis/review/players.ts";
import type { Review } from "../../../../analysis/review/review.ts";
import type { Language } from "../../../../analysis/review/words.ts";
import { total } from "../../../../engine/numbers.ts";
import type { RunOutputs } from "../../../jobs/run_outputs.ts";
import { statOrNull } from "../../../system/errors.ts";
import { type Content, type Html, htmlPage, markup, styleAt } from "../../html.ts";
import { gameSection, type SectionStyle } from "./game_section.ts";
import { playerPage } from "./player_page.ts";
import { playerTables } from "./tables.ts";
import { type ReportWords, wordsIn } from "./words.ts";

/** Enough that one player's season is one file to send, of under 10 MB. */
const GAMES_PER_PAGE = 250;
const MOST_OPEN_GAMES = 10;
const NEARBY_PAGES = 10;
export const REPORT_STYLE = styleAt(new URL("./report.css", import.meta.url));

const pageName = (page: number): string => page === 0 ? "report.html" : `report-${page + 1}.html`;

/** How much is proven, and how to read the figures. */
export function introduction(players: PlayerSummary[], games: number, words: ReportWords): Html {
  const sum = (key: "moves" | "provenMoves"): number => total(players.map((player) => player[key]));
  const percent = Math.floor(100 * sum("provenMoves") / sum("moves")) || 0;
  return markup`<p>${words.provenShare(words.number(percent), words.number(games))}<p class="faint">${words.guide}`;
}

export class Report {
  readonly #words: ReportWords;
  readonly #style: SectionStyle;
  /** The first page is written last, since it begins with the totals. */
  readonly #firstPage: Html[] = [];
  #laterPage: Html[] = [];
  #games = 0;

  constructor(
    private readonly outputs: RunOutputs,
    private total: number,
    { language, player, viewer }: { language: Language; player?: string; viewer?: string },
  ) {
    this.#words = wordsIn(language);
    this.#style = { words: this.#words, viewer, player, isOpen: total <= MOST_OPEN_GAMES };
  }

  add(review: Review): void {
    const section = gameSection(review, ++this.#games, this.#style);
    (this.#games <= GAMES_PER_PAGE ? this.#firstPage : this.#laterPage).push(section);
    if (this.#laterPage.length === GAMES_PER_PAGE) this.#writeLaterPage();
  }

  finish(players: PlayerSummary[], portrait?: Portrait): void {
    const words = this.#words;
    this.total = this.#games;
    if (this.#laterPage.length > 0) this.#writeLaterPage();
    const name = this.#style.player && players[0]?.name;
    const top = markup`${introduction(players, this.#games, words)}
${!portrait && markup`<h2>${words.players}</h2>`}${playerTables(players, words)}
${portrait && playerPage(name!, portrait, this.#style)}`;
    this.#write(0, top, this.#firstPage, name);
    // The archive may have been longer when it was last reviewed.
    const pages = Math.ceil(this.total / GAMES_PER_PAGE) || 1;
    for (let page = pages; statOrNull(join(this.outputs.folder, pageName(page))); page++) {
      this.outputs.setAside(pageName(page));
    }
  }

  #writeLaterPage(): void {
    this.#write(Math.ceil(this.#games / GAMES_PER_PAGE) - 1, [], this.#laterPage, this.#style.player);
    this.#laterPage = [];
  }

  #navigation(page: number): Content {
    const pages = Math.ceil(this.total / GAMES_PER_PAGE);
    const shown = Array.from({ length: pages }, (_, i) => i).filter((i) =>
      i === 0 || i === pages - 1 || Math.abs(i - page) <= NEARBY_PAGES
    );
    const range = (i: number): string => `${i * GAMES_PER_PAGE + 1}–${Math.min((i + 1) * GAMES_PER_PAGE, this.total)}`;
    const link = (i: number): Html =>
      markup`<a href="${pageName(i)}"${i === page && markup` aria-current="page"`}>${range(i)}</a> `;
    return pages > 1 && markup`<nav aria-label="${this.#words.pages}">${shown.map(link)}</nav>`;
  }

  #write(page: number, top: Content, games: Html[], name?: string): void {
    const words = this.#words;
    const title = name === undefined ? words.title : `${words.title}: ${name}`;
    const body = markup`${top}<section class="games"><h2>${words.games}</h2>
<p class="faint">${words.gamesGuide} ${words.glyphGuide} ${words.cardGuide}</p>
${this.#navigation(page)}${games}${this.#navigation(page)}</section>`;
    this.outputs.write(pageName(page), htmlPage(words.language, title, REPORT_STYLE, body));
  }
}
