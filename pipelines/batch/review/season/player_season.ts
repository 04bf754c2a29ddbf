// One player's part of a site: their page, which judges nobody else, and the errors for their worksheet.
import type { Baseline } from "../../../../analysis/coaching/baseline.ts";
import { PortraitTally } from "../../../../analysis/coaching/portrait.ts";
import { sidesOf } from "../../../../analysis/names.ts";
import { type Exercise, type ExerciseAnswer, exerciseOfError } from "../../../../analysis/puzzles/exercise.ts";
import type { Standing } from "../../../../analysis/ratings/standings.ts";
import { inNaturalOrder } from "../../../../analysis/records/run_files.ts";
import type { PlayerSummary } from "../../../../analysis/review/players.ts";
import { instructiveMoments } from "../../../../analysis/review/ranking.ts";
import { errorPlies, type Review } from "../../../../analysis/review/review.ts";
import { stonesOf } from "../../../../engine/notation/results.ts";
import { opponentOf } from "../../../../engine/rules/sowing.ts";
import { type Content, dayText, markup } from "../../html.ts";
import { accuracyText } from "../report/game_section.ts";
import { playerPage } from "../report/player_page.ts";
import { introduction } from "../report/report.ts";
import { htmlTable, playerTables } from "../report/tables.ts";
import { INDEX_PAGE, playerPath } from "./page_names.ts";
import {
  type ListedGame,
  momentsSection,
  pointsText,
  ratingTexts,
  siteLink,
  sitePage,
  type SiteStyle,
} from "./page_parts.ts";

const MOMENTS_SHOWN = 3;

export class PlayerSeason {
  readonly moments = instructiveMoments<ListedGame>();
  /** By position, since one that was misplayed again is still one exercise. */
  readonly errors = new Map<string, Omit<Exercise, keyof ExerciseAnswer>>();
  readonly #portrait: PortraitTally;
  readonly #games: { day?: string; cells: Content[] }[] = [];
  readonly #style: SiteStyle;

  constructor(readonly name: string, style: SiteStyle) {
    this.#portrait = new PortraitTally(name);
    this.#style = { ...style, player: name };
  }

  add(review: Review, listed: ListedGame): void {
    this.#portrait.add(review, listed.number);
    this.#games.push({ day: listed.day, cells: this.#rowOf(review, listed) });
    for (const ply of errorPlies(review, this.name)) {
      this.moments.add({ review, ply, place: listed });
      if (!review.moves[ply].resultChange) continue;
      const exercise = exerciseOfError(review, ply, listed.number);
      this.errors.getOrInsert(exercise.position, exercise);
    }
  }

  /** The player's own treasury comes first. */
  #rowOf(review: Review, { number, path, names, day }: ListedGame): Content[] {
    const style = this.#style, { words, say } = style, { game, winner, score, finished } = review;
    const [side] = sidesOf(game, this.name);
    const outcome = winner && say.outcomes[winner === "draw" ? "draw" : winner === side ? "win" : "loss"];
    const hasScore = finished || (game.moves.length === 0 && stonesOf(game.tags.Result));
    const stones = hasScore && `${score[side - 1]}–${score[opponentOf(side) - 1]}`;
    return [
      markup`${siteLink(path, say.game(words.number(number)), style)}
<small class="faint">${day && dayText(day, words.language, true)}</small>`,
      markup`<bdi class="name">${names[opponentOf(side) - 1]}</bdi>`,
      markup`${outcome ?? words.unfinished} <small class="faint">${stones}</small>`,
      accuracyText(review, style),
    ];
  }

  page({ points, games, rating }: Standing, summary: PlayerSummary, baseline: Baseline): string {
    const { name } = this, style = this.#style, { words, say } = style;
    const rows = this.#games.toSorted((a, b) => inNaturalOrder(a.day ?? "", b.day ?? "")).map(({ cells }) => cells);
    const elo = rating && markup` · ${say.elo}: <b>${ratingTexts(rating).join(" ")}</b>`;
    const body = markup`<nav>${siteLink(INDEX_PAGE, say.standings, style)}
${siteLink(playerPath(name, "worksheet"), say.worksheet, style)}</nav>
<p>${say.points}: <b>${pointsText(points, style)} / ${words.number(games)}</b>${elo}
${rating?.unbounded && markup`<span class="faint">${say.unbounded}</span>`}
${introduction([summary], summary.games, words)}${playerTables([summary], words)}
${playerPage(name, this.#portrait.portrait(summary, baseline), style)}
${momentsSection(this.moments.items.slice(0, MOMENTS_SHOWN), style)}
<section class="games"><h2>${words.games}</h2>
${htmlTable(["", words.page.opponent, say.result, words.accuracy], rows, "narrow")}</section>`;
    return sitePage(`${words.title}: ${name}`, body, style);
  }
}
