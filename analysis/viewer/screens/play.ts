// Play: against the engine, two people at one screen, or the engine against itself.
import { type Game, replay } from "../../../engine/notation/game.ts";
import { type EarlyEnd, recordOf } from "../../../engine/notation/results.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import { labelOf } from "../../../engine/rules/sowing.ts";
import {
  afterMove,
  allotTime,
  type Clock,
  newClock,
  stopped,
  TIME_CONTROLS,
  timeControlText,
  timesLeft,
  withTime,
} from "../../../engine/search/clock.ts";
import { parsePlayer } from "../../../engine/search/players.ts";
import { chooseMove, watchValues } from "../background/client.ts";
import { button, checkbox, fill, h, latestOnly, row, type Screen, select, sleep } from "../dom.ts";
import { onKeys } from "../input.ts";
import { Saved } from "../kept/saved.ts";
import { settings } from "../kept/settings.ts";
import { moveList } from "../parts/move_list.ts";
import { mpgnButtons } from "../parts/share.ts";
import { playSound } from "../parts/sounds.ts";
import { Stage } from "../parts/stage.ts";
import { words } from "../words/words.ts";
import { reviewInStudy } from "./study/study_state.ts";

type Seat = keyof ReturnType<typeof words>["seats"];

const START = GameState.start();
const HINTER = parsePlayer("expert:time=700");
/** The engine often knows its move at once, and a person needs a moment to see whose turn it is. */
const LEAST_THINKING_MILLISECONDS = 250;

const game = new Saved("play", {
  seats: ["person", "easy"] as Seat[],
  timeControl: "casual",
  moves: [] as number[],
  /** Moves that were taken back, the next to redo last. */
  undone: [] as number[],
  clock: null as Clock | null,
  end: null as EarlyEnd | null,
});

const stateNow = (): GameState => START.after(...game.value.moves);
const isOver = (): boolean => stateNow().gameOver || game.value.end !== null;
const personMoves = (): boolean => game.value.seats[stateNow().player - 1] === "person";

function names(): string[] {
  const say = words(), { seats } = game.value;
  return seats.map((seat, i) =>
    seats[0] === seats[1] || seat === "person"
      ? say.player(i + 1) + (seat === "person" ? "" : ` (${say.seats[seat]})`)
      : say.seats[seat]
  );
}

function record(): Game {
  const { moves, end, timeControl } = game.value;
  const control = TIME_CONTROLS[timeControl];
  return recordOf(START, moves, names(), end, control ? { TimeControl: timeControlText(control) } : {});
}

function newGameForm(onStart: () => void): HTMLElement {
  const say = words(), seats = [...game.value.seats];
  let { timeControl } = game.value;
  const start = (): void => {
    const control = TIME_CONTROLS[timeControl];
    const clock = control && newClock(control);
    game.save({ seats: [...seats], timeControl, moves: [], undone: [], clock, end: null });
    onStart();
  };
  const players = seats.map((seat, i) => select(say.player(i + 1), say.seats, seat, (choice) => seats[i] = choice));
  const clocks = select(say.clock, say.clocks as Record<string, string>, timeControl, (choice) => timeControl = choice);
  return h("div", { class: "stack card" }, row(players), row(clocks, button(say.newGame, start, { class: "primary" })));
}

export const play: Screen = (root, signal) => {
  const say = words();
  const stage = new Stage(signal, sow);
  const nextTurn = latestOnly(signal);
  const nextQuestion = latestOnly(signal);
  const controls = row(), list = h("div");
  let paused = false;

  /** Shows the clocks, and ends the game if the mover's has run out. */
  function tick(): void {
    const { clock } = game.value;
    const { player } = stateNow();
    const left = clock ? timesLeft(clock, player, Date.now()) : undefined;
    stage.showClocks(left);
    if (isOver() || !left || left[player - 1] > 0) return;
    game.save({ end: { loser: player, cause: "time" }, clock: stopped(clock!, player, Date.now()) });
    playSound("end");
    takeTurn();
  }

  function stopClock(): void {
    const { clock } = game.value;
    game.save({ clock: clock && stopped(clock, stateNow().player, Date.now()) });
  }

  async function sow(pit: number): Promise<void> {
    tick();
    if (isOver()) return;
    const before = stateNow();
    const { moves, clock } = game.value;
    const turn = nextTurn();
    nextQuestion();
    game.save({ moves: [...moves, pit], undone: [], clock: clock && afterMove(clock, before.player, Date.now()) });
    await stage.board.animate(before, [pit]);
    if (!turn.aborted) takeTurn();
  }

  /** Goes to the next position at which a person is to move, or by one move if nobody is playing. */
  function travel(from: "moves" | "undone", to: "moves" | "undone"): void {
    const { value } = game;
    if (value.end || value[from].length === 0) return;
    stopClock();
    paused = !value.seats.includes("person");
    do value[to].push(value[from].pop()!); while (value[from].length > 0 && !paused && !personMoves());
    game.save({});
    takeTurn();
  }

  async function hint(): Promise<void> {
    const state = stateNow();
    const best = await chooseMove(state, HINTER, nextQuestion());
    stage.board.show(state, { playable: true, cues: [best], lastPit: game.value.moves.at(-1) });
    stage.status.textContent = say.hintIs(labelOf(best));
    evaluate();
  }

  function evaluate(): void {
    const state = stateNow(), signal = nextQuestion();
    stage.barShown = settings.value.barInPlay;
    if (settings.value.barInPlay) watchValues(state, signal, (values) => stage.showEvaluation(state, values));
  }

  async function engineMove(state: GameState, turn: AbortSignal): Promise<void> {
    const { seats, clock } = game.value;
    const player = parsePlayer(seats[state.player - 1]);
    const allotted = clock ? allotTime(state, clock.left[state.player - 1], clock.increment) : Infinity;
    const isHurried = player.time && allotted < player.time;
    const thinking = chooseMove(state, isHurried ? withTime(player, allotted) : player, turn);
    // The bar is worked out behind the move, so it never costs the engine time.
    evaluate();
    const [pit] = await Promise.all([
      thinking,
      settings.value.speed === "instant" || document.hidden || sleep(LEAST_THINKING_MILLISECONDS),
    ]);
    if (!turn.aborted) sow(pit);
  }

  function takeTurn(): void {
    const state = stateNow();
    const { moves, undone, clock, end, seats } = game.value;
    const over = isOver();
    const turn = nextTurn();
    if (clock && !over && !paused) game.save({ clock: { ...clock, since: clock.since ?? Date.now() } });
    stage.board.show(state, { playable: !over && personMoves(), lastPit: moves.at(-1) });
    stage.showPlayers(state, names(), end);
    stage.showEvaluation(state);
    fill(list, moveList(replay({ start: START, moves })));
    fill(
      controls,
      over && button(say.reviewGame, () => reviewInStudy(record()), { class: "primary" }),
      !over && !seats.includes("person") &&
        button(paused ? say.resume : say.pause, () => (paused = !paused, stopClock(), takeTurn())),
      button(say.hint, hint, { disabled: over || !personMoves() }),
      button(say.undo, () => travel("moves", "undone"), { disabled: moves.length === 0 || end !== null }),
      button(say.redo, () => travel("undone", "moves"), { disabled: undone.length === 0 || end !== null }),
      button(say.flip, () => stage.board.flip()),
    );
    nextQuestion();
    if (over || paused || personMoves()) evaluate();
    else engineMove(state, turn);
  }

  function begin(): void {
    paused = false;
    stage.board.turnTo(game.value.seats[0] !== "person" && game.value.seats[1] === "person" ? 2 : 1);
    takeTurn();
    tick();
  }

  try {
    stateNow();
  } catch {
    game.save({ moves: [], undone: [] });
  }
  const barSwitch = checkbox(say.showBar, settings.value.barInPlay, (barInPlay) => {
    settings.save({ barInPlay });
    evaluate();
  });
  const moves = h("div", { class: "stack card" }, list, row(mpgnButtons(record)), barSwitch);
  root.append(h("div", {}, stage.element, controls), h("aside", { class: "stack" }, newGameForm(begin), moves));
  onKeys(signal, { "ctrl+z": () => travel("moves", "undone"), "ctrl+y": () => travel("undone", "moves") });
  const timer = setInterval(tick, 100);
  signal.addEventListener("abort", () => clearInterval(timer));
  begin();
};
