// Puzzles: find the only move. Every answer, and every refutation, is in the puzzle's own proof.
import { parsePosition } from "../../../engine/notation/position.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { labelOf } from "../../../engine/rules/sowing.ts";
import { signed } from "../../figures.ts";
import { type Difficulty, PUZZLES_FORMAT, type Theme } from "../../puzzles/puzzle.ts";
import { studyRoute } from "../../study_route.ts";
import { textAsset } from "../assets.ts";
import { button, type Child, fill, h, row, type Screen, select } from "../dom.ts";
import { Saved } from "../kept/saved.ts";
import { Stage } from "../parts/stage.ts";
import { words } from "../words/words.ts";

const progress = new Saved("puzzles", {
  /** By id: solved unaided, or only after a hint or a wrong move. */
  solved: {} as Record<string, "alone" | "helped">,
  current: "",
  theme: "all" as Theme | "all",
  difficulty: "all" as Difficulty | "all",
}, { progress: "solved" });

export const puzzles: Screen = async (root, signal) => {
  const say = words();
  const stage = new Stage(signal, sow);
  const card = h("aside", { class: "stack card" });

  const all = PUZZLES_FORMAT.parse(await textAsset("puzzles.json")).puzzles;
  let puzzle = all.find(({ id }) => id === progress.value.current) ?? all[0];
  let step = 0;
  let hints = 0;
  let helped = false;
  const stateNow = (): GameState => parsePosition(puzzle.steps[step].position);
  const chosen = () =>
    all.filter(({ themes, difficulty }) =>
      (progress.value.theme === "all" || themes.includes(progress.value.theme)) &&
      ["all", difficulty].includes(progress.value.difficulty)
    );

  function tell(status: string, ...actions: Child[]): void {
    const { theme, difficulty, solved } = progress.value;
    const choose = (changes: object): void => (progress.save(changes), next());
    const title = `${say.puzzle} ${all.indexOf(puzzle) + 1} · ${say.difficulties[puzzle.difficulty]}`;
    const difficulties = { all: say.all, ...say.difficulties };
    stage.status.textContent = status;
    fill(
      card,
      h("h2", {}, puzzle.id in solved ? `${title} ✓` : title),
      h("p", {}, say.goals[puzzle.goal]),
      row(actions, button(say.nextPuzzle, next)),
      row(
        select(say.theme, { all: say.all, ...say.puzzleThemes }, theme, (theme) => choose({ theme })),
        select(say.difficulty, difficulties, difficulty, (difficulty) => choose({ difficulty })),
      ),
      h("p", { class: "faint" }, say.solvedCount(chosen().filter(({ id }) => id in solved).length, chosen().length)),
    );
  }

  function pose(status: string, cues: number[] = []): void {
    const state = stateNow();
    stage.board.show(state, { playable: true, cues });
    stage.showPlayers(state, state.player === 1 ? [say.you, say.opponent] : [say.opponent, say.you]);
    tell(status, button(say.hint, hint));
  }

  function open(): void {
    [step, hints, helped] = [0, 0, false];
    progress.save({ current: puzzle.id });
    stage.board.turnTo(stateNow().player);
    pose(say.findIt);
  }

  /** The next unsolved one of those chosen, or simply the next. */
  function next(): void {
    const later = chosen().filter((other) => all.indexOf(other) > all.indexOf(puzzle));
    const inTurn = [...later, ...chosen()];
    puzzle = inTurn.find(({ id }) => id !== puzzle.id && !(id in progress.value.solved)) ?? inTurn[0] ?? puzzle;
    open();
  }

  function hint(): void {
    const { pit } = puzzle.steps[step];
    helped = true;
    if (hints++ === 0) pose(say.thinkAbout(puzzle.themes.map((theme) => say.puzzleThemes[theme]).join(", ")));
    else pose(say.hintIs(labelOf(pit)), [pit]);
  }

  async function sow(pit: number): Promise<void> {
    const { pit: right, replies, refutations, values } = puzzle.steps[step];

    // All is settled before the animation, which the person need not sit through.
    if (pit !== right) helped = true;
    else if (step + 1 === puzzle.steps.length) {
      progress.save({ solved: { [puzzle.id]: helped ? "helped" : "alone", ...progress.value.solved } });
    }
    tell(pit === right ? say.right : say.watchWhy);
    if (!await stage.board.animate(stateNow(), [pit, ...pit === right ? replies : refutations[pit]])) return;
    if (pit !== right) {
      const line = refutations[pit].map(labelOf).join(" ");
      return tell(
        say.refuted(labelOf(pit), signed(values[pit]), line),
        button(say.tryAgain, () => pose(say.findIt), { class: "primary" }),
      );
    }
    if (step + 1 < puzzle.steps.length) {
      step++;
      return pose(say.rightGoOn);
    }
    tell(
      say.solved(signed(values[pit])),
      h("a", { class: "button", href: `#${studyRoute(parsePosition(puzzle.position), [])}` }, say.screens.study),
    );
  }

  if (signal.aborted) return;
  root.append(stage.element, card);
  open();
};
