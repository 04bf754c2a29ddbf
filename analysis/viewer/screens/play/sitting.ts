// The game in play, with who plays it and their clocks. Each change gives a new one.
import { today } from "../../../../engine/notation/dates.ts";
import type { Game } from "../../../../engine/notation/game.ts";
import { type EarlyEnd, recordOf } from "../../../../engine/notation/results.ts";
import type { GameState } from "../../../../engine/rules/game_state.ts";
import type { Side } from "../../../../engine/rules/sowing.ts";
import {
  afterMove,
  type Clock,
  newClock,
  stopped,
  TIME_CONTROLS,
  timeControlText,
} from "../../../../engine/search/clock.ts";
import { CheckedGame, type Path, type StoredGame } from "../../kept/checked_game.ts";
import { newId, Saved } from "../../kept/saved.ts";
import { words } from "../../words/words.ts";

type Chair = keyof ReturnType<typeof words>["seats"];

export interface Sitting {
  id: string;
  seats: Chair[];
  timeControl: string;
  /** The day of its first move, or empty if that is not known. */
  date: string;
  /** Its moves past `ply` were taken back. If another is played in their place, they become a variation. */
  game: CheckedGame;
  ply: number;
  /** An engine's is never stored as running, since it does not think while nobody is on this screen. */
  clock: Clock | null;
  /** By ply, the clocks as they stood when that position was last left. */
  timesAt: Record<number, number[]>;
  end: EarlyEnd | null;
  paused: boolean;
}

export type StoredSitting = Omit<Sitting, "game"> & { game: StoredGame };

export function newSitting(seats: Chair[], timeControl: string): Sitting {
  const control = TIME_CONTROLS[timeControl];
  const clock = control && newClock(control);
  return {
    id: newId(),
    seats,
    timeControl,
    date: "",
    game: CheckedGame.bare(),
    ply: 0,
    clock,
    timesAt: {},
    end: null,
    paused: false,
  };
}

export function restoredSitting(stored: StoredSitting): Sitting {
  if (![0, 1].every((seat) => stored.seats[seat] in words().seats)) throw new Error("an unknown player");
  return { ...stored, game: CheckedGame.fromJSON(stored.game) };
}

/** Version 1 had the moves in two lists, the next to redo last. */
function fromVersion1({ moves = [], undone = [], ...rest }: { moves?: number[]; undone?: number[] }): object {
  return { ...rest, game: CheckedGame.bare([...moves, ...undone.toReversed()]).toJSON(), ply: moves.length };
}

export const inPlay = new Saved("play", { ...newSitting(["person", "easy"], "casual"), id: "first" }, {
  migrations: [fromVersion1],
  revive: restoredSitting,
});

export const playedIn = ({ game, ply }: Sitting): Path => game.moves.slice(0, ply);

export const positionIn = (sitting: Sitting): GameState => sitting.game.stateAt(playedIn(sitting));

export const hasEnded = (sitting: Sitting): boolean => positionIn(sitting).gameOver || sitting.end !== null;

export function isPersonsTurn(sitting: Sitting): boolean {
  const { gameOver, player } = positionIn(sitting);
  return !gameOver && sitting.seats[player - 1] === "person";
}

export function withClockStopped(sitting: Sitting, now: number): Sitting {
  const { clock } = sitting;
  return { ...sitting, clock: clock && stopped(clock, positionIn(sitting).player, now) };
}

function leaving(sitting: Sitting, now: number): Sitting {
  const still = withClockStopped(sitting, now);
  return still.clock ? { ...still, timesAt: { ...still.timesAt, [still.ply]: still.clock.left } } : still;
}

export function withMovePlayed(sitting: Sitting, pit: number, now: number): Sitting {
  const left = leaving(sitting, now), { game, ply, clock } = left;
  const { player } = positionIn(sitting);
  return {
    ...left,
    date: game.moves.length === 0 ? today() : left.date,
    game: game.promoted([...playedIn(left), pit]),
    ply: ply + 1,
    clock: clock && afterMove(clock, player, now),
  };
}

/** Where Undo or Redo leads, if anywhere. Undo never stops at an engine's turn, where it would at once move again. */
export function plyAfter(sitting: Sitting, direction: "undo" | "redo"): number | undefined {
  const { game: { moves }, ply, seats, end } = sitting;
  const stops = [...moves.keys(), moves.length].filter((other) =>
    other === moves.length || !seats.includes("person") || isPersonsTurn({ ...sitting, ply: other })
  );
  if (end) return undefined;
  return direction === "undo" ? stops.findLast((other) => other < ply) : stops.find((other) => other > ply);
}

/** The clocks go back too, so taking a move back gains no increment. */
export function atPly(sitting: Sitting, ply: number, now: number): Sitting {
  const left = leaving(sitting, now), { clock, timesAt, seats } = left;
  return {
    ...left,
    ply,
    clock: clock && { ...clock, left: timesAt[ply] ?? clock.left },
    paused: !seats.includes("person"),
  };
}

/** The side that the board is turned to. */
export const ownSide = ({ seats: [first, second] }: Sitting): Side => first !== "person" && second === "person" ? 2 : 1;

export function namesAt({ seats }: Sitting): string[] {
  const say = words();
  return seats.map((seat, i) =>
    seats[0] === seats[1] || seat === "person"
      ? say.player(i + 1) + (seat === "person" ? "" : ` (${say.seats[seat]})`)
      : say.seats[seat]
  );
}

/** The game as far as it is on the board. */
export function gameSoFar({ game, ply }: Sitting): CheckedGame {
  return ply < game.moves.length ? game.without(game.moves.slice(0, ply + 1)) : game;
}

export function recordOfSitting(sitting: Sitting): Game {
  const game = gameSoFar(sitting).toGame(), { date, end } = sitting, control = TIME_CONTROLS[sitting.timeControl];
  const occasion = { names: namesAt(sitting), date, end, timeControl: control ? timeControlText(control) : undefined };
  return { ...recordOf(game, occasion), variations: game.variations };
}
