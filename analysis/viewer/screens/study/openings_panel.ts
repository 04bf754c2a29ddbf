import { type Game, startSizeOf } from "../../../../engine/notation/game.ts";
import type { RulesName } from "../../../../engine/rules/rule_sets.ts";
import { labelOf, USUAL_STONES_PER_PIT } from "../../../../engine/rules/sowing.ts";
import { Book } from "../../../../engine/search/book.ts";
import { plain } from "../../../../engine/text.ts";
import { valueText } from "../../../figures.ts";
import { exploreOpening, type OpeningMove } from "../../../openings/explorer.ts";
import { OpeningStatistics } from "../../../openings/statistics.ts";
import { bookText, textAsset } from "../../assets.ts";
import { button, type Child, dataTable, h, select } from "../../dom.ts";
import { words } from "../../words/words.ts";
import { studied, type Study } from "./study_state.ts";

const DEPTH = 12;
const ownStatistics = new WeakMap<Game[], OpeningStatistics>();
const books = new Map<RulesName, Book | undefined>();
let engineStatistics: OpeningStatistics | undefined;
let source: "engine" | "own" = "engine";

function statisticsOf(games: Game[], rules: RulesName, stones: number): OpeningStatistics {
  const known = ownStatistics.get(games);
  if (known?.rules !== rules || known.stones !== stones) {
    const statistics = new OpeningStatistics(rules, DEPTH, stones);
    for (const game of games) if (game.start.rules === rules) statistics.add(game);
    ownStatistics.set(games, statistics);
  }
  return ownStatistics.get(games)!;
}

async function bookFor(rules: RulesName): Promise<Book | undefined> {
  if (!books.has(rules)) books.set(rules, await bookText(rules).then((text) => text ? Book.parse(text) : undefined));
  return books.get(rules);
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

const inPercent = (share?: number | null): string => typeof share === "number" ? `${Math.round(100 * share)}` : "–";

function resultCells(move: OpeningMove): Child[] {
  const { games, score, scoreLow, scoreHigh, expected } = move;
  const interval = score !== null && h("small", { class: "faint" }, ` ${inPercent(scoreLow)}–${inPercent(scoreHigh)}`);
  const predicted = expected !== null &&
    [h("br"), h("small", { class: "faint" }, words().expectedScore(inPercent(expected)))];
  return [games, resultsBar(move), [inPercent(score), interval, predicted]];
}

export async function openingsPanel({ sow, refresh }: Study): Promise<Child> {
  const say = words();
  const { state } = studied;
  const book = await bookFor(state.rules);
  if (!book) return h("p", {}, say.noBook);
  const stones = startSizeOf(studied.game.start) ?? USUAL_STONES_PER_PIT;
  const hasEngineGames = state.rules === "mangala" && stones === USUAL_STONES_PER_PIT;
  const isShipped = hasEngineGames && source === "engine";
  const statistics = isShipped
    ? engineStatistics ??= OpeningStatistics.parse(await textAsset("mangala-statistics.json"))
    : statisticsOf(studied.games, state.rules, stones);
  const sowings = startSizeOf(studied.game.start) ? studied.ply : undefined;
  const { moves, games, counted } = exploreOpening(state, { book, statistics }, sowings);
  const rated = moves.some(({ expected }) => expected !== null);
  const heads = [say.games, say.winsDrawsLosses, say.score];
  const notes = [
    counted ? say.openingsHelp(games!) : say.uncounted(statistics.depth, statistics.minGames),
    rated && say.expectedHelp,
    ...moves.map(({ pit, games, mostlyBy }) =>
      mostlyBy && say.mostlyBy(labelOf(pit), plain(mostlyBy.player), mostlyBy.games, games!)
    ),
    isShipped && say.assignedFirstMoves,
  ];
  return [
    dataTable(
      [say.pit, say.value, ...counted ? heads : []],
      moves.map((move) => [
        button(labelOf(move.pit), () => sow(move.pit), { "aria-label": `${say.pit} ${labelOf(move.pit)}` }),
        move.value === null
          ? "–"
          : h("span", { class: `note ${move.exact ? "proven" : "estimated"}` }, valueText(move.value, move.exact)),
        ...counted ? resultCells(move) : [],
      ]),
    ),
    notes.filter(Boolean).map((note) => h("p", { class: "faint" }, note)),
    hasEngineGames && select(say.statisticsFrom, say.sources, source, (choice) => (source = choice, refresh())),
  ];
}
