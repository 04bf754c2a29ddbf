// Puzzles: find a move that holds the result. Every answer, and every refutation, is in the puzzle's own proof.
import { parsePosition } from "../../../engine/notation/position.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { labelOf } from "../../../engine/rules/sowing.ts";
import { type Puzzle, rightPits } from "../../puzzles/puzzle.ts";
import { studyRoute } from "../../study_route.ts";
import { textAsset } from "../assets.ts";
import { button, type Child, fill, h, row, type Screen, select, showScreen } from "../dom.ts";
import { REPEATS } from "../input.ts";
import { ownFileRow } from "../intake/own_file_row.ts";
import { parsePuzzleSet } from "../intake/puzzle_set.ts";
import { ownPuzzles } from "../kept/own_files.ts";
import { puzzleProgress as progress, UNFILTERED } from "../kept/puzzle_progress.ts";
import type { BoardView } from "../parts/board.ts";
import { Stage, youAndOpponent } from "../parts/stage.ts";
import { words } from "../words/words.ts";

function isChosen({ themes, difficulty }: Puzzle): boolean {
  const { theme, difficulty: wanted } = progress.value;
  return (theme === "all" || themes.includes(theme)) && ["all", difficulty].includes(wanted);
}

export const puzzles: Screen = async (root, signal) => {
  const say = words();
  const { rules, puzzles: all } = parsePuzzleSet(ownPuzzles.value.text || await textAsset("puzzles.json"));
  if (signal.aborted) return;
  const stage = new Stage(signal, sow);
  const told = h("div", { class: "stack" }), filters = row(), count = h("p", { class: "faint" });
  const keyOf = ({ id }: Puzzle): string => rules === "mangala" ? id : `${rules} ${id}`;
  const isSolved = (puzzle: Puzzle): boolean => keyOf(puzzle) in progress.value.solved;
  let puzzle = all.find(({ id }) => id === progress.value.current) ?? all.find(isChosen) ?? all[0];
  let step = 0;
  let hints = 0;
  let helped = false;
  const startOf = ({ position }: Puzzle): GameState => parsePosition(position, rules);

  function showProgress(): void {
    const { theme, difficulty } = progress.value, chosen = all.filter(isChosen);
    const choose = (changes: object): void => (progress.save(changes), next());
    fill(
      filters,
      select(say.theme, { all: say.all, ...say.puzzleThemes }, theme, (theme) => choose({ theme })),
      select(say.difficulty, { all: say.all, ...say.difficulties }, difficulty, (difficulty) => choose({ difficulty })),
    );
    fill(count, chosen.length > 0 ? say.solvedCount(chosen.filter(isSolved).length, chosen.length) : say.noSuchPuzzles);
  }

  function tell(status: string, ...actions: Child[]): void {
    const { difficulty, goal, player, opponent, date } = puzzle;
    const title = `${say.puzzle} ${all.indexOf(puzzle) + 1} · ${say.difficulties[difficulty]}`;
    stage.status.textContent = status;
    fill(
      told,
      h("h2", {}, isSolved(puzzle) ? `${title} ✓` : title),
      h("p", {}, (rightPits(puzzle.steps[0]).length > 1 ? say.openGoals : say.goals)[goal]),
      player && opponent && h("p", { class: "faint" }, say.missedBy(player, opponent), date && ` · ${date}`),
      row(button(say.nextPuzzle, next, REPEATS), actions),
    );
    showProgress();
  }

  /** The steps so far, and then any more moves. */
  function showBoard(more: number[], view: BoardView): void {
    const start = startOf(puzzle), moves = puzzle.steps.slice(0, step).flatMap(({ pit, replies }) => [pit, ...replies]);
    stage.show({ start, moves: [...moves, ...more] }, youAndOpponent(start.player), view);
  }

  function pose(status: string, view: BoardView = {}): void {
    showBoard([], { playable: true, ...view });
    tell(status, button(say.hint, hint));
  }

  function open(): void {
    [step, hints, helped] = [0, 0, false];
    stage.board.turnTo(startOf(puzzle).player);
    pose(say.findIt);
  }

  /** The next unsolved one of those chosen, or simply the next. */
  function next(): void {
    const inTurn = [...all.slice(all.indexOf(puzzle) + 1), ...all].filter(isChosen);
    puzzle = inTurn.find((other) => other !== puzzle && !isSolved(other)) ?? inTurn[0] ?? puzzle;
    progress.save({ current: puzzle.id });
    open();
  }

  function hint(): void {
    const { pit } = puzzle.steps[step], themes = puzzle.themes.map((theme) => say.puzzleThemes[theme]).join(", ");
    helped = true;
    if (hints++ === 0) pose(themes ? say.thinkAbout(themes) : say.thinkOfValue);
    else pose(say.hintIs(labelOf(pit)), { cues: [pit] });
  }

  function refute(pit: number): void {
    const { refutations, values } = puzzle.steps[step];
    helped = true;
    showBoard([pit, ...refutations[pit]], { animated: true });
    tell(
      say.refuted(labelOf(pit), values[pit], refutations[pit].map(labelOf).join(" ")),
      button(say.tryAgain, () => pose(say.findIt), { class: "primary" }),
    );
  }

  function sow(pit: number): void {
    const asked = puzzle.steps[step], start = startOf(puzzle);
    if (!rightPits(asked).includes(pit)) return refute(pit);
    const isMainLine = pit === asked.pit;
    if (isMainLine && ++step < puzzle.steps.length) return pose(say.rightGoOn, { animated: true });
    progress.save({ solved: { [keyOf(puzzle)]: helped ? "helped" : "alone", ...progress.value.solved } });
    showBoard(isMainLine ? [] : [pit], { animated: true });
    tell(
      say.solved(asked.values[pit]),
      h("a", { class: "button", href: `#${studyRoute(start, [], start.player)}` }, say.screens.study),
    );
  }

  const file = ownFileRow(ownPuzzles, say.ownPuzzles, say.openPuzzles, () => {
    progress.save(UNFILTERED);
    showScreen("puzzles");
  });
  root.append(
    h("div", { class: "table" }, stage.element),
    h("aside", { class: "stack card" }, told, filters, count, file),
  );
  progress.follow(signal, showProgress);
  open();
};
