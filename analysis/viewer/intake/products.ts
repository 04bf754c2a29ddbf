// The toolkit's files other than games. Each says what it is.
import { GameState, stonesInGame } from "../../../engine/rules/game_state.ts";
import { START_SIZES } from "../../../engine/rules/sowing.ts";
import { Book } from "../../../engine/search/book.ts";
import { decodeText } from "../../decoding/decode_text.ts";
import { unzipped } from "../../decoding/parts.ts";
import { OpeningStatistics } from "../../openings/statistics.ts";
import { showScreen } from "../dom.ts";
import { CheckedGame } from "../kept/checked_game.ts";
import { desk, studyView } from "../kept/desk.ts";
import { ownBook, ownPuzzles, ownStatistics } from "../kept/own_files.ts";
import { puzzleProgress, UNFILTERED } from "../kept/puzzle_progress.ts";
import { words } from "../words/words.ts";
import { parsePuzzleSet } from "./puzzle_set.ts";
import { chunksOf, gunzipInPage } from "./read_games.ts";

const MOST_MEGABYTES = 50;

function startOf(book: Book): GameState {
  const starts = START_SIZES.map((stones) => GameState.start(book.rules, stones));
  return starts.findLast((start) => book.lookUp(start)) ?? GameState.start(book.rules);
}

function showOpenings(start: GameState): void {
  const { state } = desk;
  if (state.rules !== start.rules || stonesInGame(state) !== stonesInGame(start)) {
    desk.open(CheckedGame.bare([], start));
  }
  studyView.save({ panel: "openings" });
  showScreen("study");
}

/** Checks a file, keeps it in place of the site's own, and goes to where it is used. */
export async function openProduct(file: File): Promise<void> {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Error(words().tooLarge(MOST_MEGABYTES));
  const pieces = await Array.fromAsync(decodeText(unzipped(chunksOf(file), gunzipInPage)));
  const own = { name: file.name, text: pieces.join("") };
  const format = /"format"\s*:\s*"([\w-]+)"/.exec(own.text)?.[1];
  if (format === "mangala-puzzles") {
    parsePuzzleSet(own.text);
    ownPuzzles.save(own);
    puzzleProgress.save(UNFILTERED);
    showScreen("puzzles");
  } else if (format === "mangala-book") {
    const start = startOf(Book.parse(own.text));
    ownBook.save(own);
    showOpenings(start);
  } else if (format === "mangala-opening-statistics") {
    const { start } = OpeningStatistics.parse(own.text);
    ownStatistics.save(own);
    studyView.save({ statistics: "file" });
    showOpenings(start);
  } else throw new Error(words().otherFormat);
}
