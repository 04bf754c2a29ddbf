import type { Game } from "../../../../engine/notation/game.ts";
import { GameState } from "../../../../engine/rules/game_state.ts";
import { labelOf } from "../../../../engine/rules/sowing.ts";
import { Book } from "../../../../engine/search/book.ts";
import { valueText } from "../../../figures.ts";
import { exploreOpening, type OpeningMove } from "../../../openings/explorer.ts";
import { OpeningStatistics } from "../../../openings/statistics.ts";
import { textAsset } from "../../assets.ts";
import { button, type Child, dataTable, h, select } from "../../dom.ts";
import { words } from "../../words/words.ts";
import { studied, type Study } from "./study_state.ts";

const DEPTH = 12;
const ownStatistics = new WeakMap<Game[], OpeningStatistics>();
let shipped: { book: Book; statistics: OpeningStatistics } | undefined;
let source: "engine" | "own" = "engine";

function statisticsOf(games: Game[]): OpeningStatistics {
  const fromStart = (game: Game): boolean =>
    game.start.rules === "mangala" && `${game.start}` === `${GameState.start()}`;
  if (!ownStatistics.has(games)) {
    ownStatistics.set(games, new OpeningStatistics("mangala", DEPTH));
    for (const game of games.filter(fromStart)) ownStatistics.get(games)!.add(game);
  }
  return ownStatistics.get(games)!;
}

function resultsBar({ wins = 0, draws = 0, losses = 0 }: OpeningMove): Child {
  const parts = [wins, draws, losses].map((games) => {
    const part = h("span");
    part.style.flexGrow = `${games}`;
    return part;
  });
  const title = `${wins} / ${draws} / ${losses}`;
  return wins + draws + losses > 0 && h("span", { class: "results", role: "img", "aria-label": title, title }, parts);
}

export async function openingsPanel({ sow, refresh }: Study): Promise<Child> {
  const say = words();
  const { state } = studied;
  const percent = (share?: number | null): number => Math.round(100 * share!);
  if (state.rules !== "mangala") return h("p", {}, say.noBook);
  shipped ??= {
    book: Book.parse(await textAsset("mangala.book")),
    statistics: OpeningStatistics.parse(await textAsset("mangala-statistics.json")),
  };
  const statistics = source === "own" ? statisticsOf(studied.games) : shipped.statistics;
  const view = exploreOpening(state, { book: shipped.book, statistics });
  return [
    dataTable(
      [say.pit, say.value, say.games, say.winsDrawsLosses, say.score],
      view.moves.map((move) => [
        button(labelOf(move.pit), () => sow(move.pit), { "aria-label": `${say.pit} ${labelOf(move.pit)}` }),
        move.value === null
          ? "–"
          : h("span", { class: `note ${move.exact ? "proven" : "estimated"}` }, valueText(move.value, move.exact)),
        move.games,
        resultsBar(move),
        move.score === null ? "–" : [
          percent(move.score),
          h("small", { class: "faint" }, ` ${percent(move.scoreLow)}–${percent(move.scoreHigh)}`),
        ],
      ]),
    ),
    h("p", { class: "faint" }, say.openingsHelp(view.games ?? 0)),
    select(say.statisticsFrom, say.sources, source, (choice) => (source = choice, refresh())),
  ];
}
