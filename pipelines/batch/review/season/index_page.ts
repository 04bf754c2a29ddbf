// A site's first page: the standings, the moments to learn from, and the games.
import { marked } from "../../../../analysis/figures.ts";
import type { Standing } from "../../../../analysis/ratings/standings.ts";
import { inNaturalOrder } from "../../../../analysis/records/run_files.ts";
import type { PlayerSummary } from "../../../../analysis/review/players.ts";
import type { Moment } from "../../../../analysis/review/ranking.ts";
import { rounded } from "../../../../engine/numbers.ts";
import { type Cell, type CsvDialect, formatCsv } from "../../../system/files/csv.ts";
import { dayText, type Html, markup } from "../../html.ts";
import { SINGLE_FILE } from "../../site/build.ts";
import { introduction } from "../report/report.ts";
import { htmlTable } from "../report/tables.ts";
import { playerPath, STANDINGS_TABLE } from "./page_names.ts";
import {
  type ListedGame,
  momentsSection,
  pointsText,
  ratingTexts,
  siteLink,
  sitePage,
  type SiteStyle,
} from "./page_parts.ts";

export interface Season {
  standings: Standing[];
  /** Under the same names as in the standings. */
  players: PlayerSummary[];
  moments: Moment<ListedGame>[];
  games: ListedGame[];
}

const summaryOf = ({ players }: Season, name: string): PlayerSummary => players.find((player) => player.name === name)!;

function standingsSection(season: Season, style: SiteStyle): Html {
  const { standings } = season, { words, say } = style;
  if (standings.length === 0) return markup`<p>${say.noPlayers}`;
  const hasGroups = standings.some(({ rating }) => rating && rating.group > 1);
  const rows = standings.map(({ place, name, games, points, rating }) => {
    const { accuracy, exact } = summaryOf(season, name), [elo, error] = rating ? ratingTexts(rating) : ["–"];
    return [
      markup`${place}. ${siteLink(playerPath(name, "page"), markup`<b><bdi>${name}</bdi></b>`, style)}
<small class="open">${siteLink(playerPath(name, "worksheet"), say.worksheet, style)}</small>`,
      words.number(games),
      markup`<b>${pointsText(points, style)}</b>`,
      markup`${elo} <small class="faint">${error}</small>`,
      ...hasGroups ? [rating?.group ?? "–"] : [],
      marked(words.number(accuracy, 1), exact),
    ];
  });
  const heads = [words.player, words.gameCount, say.points, say.elo, ...hasGroups ? [say.group] : [], words.accuracy];
  const notes = [
    say.standingsGuide,
    standings.some(({ games, rating }) => games > (rating?.games ?? 0)) && say.unrated,
    hasGroups && say.groups,
    standings.some(({ rating }) => rating?.unbounded) && say.unbounded,
  ];
  return markup`${htmlTable(heads, rows, "narrow")}<p class="faint">${notes.filter(Boolean).join(" ")}`;
}

/** `3` takes in `3.1`. */
const wholeRound = ({ round }: ListedGame): string | undefined => /^[^.?*-][^.]*/.exec(round ?? "")?.[0];

/** By day if there are several, and otherwise by round if rounds have several games. The latest come first. */
function groupsOf(games: ListedGame[]): ListedGame[][] {
  const byDay = Map.groupBy(games, ({ day }) => day ?? ""),
    byRound = Map.groupBy(games, (game) => wholeRound(game) ?? "");
  const hasDays = byDay.keys().filter(Boolean).toArray().length > 1, hasRounds = byRound.size < games.length;
  const groups = [...hasDays || !hasRounds ? byDay : byRound].sort(([a], [b]) => inNaturalOrder(b, a));
  return groups.map(([, games]) => games);
}

/** The value that all the games have, if they agree. */
function shared(games: ListedGame[], valueOf: (game: ListedGame) => string | undefined): string | undefined {
  const [value, ...others] = new Set(games.map(valueOf));
  return others.length === 0 ? value : undefined;
}

function gamesSection(all: ListedGame[], style: SiteStyle): Html {
  const { words, say } = style;
  const groups = groupsOf(all).map((games, index, { length }) => {
    const day = shared(games, ({ day }) => day), round = shared(games, wholeRound);
    const heading = [day && dayText(day, words.language, true), round && say.round(round)].filter(Boolean).join(" · ");
    const rows = games.map(({ number, path, names: [first, second], result, hasMoves }) => {
      const link = siteLink(path, markup`<bdi>${first}</bdi> – <bdi>${second}</bdi>`, style);
      return markup`<li value="${number}">${link} <b>${result}</b>${!hasMoves && markup` <i>${say.noMoves}</i>`}`;
    });
    return markup`<details${index === 0 && markup` open`}><summary><b>${
      heading || (length > 1 ? say.otherGames : words.games)
    }</b>
<span class="faint">(${words.number(games.length)})</span></summary><ol>${rows}</ol></details>
`;
  });
  return markup`<section class="games days" id="games"><h2>${words.games}</h2>${groups}</section>`;
}

export function indexPage(season: Season, style: SiteStyle): string {
  const { players, moments, games } = season, { words, say } = style;
  const days = games.flatMap(({ day }) => day ?? []).sort();
  const span = new Set([days[0], days.at(-1)].flatMap((day) => day ? dayText(day, words.language, true) : []));
  const event = shared(games, ({ event }) => event);
  const body = markup`<p class="faint">${[...span].join(" – ")}</p>
<nav>${moments.length > 0 && markup`<a href="#moments">${say.moments}</a>`} <a href="#games">${words.games}</a></nav>
<h2>${say.standings}</h2>${standingsSection(season, style)}
${introduction(players, games.length, words)}
<nav>${siteLink(STANDINGS_TABLE, say.download, style)} ${siteLink(SINGLE_FILE, say.viewer, style)}</nav>
${momentsSection(moments, style)}${gamesSection(games, style)}`;
  return sitePage(event && /[\p{L}\p{N}]/u.test(event) ? event : say.title, body, style);
}

const COLUMNS =
  "place name games wins draws losses points rated_games elo elo_error group unbounded accuracy exact page worksheet";

export function standingsCsv(season: Season, dialect: CsvDialect): string {
  const tenths = (figure?: number | null): Cell => typeof figure === "number" ? rounded(figure, 1) : null;
  const rows = season.standings.map(({ place, name, games, wins, draws, losses, points, rating }) => {
    const { accuracy, exact } = summaryOf(season, name);
    const rated = [rating?.games ?? 0, tenths(rating?.elo), tenths(rating?.eloError), rating?.group, rating?.unbounded];
    const pages = [playerPath(name, "page"), playerPath(name, "worksheet")];
    return [place, name, games, wins, draws, losses, points, ...rated, accuracy, exact, ...pages];
  });
  return formatCsv([COLUMNS.split(" "), ...rows], dialect, true);
}
