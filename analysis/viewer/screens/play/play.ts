// Play: against the engine, two people at one screen, or the engine against itself.
import { labelOf } from "../../../../engine/rules/sowing.ts";
import { allotTime, timesLeft, withTime } from "../../../../engine/search/clock.ts";
import { HINTER, parsePlayer } from "../../../../engine/search/players.ts";
import { chooseMove, engineEvents, watchValues } from "../../background/client.ts";
import { button, checkbox, fill, h, latestOnly, row, type Screen, sleep } from "../../dom.ts";
import { onUndoKeys, REPEATS } from "../../input.ts";
import { beginsWith } from "../../kept/checked_game.ts";
import { openInStudy } from "../../kept/desk.ts";
import { settings } from "../../kept/settings.ts";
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
/** A tab that only follows a game leaves the engine's move to the other tab for this long. */
const FOLLOWING_MILLISECONDS = 10_000;

const turnKey = (sitting: Sitting): string =>
  JSON.stringify([sitting.id, playedIn(sitting), sitting.end, sitting.paused]);

export const play: Screen = (root, signal) => {
  const say = words();
  const stage = new Stage(signal, (pit) => sow(pit));
  const nextTurn = latestOnly(signal);
  const nextQuestion = latestOnly(signal);
  const controls = row(), list = h("div");
  const { form, wayBack, earlier } = gameChoosers(signal, () => {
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

  function change(make: (sitting: Sitting, now: number) => Sitting): void {
    const now = Date.now();
    inPlay.save(make(charged(inPlay.value, now), now));
    thinking = undefined;
  }

  async function sow(pit: number): Promise<void> {
    const meant = turnKey(shown);
    tick();
    // Time, or another tab, may have got there first.
    if (meant !== turnKey(inPlay.value)) return takeTurn();
    if (isPersonsTurn(shown)) fill(wayBack);
    change((sitting, now) => withMovePlayed(sitting, pit, now));
    if (await animate()) takeTurn();
  }

  /** Plays out the moves that the board has not shown yet. */
  function animate(): Promise<boolean> {
    const before = shown;
    nextTurn();
    nextQuestion();
    shown = inPlay.value;
    drawControls(false);
    return stage.board.animate(positionIn(before), playedIn(shown).slice(before.ply));
  }

  async function follow(): Promise<void> {
    const sitting = inPlay.value, isSameGame = sitting.id === shown.id;
    if (turnKey(sitting) === turnKey(shown)) return;
    thinking = undefined;
    if (!isSameGame) turnBoard();
    const wentOn = isSameGame && beginsWith(playedIn(sitting), playedIn(shown));
    if (!wentOn || await animate()) takeTurn({ isFollowing: true });
  }

  function travel(direction: "undo" | "redo"): void {
    const ply = plyAfter(inPlay.value, direction);
    if (ply === undefined) return;
    change((sitting, now) => atPly(sitting, ply, now));
    takeTurn();
  }

  function pauseOrResume(): void {
    change((sitting, now) => ({ ...withClockStopped(sitting, now), paused: !sitting.paused }));
    takeTurn();
  }

  async function hint(): Promise<void> {
    const state = positionIn(shown);
    const best = await chooseMove(state, HINTER, nextQuestion());
    stage.board.show(state, { playable: true, cues: [best], lastPit: playedIn(shown).at(-1) });
    stage.status.textContent = say.hintIs(labelOf(best));
    evaluate();
  }

  function evaluate(): void {
    const state = positionIn(shown), signal = nextQuestion();
    stage.barShown = settings.value.barInPlay;
    if (settings.value.barInPlay) watchValues(state, signal, (values) => stage.showEvaluation(state, values));
  }

  async function engineMove(turn: AbortSignal): Promise<void> {
    const { seats, clock } = shown, state = positionIn(shown);
    const player = parsePlayer(seats[state.player - 1]);
    const allotted = clock ? allotTime(state, clock.left[state.player - 1], clock.increment) : Infinity;
    const isHurried = player.time && allotted < player.time;
    const choosing = chooseMove(state, isHurried ? withTime(player, allotted) : player, turn);
    thinking = { since: Date.now(), allotted };
    // The bar is worked out behind the move, so it never costs the engine time.
    evaluate();
    const [pit] = await Promise.all([
      choosing,
      settings.value.speed === "instant" || document.hidden || sleep(LEAST_THINKING_MILLISECONDS),
    ]);
    if (!turn.aborted) sow(pit);
  }

  function drawControls(isAtRest: boolean): void {
    const over = isAtRest && hasEnded(shown);
    const travelButton = (to: "undo" | "redo"): HTMLElement =>
      button(say[to], () => travel(to), { disabled: plyAfter(shown, to) === undefined, ...REPEATS });
    fill(
      controls,
      over && button(say.reviewGame, () => openInStudy(recordOfSitting(shown), "review"), { class: "primary" }),
      !over && !shown.seats.includes("person") && button(shown.paused ? say.resume : say.pause, pauseOrResume),
      button(say.hint, hint, { disabled: over || !isAtRest || !isPersonsTurn(shown) }),
      travelButton("undo"),
      travelButton("redo"),
      button(say.flip, () => stage.board.flip(), REPEATS),
    );
  }

  async function takeTurn({ isFollowing = false } = {}): Promise<void> {
    const { clock } = shown = inPlay.value;
    const state = positionIn(shown), turn = nextTurn();
    const isStill = hasEnded(shown) || shown.paused, personMoves = !isStill && isPersonsTurn(shown);
    if (clock?.since === null && personMoves && !isFollowing) inPlay.save({ clock: { ...clock, since: Date.now() } });
    stage.board.show(state, { playable: personMoves, lastPit: playedIn(shown).at(-1) });
    stage.showPlayers(state, namesAt(shown), recordOfSitting(shown));
    stage.showEvaluation(state);
    fill(list, moveList(gameSoFar(shown)));
    drawControls(true);
    if (isStill || personMoves) return evaluate();
    engineEvents.addEventListener("failed", () => stage.status.textContent = say.engineStopped, { signal: turn });
    if (isFollowing) await sleep(FOLLOWING_MILLISECONDS);
    if (!turn.aborted) engineMove(turn);
  }

  function turnBoard(): void {
    const [first, second] = inPlay.value.seats;
    stage.board.turnTo(first !== "person" && second === "person" ? 2 : 1);
  }

  function begin(): void {
    thinking = undefined;
    turnBoard();
    takeTurn();
    tick();
  }

  const barSwitch = checkbox(say.showBar, settings.value.barInPlay, (barInPlay) => {
    settings.save({ barInPlay });
    evaluate();
  });
  const study = button(say.openInStudy, () => openInStudy(recordOfSitting(shown), "moves", playedIn(shown)));
  const moves = h(
    "div",
    { class: "stack card" },
    list,
    row(mpgnButtons(() => recordOfSitting(shown)), study),
    barSwitch,
    earlier,
  );
  root.append(
    h("div", { class: "table" }, stage.element, controls, wayBack),
    h("aside", { class: "stack" }, form, moves),
  );
  onUndoKeys(signal, travel);
  inPlay.follow(signal, follow);
  const timer = setInterval(tick, 100);
  withdrawNotice("clock");
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    if (!inPlay.value.clock?.since || hasEnded(inPlay.value)) return;
    showClosable("clock", () => [words().clockRuns, h("a", { class: "button", href: "#play" }, words().goToGame)]);
  });
  begin();
};
