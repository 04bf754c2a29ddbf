// Study: a game or position on the board, with live values, beside one of several panels.
import { playerName, replay } from "../../../../engine/notation/game.ts";
import { parsePosition } from "../../../../engine/notation/position.ts";
import { clamp } from "../../../../engine/numbers.ts";
import { STONES } from "../../../../engine/rules/game_state.ts";
import { parseRules } from "../../../../engine/rules/rule_sets.ts";
import { studyRoute } from "../../../study_route.ts";
import { bookArrival, watchValues } from "../../background/client.ts";
import { button, type Child, fill, h, latestOnly, row, type Screen } from "../../dom.ts";
import { onKeys } from "../../input.ts";
import { moveList } from "../../parts/move_list.ts";
import { toast } from "../../parts/notices.ts";
import { copyText, linkTo, mpgnButtons } from "../../parts/share.ts";
import { Stage } from "../../parts/stage.ts";
import { words } from "../../words/words.ts";
import { acceptGames, gamesPanel } from "./games_panel.ts";
import { openingsPanel } from "./openings_panel.ts";
import { setUpPanel } from "./set_up_panel.ts";
import { blankGame, type PanelName, studied, type Study } from "./study_state.ts";

function movesPanel({ refresh }: Study): Child {
  const say = words();
  const { game, line, ply } = studied;
  const comment = ply <= studied.shared && game.comments[ply];
  const onPick = (picked: number): void => (studied.ply = picked, refresh());
  const backToGame = (): void => (studied.goTo(game.moves, studied.shared), refresh());
  const classes = studied.review?.moves.slice(0, studied.shared).map((move) => move.given ? undefined : move.class);
  return [
    line.length === 0
      ? h("p", {}, say.studyHelp)
      : moveList(replay({ start: game.start, moves: line }), { ply, classes, onPick }),
    comment && h("blockquote", {}, comment),
    studied.branched && row(h("span", { class: "faint" }, say.branch), button(say.backToGame, backToGame)),
    row(
      mpgnButtons(() => studied.record),
      button(say.copyLink, () => copyText(linkTo(studyRoute(game.start, line.slice(0, ply))))),
    ),
  ];
}

/** The review and the match need the chart and matrix libraries, which load only when asked for. */
const PANELS: Record<PanelName, (study: Study) => Child | Promise<Child>> = {
  moves: movesPanel,
  games: gamesPanel,
  review: async (study) => (await import("./review_panel.ts")).reviewPanel(study),
  openings: openingsPanel,
  match: async () => (await import("./match_panel.ts")).matchPanel(),
  setUp: setUpPanel,
};

function openLink(query: URLSearchParams): void {
  try {
    const rules = parseRules(query.get("rules") ?? "mangala");
    const stones = query.has("stones") ? STONES.read("stones", query.get("stones")) : undefined;
    const start = parsePosition(query.get("position") ?? "start", rules, stones);
    const game = blankGame(start, query.get("moves")?.split(",").map(Number) ?? []);
    studied.open(game, replay(game).length);
  } catch (error) {
    toast((error as Error).message);
  }
}

export const study: Screen = (root, signal, query) => {
  const say = words();
  const stage = new Stage(signal, sow);
  const nextValues = latestOnly(signal);
  const nextPanel = latestOnly(signal);
  const tabs = h("div", { class: "tabs" });
  const panel = h("div", { class: "stack panel" });
  const controls = row();
  const otherRules = h("p", { class: "faint rules" });
  const scrubber = h("input", {
    type: "range",
    min: 0,
    "aria-label": say.move,
    oninput: () => step(scrubber.valueAsNumber),
  });

  function step(ply: number): void {
    studied.ply = clamp(ply, 0, studied.line.length);
    refresh();
  }

  async function sow(pit: number): Promise<void> {
    const before = studied.state, waiting = nextValues();
    studied.sow(pit);
    await stage.board.animate(before, [pit]);
    if (!waiting.aborted) refresh();
  }

  function travel(action: "undo" | "redo"): void {
    studied.travel(action);
    refresh();
  }

  async function drawPanel(): Promise<void> {
    const signal = nextPanel();
    const tab = (name: PanelName): HTMLElement =>
      button(say.panels[name], () => (studied.panel = name, refresh()), {
        "aria-pressed": `${name === studied.panel}`,
      });
    fill(tabs, (Object.keys(PANELS) as PanelName[]).map(tab));
    const contents = await Promise.resolve(PANELS[studied.panel]({ signal, refresh, sow })).catch((error) =>
      h("p", { role: "alert" }, error.message)
    );
    if (!signal.aborted) fill(panel, contents);
  }

  function evaluate(): void {
    const { state } = studied;
    stage.showEvaluation(state);
    watchValues(state, nextValues(), (values) => {
      stage.showEvaluation(state, values);
      stage.board.showValues(values.moves);
    });
  }

  function refresh(): void {
    const { state, line, ply, game } = studied;
    const named = (side: 1 | 2): string => game.tags[`Player${side}`] ? playerName(game, side) : say.player(side);
    const arrow = (text: string, label: string, to: number): HTMLElement =>
      button(text, () => step(to), { "aria-label": label });
    stage.board.show(state, { playable: true, lastPit: line[ply - 1] });
    stage.showPlayers(state, [named(1), named(2)]);
    fill(otherRules, state.rules !== "mangala" && `${say.rules}: ${state.rules.replaceAll(",", ", ")}`);
    Object.assign(scrubber, { max: line.length, value: ply });
    fill(
      controls,
      arrow("«", say.first, 0),
      arrow("‹", say.previous, ply - 1),
      arrow("›", say.next, ply + 1),
      arrow("»", say.last, line.length),
      (["undo", "redo"] as const).map((to) => button(say[to], () => travel(to), { disabled: !studied.can(to) })),
      button(say.flip, () => stage.board.flip()),
    );
    evaluate();
    drawPanel();
  }

  if (query.size > 0) openLink(query);
  if (query.get("side") === "2") stage.board.turnTo(2);
  stage.barShown = true;
  root.append(h("div", {}, stage.element, scrubber, controls, otherRules), h("aside", { class: "card" }, tabs, panel));
  onKeys(signal, {
    "arrowleft": () => step(studied.ply - 1),
    "arrowright": () => step(studied.ply + 1),
    "home": () => step(0),
    "end": () => step(Infinity),
    "ctrl+z": () => travel("undo"),
    "ctrl+y": () => travel("redo"),
  });
  acceptGames(signal, refresh);
  bookArrival.addEventListener("arrived", evaluate, { signal });
  refresh();
};
