import { type Game, startSizeOf } from "../../../../engine/notation/game.ts";
import type { GameState } from "../../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../../engine/rules/rule_sets.ts";
import { labelOf, USUAL_STONES_PER_PIT } from "../../../../engine/rules/sowing.ts";
import { Book } from "../../../../engine/search/book.ts";
import { plain } from "../../../../engine/text.ts";
import { valueText } from "../../../figures.ts";
import { exploreOpening, type OpeningMove } from "../../../openings/explorer.ts";
import { OpeningStatistics } from "../../../openings/statistics.ts";
import { bookText, textAsset } from "../../assets.ts";
import { button, type Child, dataTable, h, select } from "../../dom.ts";
import { ownFileRow } from "../../intake/own_file_row.ts";
import { desk, studyView } from "../../kept/desk.ts";
import { ownBook, ownStatistics } from "../../kept/own_files.ts";
import { words } from "../../words/words.ts";
import type { Study } from "./panel.ts";

const DEPTH = 12;
const tallies = new WeakMap<Game[], OpeningStatistics>();
const books = new Map<string, Book>();
const statisticsFiles = new Map<string, OpeningStatistics>();

type Source = keyof ReturnType<typeof words>["sources"];

function statisticsOf(games: Game[], rules: RulesName, stones: number): OpeningStatistics {
  const known = tallies.get(games);
  if (known?.rules !== rules || known.stones !== stones) {
    const statistics = new OpeningStatistics(rules, DEPTH, stones);
    for (const game of games) if (game.start.rules === rules) statistics.add(game);
    tallies.set(games, statistics);
  }
  return tallies.get(games)!;
}

/** Parses each text once. */
function parsed<Contents>(known: Map<string, Contents>, parse: (text: string) => Contents, text: string): Contents {
  if (!known.has(text)) known.set(text, parse(text));
  return known.get(text)!;
}

/** The person's own, where it knows a move. */
async function bookFor(state: GameState): Promise<{ book?: Book; isOwn?: boolean }> {
  const { rules, legal } = state;
  const own = ownBook.value.text && parsed(books, Book.parse, ownBook.value.text);
  if (own && own.rules === rules && legal.some((pit) => own.lookUp(state.after(pit)))) {
    return { book: own, isOwn: true };
  }
  const text = await bookText(rules);
  return text ? { book: parsed(books, Book.parse, text) } : {};
}

/** Those that there are for this start, the likeliest to be wanted first. */
function sourcesFor(
  rules: RulesName,
  stones: number,
): Map<Source, () => OpeningStatistics | Promise<OpeningStatistics>> {
  const read = (text: string): OpeningStatistics => parsed(statisticsFiles, OpeningStatistics.parse, text);
  const file = ownStatistics.value.text ? read(ownStatistics.value.text) : undefined;
  const sources: ReturnType<typeof sourcesFor> = new Map();
  if (file?.rules === rules && file.stones === stones) sources.set("file", () => file);
  if (rules === "mangala" && stones === USUAL_STONES_PER_PIT) {
    sources.set("engine", async () => read(await textAsset("mangala-statistics.json")));
  }
  return sources.set("own", () => statisticsOf(desk.list.distinct, rules, stones));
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
  const { state, place: { game: { start }, ply } } = desk;
  const { book, isOwn } = await bookFor(state);
  const sources = sourcesFor(state.rules, startSizeOf(start) ?? USUAL_STONES_PER_PIT);
  const file = ownStatistics.value.text, names = [...sources.keys()];
  const source = names.find((name) => name === studyView.value.statistics) ?? names[0];
  const statistics = await sources.get(source)!();
  const sowings = startSizeOf(start) ? ply : undefined;

  const { moves, games, counted } = exploreOpening(state, { book, statistics }, sowings);
  const rated = moves.some(({ expected }) => expected !== null);
  const heads = [say.games, say.winsDrawsLosses, say.score];
  const notes = [
    !book && say.noBook,
    counted ? say.openingsHelp(games!) : say.uncounted(statistics.depth, statistics.minGames),
    rated && say.expectedHelp,
    ...moves.map(({ pit, games, mostlyBy }) =>
      mostlyBy && say.mostlyBy(labelOf(pit), plain(mostlyBy.player), mostlyBy.games, games!)
    ),
    source === "own" && desk.list.copies.length > 0 && say.copiesLeftOut(desk.list.copies.length),
    source === "engine" && say.assignedFirstMoves,
  ];
  const options = Object.fromEntries(names.map((name) => [name, say.sources[name]])) as Record<Source, string>;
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
    names.length > 1 &&
    select(say.statisticsFrom, options, source, (statistics) => (studyView.save({ statistics }), refresh())),
    ownFileRow(ownBook, isOwn ? say.ownBook : say.ownBookUnused, say.openBook, refresh),
    file && ownFileRow(ownStatistics, say.ownStatistics, undefined, refresh),
  ];
}
