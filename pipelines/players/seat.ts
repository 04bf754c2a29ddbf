// One player at one game, whoever they are, with their clock.
import type { Engine } from "../../engine/engine.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { finish } from "../../engine/search/budget.ts";
import { allotTime, type TimeControl, withTime } from "../../engine/search/clock.ts";
import type { Player } from "../../engine/search/players.ts";
import {
  type DialogueLog,
  EngineFault,
  type Entrant,
  type Guest,
  type GuestMove,
  type MoveRequest,
  ownClockOf,
} from "./entrants.ts";

/** As an `Analysis`, but a guest need not give a value or a depth, and its values are never exact. */
export interface Choice {
  best: number;
  value: number | null;
  exact: boolean;
  depth: number | null;
  nodes: number;
  seconds: number;
  pv: number[];
}

export interface Turn extends Pick<MoveRequest, "line" | "state" | "seed"> {
  opponent?: Seat;
  /** Whether our own players give their whole line. */
  withLine?: boolean;
  /** Whether our own players move at once where they have no choice. */
  skipsForced?: boolean;
  /** Cuts short the search of one of our own players, who then gives the best move so far. */
  stop?: () => boolean;
}

export interface SeatParts {
  engine: Engine;
  guest?: Guest;
  /** The clock for an entrant that has none of its own. */
  clock?: TimeControl;
  /** Once it is true, a search is cut short, and the seat throws instead of playing on. */
  stop?: () => boolean;
}

export const LOST_ON_TIME = "lost on time";

/** As much of a guest's line as is legal and begins with its move. */
function legalPart(state: GameState, { pit, pv = [] }: GuestMove): number[] {
  const line = [];
  for (const next of pv[0] === pit ? pv : [pit]) {
    if (!state.legal.includes(next)) break;
    line.push(next);
    state = state.after(next);
  }
  return line;
}

export class Seat {
  readonly #clock?: { left: number; increment: number };

  constructor(readonly entrant: Entrant, private readonly parts: SeatParts) {
    const control = ownClockOf(entrant) ?? parts.clock;
    this.#clock = control && { left: control.base, increment: control.increment };
  }

  /** This and `choose` throw an `EngineFault` if the player forfeits. */
  async begin(log?: DialogueLog): Promise<void> {
    this.#refuseIfStopped();
    const redactingLog: DialogueLog | undefined = log && ((direction, line) => log(direction, this.#redact(line)));
    await this.parts.guest?.newGame(redactingLog).catch((error) => this.#forfeit(error));
  }

  async choose(turn: Turn): Promise<Choice> {
    this.#refuseIfStopped();
    const clock = this.#clock;
    const began = performance.now();
    const spent = (): number => performance.now() - began;
    const outOfTime = (): boolean => clock !== undefined && spent() > clock.left;
    const choice = this.parts.guest
      ? await this.#askGuest(turn).catch((error) => this.#forfeit(outOfTime() ? new EngineFault(LOST_ON_TIME) : error))
      : this.#search(turn);
    if (outOfTime()) await this.#forfeit(new EngineFault(LOST_ON_TIME));
    if (clock) clock.left += clock.increment - spent();
    return { ...choice, seconds: spent() / 1000 };
  }

  #refuseIfStopped(): void {
    if (this.parts.stop?.()) throw new Error("the game was stopped");
  }

  async #forfeit(fault: unknown): Promise<never> {
    await this.parts.guest?.dismiss();
    throw fault instanceof EngineFault ? new EngineFault(this.#redact(fault.message)) : fault;
  }

  /** A dialogue and the cause of a forfeit are stored with the game. */
  #redact(text: string): string {
    return this.parts.guest?.redact?.(text) ?? text;
  }

  #search({ state, seed, withLine, skipsForced, stop = this.parts.stop }: Turn): Omit<Choice, "seconds"> {
    const { engine } = this.parts;
    const clock = this.#clock;
    const own = this.entrant as Player;
    const { legal } = state;
    if (skipsForced && legal.length === 1) {
      return { best: legal[0], value: null, exact: false, depth: null, nodes: 0, pv: legal };
    }
    const player = clock ? withTime(own, allotTime(state, clock.left, clock.increment)) : own;
    const { best, value, exact, depth, nodes, pv } = finish(engine.chooseMove(state, player, { seed, stop, withLine }));
    return { best: best!, value, exact, depth, nodes, pv };
  }

  /** Engines expect two clocks, so an opponent who has none is shown with the mover's. */
  #clocks({ state, opponent }: Turn): MoveRequest["clocks"] {
    const own = this.#clock;
    if (!own) return undefined;
    const theirs = (opponent && opponent.#clock) ?? own;
    const [p1, p2] = state.player === 1 ? [own, theirs] : [theirs, own];
    return { wtime: Math.floor(p1.left), btime: Math.floor(p2.left), winc: p1.increment, binc: p2.increment };
  }

  async #askGuest(turn: Turn): Promise<Omit<Choice, "seconds">> {
    const { line, state, seed } = turn;
    const { depth, nodes, time } = this.entrant;
    const clocks = this.#clocks(turn);
    const limits = { depth, nodes, time: clocks ? undefined : time };
    const move = await this.parts.guest!.move({ line, state, seed, limits, clocks });
    const pv = turn.withLine ? legalPart(state, move) : [move.pit];
    return {
      best: move.pit,
      value: move.value ?? null,
      exact: false,
      depth: move.depth ?? null,
      nodes: move.nodes ?? 0,
      pv,
    };
  }
}
