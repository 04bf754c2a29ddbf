// Drill: the page plays the opponent's moves in a repertoire, and the learner answers from memory.
import { InputError } from "../../../engine/errors.ts";
import { SIDE_TAG } from "../../../engine/notation/game.ts";
import { parseGames } from "../../../engine/notation/mpgn/reader.ts";
import { labelOf, type Side } from "../../../engine/rules/sowing.ts";
import { button, type Child, fill, h, row, type Screen, select, showScreen } from "../dom.ts";
import { REPEATS } from "../input.ts";
import { type DrillLine, drillLines } from "../intake/drill_lines.ts";
import { ownFileRow } from "../intake/own_file_row.ts";
import type { Path } from "../kept/checked_game.ts";
import { openInStudy } from "../kept/desk.ts";
import { ownRepertoire } from "../kept/own_files.ts";
import { Saved } from "../kept/saved.ts";
import type { BoardView } from "../parts/board.ts";
import { Stage, youAndOpponent } from "../parts/stage.ts";
import { reworded, words } from "../words/words.ts";

const progress = new Saved("drill", {
  /** By line, how it went the last time. */
  results: {} as Record<string, "known" | "missed">,
  side: 1 as Side,
}, { progress: "results" });

const isKnown = ({ key }: DrillLine): boolean => progress.value.results[key] === "known";
const redraw = (): void => showScreen("drill");

function practise(root: HTMLElement, signal: AbortSignal, lines: DrillLine[], fileControls: Child): void {
  const say = words();
  const stage = new Stage(signal, sow);
  const told = h("div", { class: "stack" }), count = h("p", { class: "faint" });
  let line = lines.find((other) => !isKnown(other)) ?? lines[0];
  let ply = 0;
  let slipped = false;
  const path = (): Path => line.moves.slice(0, ply);
  const showCount = (): void => fill(count, say.knownCount(lines.filter(isKnown).length, lines.length));

  function record(result: "known" | "missed"): void {
    progress.save({ results: { ...progress.value.results, [line.key]: result } });
    showCount();
  }

  /** It shows what the repertoire says of the learner's last move too. */
  function tell(status: string, view: BoardView = {}): void {
    const { game, moves, side } = line, isDone = ply === moves.length;
    const lastOwn = path().findLastIndex((_, earlier) => game.stateAt(moves.slice(0, earlier)).player === side);
    const { comment } = game.noteAt(moves.slice(0, lastOwn + 1));
    stage.show({ start: game.start, moves: path() }, youAndOpponent(side), { playable: !isDone, ...view });
    stage.status.textContent = status;
    fill(
      told,
      h("h2", {}, say.lineOf(lines.indexOf(line) + 1, lines.length)),
      row(
        button(say.nextLine, next, { class: isDone && "primary", ...REPEATS }),
        button(say.openInStudy, () => openInStudy(game.toGame(), "moves", stage.board.near, path())),
        !isDone && button(say.hint, () => showMove()),
      ),
      comment && h("blockquote", {}, comment),
    );
  }

  function showMove(lead = ""): void {
    slipped = true;
    record("missed");
    tell(`${lead} ${say.repertoireMove(labelOf(line.moves[ply]))}`.trim(), { cues: [line.moves[ply]] });
  }

  /** Plays so many moves of the line, and then on to the learner's next turn. */
  function playOn(moves: number): void {
    ply += moves;
    while (ply < line.moves.length && line.game.stateAt(path()).player !== line.side) ply++;
    const isDone = ply === line.moves.length;
    if (isDone && !slipped) record("known");
    tell(!isDone ? say.findIt : slipped ? say.lineMissed : say.lineKnown, { animated: true });
  }

  function sow(pit: number): void {
    if (pit === line.moves[ply]) playOn(1);
    else showMove(say.notThatOne);
  }

  function open(): void {
    [ply, slipped] = [0, false];
    stage.board.turnTo(line.side);
    tell("");
    playOn(0);
  }

  function next(): void {
    const inTurn = [...lines.slice(lines.indexOf(line) + 1), ...lines];
    line = inTurn.find((other) => !isKnown(other)) ?? inTurn[0];
    open();
  }

  root.append(
    h("div", { class: "table" }, stage.element),
    h("aside", { class: "stack card" }, told, count, fileControls),
  );
  progress.follow(signal, showCount);
  showCount();
  open();
}

export const drill: Screen = async (root, signal) => {
  const say = words(), { text } = ownRepertoire.value, { side } = progress.value;
  const controls = [ownFileRow(ownRepertoire, say.ownRepertoire, say.openRepertoire, redraw)];
  let help = say.drillHelp;
  try {
    const games = text ? parseGames(text) : [], lines = drillLines(games, side);
    const sides: Record<string, string> = { 1: say.player(1), 2: say.player(2) };
    const chooseSide = (choice: string): void => (progress.save({ side: Number(choice) as Side }), redraw());
    if (games.some(({ tags }) => !(SIDE_TAG in tags))) {
      controls.unshift(select(say.yourSide, sides, `${side}`, chooseSide));
    }
    if (lines.length > 0) return practise(root, signal, lines, controls);
    if (text) help = say.noLines;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    help = `${ownRepertoire.value.name}: ${await reworded(error.reason)}`;
  }
  root.classList.add("lobby");
  root.append(h("section", { class: "stack card" }, h("h2", {}, say.screens.drill), h("p", {}, help), controls));
};
