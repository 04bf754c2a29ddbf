// Play: against the engine, two people at one screen, or the engine against itself.
import { labelOf } from "../../../../engine/rules/sowing.ts";
import { allotTime, timesLeft, withTime } from "../../../../engine/search/clock.ts";
import { HINTER, parsePlayer } from "../../../../engine/search/players.ts";
import { chooseMove, engineEvents, watchValues } from "../../background/client.ts";
import { button, checkbox, fill, h, latestOnly, row, type Screen, sleep } from "../../dom.ts";
import { onUndoKeys, REPEATS } from "../../input.ts";
import type { Path } from "../../kept/checked_game.ts";
import { openInStudy, type PanelName } from "../../kept/desk.ts";
import { newId, Saved } from "../../kept/saved.ts";
import { settings } from "../../kept/settings.ts";
import type { BoardView } from "../../parts/board.ts";
import { moveList } from "../../parts/move_list.ts";
import { showClosable, withdrawNotice } from "../../parts/notices.ts";
import { mpgnButtons } from "../../parts/share.ts";
import { playSound } from "../../parts/sounds.ts";
import { Stage } from "../../parts/stage.ts";
import { words } from "../../words/words.ts";
import { gameChoosers } from "./new_game.ts";
import {
  atPly,
  gameSoFar,
  hasEnded,
  inPlay,
  isPersonsTurn,
  namesAt,
  ownSide,
  playedIn,
  plyAfter,
  positionIn,
  recordOfSitting,
  type Sitting,
  withClockStopped,
  withMovePlayed,
} from "./sitting.ts";

/** The engine often knows its move at once, and a person needs a moment to see whose turn it is. */
const LEAST_THINKING_MILLISECONDS = 250;

const THIS_TAB = newId();
/** Only the tab in which the game was last opened or played moves for the engine, and starts the clocks. */
const leader = new Saved("play-tab", { tab: "" });
const isLeading = (): boolean => leader.value.tab === THIS_TAB;
const lead = (): void => leader.save({ tab: THIS_TAB });

/** Whether the screen is only being drawn again, as when another tab changes the language. */
let isRedrawn = false;

const turnKey = (sitting: Sitting): string =>
  JSON.stringify([sitting.id, playedIn(sitting), sitting.end, sitting.paused]);

export const play: Screen = (root, signal) => {
  const say = words();
  const stage = new Stage(signal, sow);
  const nextTurn = latestOnly(signal);
  const nextQuestion = latestOnly(signal);
  const nextHint = latestOnly(signal);
  const controls = row(), list = h("div");
  const { form, wayBack, earlier } = gameChoosers(signal, () => {
    lead();
    begin();
    // Space or Enter would otherwise press the button again.
    stage.element.focus();
  });
  let shown = inPlay.value;
  /** The engine is charged for no more than it was allotted, since a browser may hold back a page that is hidden. */
  let thinking: { since: number; allotted: number } | undefined;

  function charged(sitting: Sitting, now: number): Sitting {
    const { clock } = sitting;
    if (!clock || isPersonsTurn(sitting)) return sitting;
    const spent = thinking ? Math.min(now - thinking.since, thinking.allotted) : 0;
    return { ...sitting, clock: { ...clock, since: now - spent } };
  }

  /** Shows the clocks, and ends the game if a person's has run out. */
  function tick(): void {
    const now = Date.now(), sitting = charged(inPlay.value, now), { player } = positionIn(sitting);
    const left = sitting.clock ? timesLeft(sitting.clock, player, now) : undefined;
    stage.showClocks(left);
    if (sitting.end || !isPersonsTurn(sitting) || left?.[player - 1] !== 0) return;
    inPlay.save({ ...withClockStopped(sitting, now), end: { loser: player, cause: "time" } });
    playSound("end");
    takeTurn();
  }

  function change(make: (sitting: Sitting, now: number) => Sitting, view?: BoardView): void {
    const now = Date.now();
    lead();
    inPlay.save(make(charged(inPlay.value, now), now));
    takeTurn(view);
  }

  /** Time, or another tab, may have got there first. */
  const isOutdated = (): boolean => turnKey(shown) !== turnKey(inPlay.value);

  function sow(pit: number): void {
    tick();
    if (isOutdated() || hasEnded(shown)) return follow();
    if (isPersonsTurn(shown)) fill(wayBack);
    change((sitting, now) => withMovePlayed(sitting, pit, now), { animated: true });
  }

  function follow(): void {
    if (inPlay.value.id === shown.id) takeTurn({ animated: true });
    else begin();
  }

  function travel(direction: "undo" | "redo"): void {
    const ply = plyAfter(inPlay.value, direction);
    if (ply !== undefined) change((sitting, now) => atPly(sitting, ply, now));
  }

  function pauseOrResume(): void {
    change((sitting, now) => ({ ...withClockStopped(sitting, now), paused: !sitting.paused }));
  }

  async function hint(): Promise<void> {
    stage.status.textContent = say.thinking;
    const choosing = chooseMove(positionIn(shown), HINTER, nextHint());
    // The bar's question goes behind the hint's.
    evaluate();
    const best = await choosing;
    stage.show(recordOfSitting(shown), namesAt(shown), { playable: true, cues: [best] });
    stage.status.textContent = say.hintIs(labelOf(best));
  }

  function evaluate(): void {
    const state = positionIn(shown), signal = nextQuestion();
    stage.barShown = settings.value.barInPlay;
    if (settings.value.barInPlay) watchValues(state, signal, (values) => stage.showEvaluation(values));
  }

  async function engineMove(turn: AbortSignal): Promise<void> {
    const { seats, clock } = shown, state = positionIn(shown);
    const player = parsePlayer(seats[state.player - 1]);
    const allotted = clock ? allotTime(state, clock.left[state.player - 1], clock.increment) : Infinity;
    const isHurried = player.time && allotted < player.time;
    const choosing = chooseMove(state, isHurried ? withTime(player, allotted) : player, turn);
    engineEvents.addEventListener("failed", () => stage.status.textContent = say.engineStopped, { signal: turn });
    thinking = { since: Date.now(), allotted };
    // The bar is worked out behind the move, so it never costs the engine time.
    evaluate();
    const [pit] = await Promise.all([
      choosing,
      settings.value.speed === "instant" || document.hidden || sleep(LEAST_THINKING_MILLISECONDS),
    ]);
    if (!turn.aborted && isLeading()) sow(pit);
  }

  function drawControls(): void {
    const over = hasEnded(shown);
    const waitsForLeader = !over && !shown.paused && (!isPersonsTurn(shown) || shown.clock?.since === null);
    const travelButton = (to: "undo" | "redo"): HTMLElement =>
      button(say[to], () => travel(to), { disabled: plyAfter(shown, to) === undefined, ...REPEATS });
    fill(
      controls,
      over && button(say.reviewGame, () => study("review"), { class: "primary" }),
      !over && !shown.seats.includes("person") && button(shown.paused ? say.resume : say.pause, pauseOrResume),
      button(say.hint, hint, { disabled: over || !isPersonsTurn(shown) }),
      travelButton("undo"),
      travelButton("redo"),
      button(say.flip, () => stage.board.flip(), REPEATS),
      waitsForLeader && !isLeading() && button(say.playHere, () => (lead(), takeTurn()), { class: "primary" }),
    );
  }

  /** Shows the game as it is stored. Once the board is at rest, the mover's clock starts, or the engine thinks. */
  async function takeTurn(view: BoardView = {}): Promise<void> {
    shown = inPlay.value;
    thinking = undefined;
    nextHint();
    const turn = nextTurn(), isStill = hasEnded(shown) || shown.paused, personMoves = isPersonsTurn(shown);
    stage.show(recordOfSitting(shown), namesAt(shown), { playable: !isStill && personMoves, ...view });
    fill(list, moveList(gameSoFar(shown)));
    drawControls();
    evaluate();
    await stage.board.atRest();
    if (turn.aborted || isStill || !isLeading() || isOutdated()) return;
    const { clock } = inPlay.value;
    if (!personMoves) engineMove(turn);
    else if (clock?.since === null) inPlay.save({ clock: { ...clock, since: Date.now() } });
  }

  function study(panel: PanelName, path?: Path): void {
    openInStudy(recordOfSitting(shown), panel, stage.board.near, path);
  }

  function begin(): void {
    stage.board.turnTo(ownSide(inPlay.value));
    takeTurn();
    tick();
  }

  const barSwitch = checkbox(say.showBar, settings.value.barInPlay, (barInPlay) => {
    settings.save({ barInPlay });
    evaluate();
  });
  const moves = h(
    "div",
    { class: "stack card" },
    list,
    row(mpgnButtons(() => recordOfSitting(shown)), button(say.openInStudy, () => study("moves", playedIn(shown)))),
    barSwitch,
    earlier,
  );
  root.append(
    h("div", { class: "table" }, stage.element, controls, wayBack),
    h("aside", { class: "stack" }, form, moves),
  );
  onUndoKeys(signal, travel);
  for (const part of [inPlay, leader]) part.follow(signal, follow);
  const timer = setInterval(tick, 100);
  withdrawNotice("clock");
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    isRedrawn = location.hash === "#play";
    if (!inPlay.value.clock?.since || hasEnded(inPlay.value)) return;
    showClosable("clock", () => [words().clockRuns, h("a", { class: "button", href: "#play" }, words().goToGame)]);
  });
  if (!document.hidden && !isRedrawn) lead();
  begin();
};
