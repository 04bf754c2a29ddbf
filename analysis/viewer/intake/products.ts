// The toolkit's files other than games. Each says in its first line what it is.
import { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { Book } from "../../../engine/search/book.ts";
import { OpeningStatistics } from "../../openings/statistics.ts";
import { showScreen } from "../dom.ts";
import { CheckedGame } from "../kept/checked_game.ts";
import { desk, studyView } from "../kept/desk.ts";
import { ownBook, ownPuzzles, ownStatistics } from "../kept/own_files.ts";
import { words } from "../words/words.ts";
import { parsePuzzleSet } from "./puzzle_set.ts";

const MOST_MEGABYTES = 50;

function showOpenings(rules: RulesName, start: GameState): void {
  if (desk.state.rules !== rules) desk.open(CheckedGame.bare([], start));
  studyView.save({ panel: "openings" });
  showScreen("study");
}

/** Checks a file, keeps it in place of the site's own, and goes to where it is used. */
export async function openProduct(file: File, format: string): Promise<void> {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Error(words().tooLarge(MOST_MEGABYTES));
  const own = { name: file.name, text: await file.text() };
  if (format === "mangala-puzzles") {
    parsePuzzleSet(own.text);
    ownPuzzles.save(own);
    showScreen("puzzles");
  } else if (format === "mangala-book") {
    const { rules } = Book.parse(own.text);
    ownBook.save(own);
    showOpenings(rules, GameState.start(rules));
  } else if (format === "mangala-opening-statistics") {
    const { rules, start } = OpeningStatistics.parse(own.text);
    ownStatistics.save(own);
    showOpenings(rules, start);
  } else throw new Error(words().otherFormat(format));
}
