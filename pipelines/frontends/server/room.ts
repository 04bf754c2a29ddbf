// One room's game. Players count from 0 here, as they do in mangala-game's API.
import { InputError } from "../../../engine/errors.ts";
import { message } from "../../../engine/messages/message.ts";
import type { EarlyEnd } from "../../../engine/notation/results.ts";
import { eventsOf, GameState, type Move } from "../../../engine/rules/game_state.ts";
import type { Side } from "../../../engine/rules/sowing.ts";
import { afterMove, type Clock, newClock, stopped, type TimeControl, timesLeft } from "../../../engine/search/clock.ts";
import { type Body, HttpError, integerField, playPit } from "./http.ts";

export class Room {
  /** By seat. Without them, anyone may act for either side. */
  readonly #tokens?: string[];
  #guestJoined = false;
  #round = 0;
  #moves: Move[] = [];
  #end: EarlyEnd | null = null;
  #clock: Clock | null = null;
  #rematch = new Set<number>();
  readonly #left = new Set<number>();

  constructor(
    readonly code: string,
    isProtected: boolean,
    private readonly timeControl: TimeControl | null,
    public lastUsed: number,
  ) {
    this.#tokens = isProtected ? [crypto.randomUUID(), crypto.randomUUID()] : undefined;
    this.#clock = timeControl && newClock(timeControl);
  }

  get #state(): GameState {
    return this.#moves.at(-1)?.state ?? GameState.start();
  }

  get #over(): boolean {
    return this.#state.gameOver || this.#end !== null;
  }

  seat(player: 0 | 1): object {
    return { room: this.code, player, state: this.#state, token: this.#tokens?.[player] };
  }

  join(now: number): object {
    if (this.#guestJoined) throw new InputError(message("roomFull"));
    if (this.#left.size > 0) throw new InputError(message("leftRoom", true));
    this.#guestJoined = true;
    this.#runClock(now);
    return this.seat(1);
  }

  #runClock(now: number): void {
    if (this.#clock && this.#guestJoined && !this.#over) this.#clock.since = now;
  }

  #finish(end: EarlyEnd, now: number): void {
    this.#clock &&= stopped(this.#clock, this.#state.player, now);
    this.#end = end;
  }

  /** Nobody needs to be told of a flag until they ask, so there are no timers. */
  #checkClock(now: number): void {
    const { player } = this.#state;
    if (this.#clock && !this.#over && timesLeft(this.#clock, player, now)[player - 1] === 0) {
      this.#finish({ loser: player, cause: "time" }, now);
    }
  }

  /** A token names its seat by itself, which a client that missed a rematch could not. */
  #actor(body: Body, now: number): number {
    const seat = this.#tokens?.indexOf(body.token as string) ?? -1;
    const player = body.player === undefined && seat >= 0 ? seat : integerField(body, "player");
    if (player !== 0 && player !== 1) throw new InputError(`"player" must be 0 or 1`);
    if (this.#tokens && body.token !== this.#tokens[player]) throw new HttpError(403, "that seat needs its token");
    this.#checkClock(now);
    return player;
  }

  /** A request that was sent twice, or arrives late, must not act on a later position or game. */
  #checkTimely({ round, seq }: Body): void {
    if ((round ?? this.#round) !== this.#round || (seq ?? this.#moves.length) !== this.#moves.length) {
      throw new InputError("the game has moved on");
    }
  }

  move(body: Body, now: number): object {
    const player = this.#actor(body, now), state = this.#state;
    this.#checkTimely(body);
    if (this.#over) throw new InputError("the game is over");
    if (player + 1 !== state.player) throw new InputError("it is not your turn");
    const move = playPit(state, body);
    const seq = this.#moves.push(move) - 1;
    this.#clock &&= afterMove(this.#clock, state.player, now);
    this.#runClock(now);
    return { seq, state: move.state, events: eventsOf(move) };
  }

  resign(body: Body, now: number): object {
    const player = this.#actor(body, now);
    this.#checkTimely(body);
    if (this.#over) throw new InputError("the game is over");
    this.#finish({ loser: player + 1 as Side, cause: "resignation" }, now);
    return this.poll(this.#moves.length, body.token, now);
  }

  /** Whoever leaves a game in progress resigns it. */
  leave(body: Body, now: number): object {
    const player = this.#actor(body, now);
    if (this.#guestJoined && !this.#over) this.#finish({ loser: player + 1 as Side, cause: "resignation" }, now);
    this.#left.add(player);
    this.#rematch.clear();
    return this.poll(this.#moves.length, body.token, now);
  }

  /** A new game begins when both have asked. Where seats have tokens, the players change sides. */
  rematch(body: Body, now: number): object {
    const player = this.#actor(body, now);
    this.#checkTimely(body);
    if (!this.#over) throw new InputError("the game is not over");
    if (this.#left.size > 0) throw new InputError(message("leftRoom", false));
    if (this.#rematch.add(player).size === 2) {
      [this.#moves, this.#end, this.#rematch] = [[], null, new Set()];
      this.#round++;
      this.#tokens?.reverse();
      this.#clock = this.timeControl && newClock(this.timeControl);
      this.#runClock(now);
    }
    return this.poll(this.#moves.length, body.token, now);
  }

  poll(since: number, token: unknown, now: number): object {
    this.#checkClock(now);
    const clock = this.#clock;
    const end = this.#end;
    const player = this.#tokens?.indexOf(token as string) ?? -1;
    if (token && this.#tokens && player < 0) throw new InputError("that token is not of this room");
    return {
      room: this.code,
      guest_joined: this.#guestJoined,
      state: this.#state,
      moves: this.#moves.slice(since).map((move, i) => ({
        seq: since + i,
        player: move.player - 1,
        pit: move.pit,
        events: eventsOf(move),
        state: move.state,
      })),
      player: player < 0 ? undefined : player,
      round: this.#round,
      end: end && { loser: end.loser - 1, cause: end.cause },
      clock: clock &&
        { left: timesLeft(clock, this.#state.player, now), ...this.timeControl, running: clock.since !== null },
      rematch: [...this.#rematch],
      left: [...this.#left],
    };
  }
}
