// Study: a game or position on the board, with live values, beside one of several panels.
import { parsePosition } from "../../../../engine/notation/position.ts";
import { STONES } from "../../../../engine/rules/game_state.ts";
import { parseRules } from "../../../../engine/rules/rule_sets.ts";
import { engineEvents, watchValues } from "../../background/client.ts";
import { button, type Child, fill, h, latestOnly, row, type Screen } from "../../dom.ts";
import { onKeys, onUndoKeys, REPEATS } from "../../input.ts";
import { openText, showProblem } from "../../intake/open_files.ts";
import { CheckedGame, type Path } from "../../kept/checked_game.ts";
import { desk, type PanelName, studyView } from "../../kept/desk.ts";
import type { BoardView } from "../../parts/board.ts";
import { loadFailure } from "../../parts/notices.ts";
import { namesIn, Stage } from "../../parts/stage.ts";
import { reasonOf, words } from "../../words/words.ts";
import { movesPanel } from "./moves_panel.ts";
import type { Study } from "./panel.ts";
import { Reviewer } from "./reviewer.ts";

/** Those that the first screen can do without load only when asked for. */
const PANELS: Record<PanelName, (study: Study) => Child | Promise<Child>> = {
  moves: movesPanel,
  games: async (study) => (await import("./games_panel.ts")).gamesPanel(study),
  review: async (study) => (await import("./review_panel.ts")).reviewPanel(study),
  openings: async (study) => (await import("./openings_panel.ts")).openingsPanel(study),
  match: async () => (await import("./match_panel.ts")).matchPanel(),
  setUp: async (study) => (await import("./set_up_panel.ts")).setUpPanel(study),
};

function openLink(query: URLSearchParams): void {
  // Otherwise Back, a reload or a change of language would open it again, over whatever has been done since.
  history.replaceState(null, "", "#study");
  try {
    const rules = parseRules(query.get("rules") ?? "mangala");
    const stones = query.has("stones") ? STONES.read("stones", query.get("stones")) : undefined;
    const start = parsePosition(query.get("position") ?? "start", rules, stones);
    const moves = query.get("moves")?.split(",").filter(Boolean).map(Number) ?? [];
    desk.open(CheckedGame.bare(moves, start), moves);
    studyView.save({ near: query.get("side") === "2" ? 2 : 1 });
  } catch (error) {
    showProblem({ file: words().badLink, cause: reasonOf(error as Error) });
  }
}

export const study: Screen = (root, signal, query) => {
  const say = words();
  const stage = new Stage(signal, sow);
  const reviewer = new Reviewer(signal, drawPanel);
  const nextValues = latestOnly(signal);
  const nextPanel = latestOnly(signal);
  const tabs = h("div", { class: "tabs" });
  const panel = h("div", { class: "stack panel" });
  const controls = row(), wayBack = h("div", { class: "row way-back" });
  const aside = h("aside", { class: "card" }, tabs, wayBack, panel);
  const scrubber = h("input", {
    type: "range",
    min: 0,
    "aria-label": say.move,
    oninput: () => step(scrubber.valueAsNumber),
  });

  function step(ply: number): void {
    desk.step(ply);
    refresh();
  }

  function travel(direction: "undo" | "redo"): void {
    desk.travel(direction);
    refresh();
  }

  function sow(pit: number): void {
    desk.sow(pit);
    refresh({ animated: true });
  }

  async function playOut(line: Path, from: number): Promise<void> {
    desk.visit(line, from);
    refresh();
    for (let ply = from + 1; ply <= line.length; ply++) {
      desk.step(ply);
      refresh({ animated: true });
      const { place } = desk;
      await stage.board.atRest();
      // The person has done something else meanwhile.
      if (signal.aborted || desk.place !== place) return;
    }
  }

  async function choosePanel(panel: PanelName): Promise<void> {
    studyView.save({ panel });
    await drawPanel();
    stage.reveal(aside);
  }

  async function drawPanel(): Promise<void> {
    const signal = nextPanel(), chosen = studyView.value.panel, seen = `${desk.state}`;
    const tab = (name: PanelName): HTMLElement =>
      button(say.panels[name], () => choosePanel(name), { "aria-pressed": `${name === chosen}` });
    const sow = (pit: number): void => void (seen === `${desk.state}` && stage.board.offer(pit));
    fill(tabs, (Object.keys(PANELS) as PanelName[]).map(tab));
    reviewer.attend(chosen === "review" ? desk.place.game : undefined);
    const drawing = PANELS[chosen]({ signal, reviewer, refresh, drawBoard, sow, playOut });
    const contents = await Promise.resolve(drawing).catch(loadFailure);
    if (!signal.aborted) fill(panel, contents);
  }

  function evaluate(): void {
    watchValues(desk.state, nextValues(), (values) => {
      stage.showEvaluation(values);
      stage.board.showValues(values.moves);
    });
  }

  function drawControls(): void {
    const { line, ply } = desk.place;
    const arrow = (text: string, label: string, to: number): HTMLElement =>
      button(text, () => step(to), { "aria-label": label, ...REPEATS });
    Object.assign(scrubber, { max: line.length, value: ply });
    fill(
      controls,
      arrow("«", say.first, 0),
      arrow("‹", say.previous, ply - 1),
      arrow("›", say.next, ply + 1),
      arrow("»", say.last, line.length),
      (["undo", "redo"] as const).map((to) =>
        button(say[to], () => travel(to), { disabled: !desk.can(to), ...REPEATS })
      ),
      button(say.flip, () => stage.board.flip(), REPEATS),
    );
    fill(
      wayBack,
      desk.hasReplacedWork && [h("span", { class: "faint" }, say.replaced), button(say.goBack, () => travel("undo"))],
    );
  }

  function drawBoard(view: BoardView = {}): void {
    const { path, place: { game } } = desk, tags = `${path}` === `${game.moves}` ? game.tags : {};
    if (stage.board.near !== studyView.value.near) stage.board.flip();
    stage.show({ start: game.start, moves: path, tags }, namesIn(game), { playable: true, ...view });
    drawControls();
    evaluate();
  }

  function refresh(view?: BoardView): Promise<void> {
    // The panel goes first, since it may end a review under other rules.
    const drawing = drawPanel();
    drawBoard(view);
    return drawing;
  }

  if (query.size > 0) openLink(query);
  stage.onFlip = () => {
    studyView.save({ near: stage.board.near });
    if (studyView.value.panel === "setUp") drawPanel();
  };
  stage.barShown = true;
  root.append(h("div", { class: "table" }, stage.element, scrubber, controls), aside);
  onKeys(signal, {
    "arrowleft": () => step(desk.place.ply - 1),
    "arrowright": () => step(desk.place.ply + 1),
    "home": () => step(0),
    "end": () => step(Infinity),
  });
  onUndoKeys(signal, travel);
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && !(event.target as Element).matches?.("input, textarea")) openText(text);
  }, { signal });
  engineEvents.addEventListener("book", evaluate, { signal });
  refresh().then(() => studyView.value.panel !== "moves" && stage.reveal(aside));
};
