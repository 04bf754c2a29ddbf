// A game through a room on the server, which checks the moves and keeps the clocks.
import { stopped, type TimeControl, timesLeft } from "../../../../engine/search/clock.ts";
import type { Child } from "../../dom.ts";
import { type OwnSeat, ownSeats, type RemoteGame, type RoomAction, seat } from "../../kept/seats.ts";
import { showClosable } from "../../parts/notices.ts";
import { words } from "../../words/words.ts";
import { invitation } from "./invitation.ts";
import { type Holdup, isForGood, type Link } from "./link.ts";
import { isSettled, resigned } from "./remote_game.ts";
import { dequeue, exchange, forgetSeat, keepSeat, leaveRoom, queue, type RoomNews, unsentBy } from "./room_client.ts";
import { askServer, Refusal } from "./room_server.ts";

const POLL_MILLISECONDS = 400;
/** An action that takes longer is said to be unsent. */
const SLOW_MILLISECONDS = 1000;

/** The latest first, without those that were left. */
export const openSeats = (): OwnSeat[] => ownSeats.value.seats.filter(({ leftAt }) => !leftAt);

export function takeSeat({ room, token, unsent }: OwnSeat): void {
  seat.save({ room, token, last: null });
  keepSeat({ room, token, unsent });
}

export const createRoom = (clock: TimeControl | null) => askServer("room/create", { protected: true, clock });

export const joinRoom = (room: string) => askServer("room/join", { room });

/** The game as it will be if the server takes an action. */
function afterAction(remote: RemoteGame, { kind, round, seq, pit }: RoomAction): RemoteGame {
  const { game, side, rematch } = remote;
  if (round !== remote.round) return remote;
  if (kind === "resign") return resigned(remote);
  if (kind === "rematch") return { ...remote, rematch: [...new Set([...rematch, side])] };
  const isNext = kind === "move" && seq === game.moves.length && !isSettled(remote);
  return isNext ? { ...remote, game: game.with([...game.moves, pit!]) } : remote;
}

function wasPlayed({ round, seq, pit }: RoomAction, remote: RemoteGame | null): boolean {
  return round !== remote?.round || remote?.game.moves[seq!] === pit;
}

export class RoomLink implements Link {
  readonly #seat: OwnSeat = { room: seat.value.room, token: seat.value.token };
  /** As the server last told it. */
  #confirmed = seat.value.last;
  #trouble: Holdup | undefined = "connecting";
  #timer?: ReturnType<typeof setTimeout>;
  /** Only the answer to the latest exchange counts. */
  #exchanges = 0;

  constructor(private readonly onNews: () => void) {
    this.#exchange();
  }

  /** With our own actions, which do not wait for the server. */
  get remote(): RemoteGame | null {
    return this.#confirmed && unsentBy(this.#seat).reduce(afterAction, this.#confirmed);
  }

  get holdup(): Holdup | undefined {
    if (this.#trouble === "reconnecting" && unsentBy(this.#seat).length > 0) return "unsent";
    return this.#trouble ?? (this.#confirmed?.isWaiting ? "waitingForFriend" : undefined);
  }

  get canAct(): boolean {
    return this.#confirmed !== null && !this.#confirmed.isWaiting && !isForGood(this.#trouble);
  }

  /** Our clock runs until the server has our move. */
  timesLeft(now: number): number[] | undefined {
    const { clock, game } = this.#confirmed ?? {};
    return clock ? timesLeft(clock, game!.stateAt().player, now) : undefined;
  }

  async #exchange(): Promise<void> {
    const mine = ++this.#exchanges;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => unsentBy(this.#seat).length > 0 && this.#report("reconnecting"), SLOW_MILLISECONDS);
    const news = await exchange(this.#seat).catch((error: Error) => error);
    if (mine !== this.#exchanges) return;
    clearTimeout(this.#timer);
    if (news instanceof Refusal) this.#lose();
    else if (news instanceof Error) this.#report("reconnecting");
    else this.#hear(news);
    if (!isForGood(this.#trouble)) this.#timer = setTimeout(() => this.#exchange(), POLL_MILLISECONDS);
  }

  #report(trouble?: Holdup): void {
    this.#trouble = trouble;
    if (isForGood(trouble)) forgetSeat(this.#seat);
    this.onNews();
  }

  #tellOfLostMoves(actions: RoomAction[]): void {
    const isLost = actions.some((action) => action.kind === "move" && !wasPlayed(action, this.#confirmed));
    if (isLost) showClosable("problem", () => words().moveLost);
  }

  #hear({ remote, left, answered }: RoomNews): void {
    this.#confirmed = remote;
    seat.save({ last: remote });
    this.#tellOfLostMoves(left.length > 0 ? unsentBy(this.#seat) : answered);
    // Another tab with this seat may have left.
    if (left.includes(remote.side)) return this.#report("roomGone");
    dequeue(this.#seat, answered);
    this.#report(left.length > 0 ? "friendLeft" : undefined);
  }

  #lose(): void {
    const last = this.#confirmed;
    if (last?.clock) {
      this.#confirmed = { ...last, clock: stopped(last.clock, last.game.stateAt().player, last.clock.since ?? 0) };
    }
    this.#tellOfLostMoves(unsentBy(this.#seat));
    this.#report("roomGone");
  }

  #act(kind: RoomAction["kind"], more = {}): void {
    queue(this.#seat, { kind, round: this.#confirmed!.round, ...more });
    this.onNews();
    this.#exchange();
  }

  details(): Child {
    return !isForGood(this.#trouble) && invitation(this.#seat.room);
  }

  move(pit: number): void {
    this.#act("move", { pit, seq: this.remote!.game.moves.length });
  }

  resign(): void {
    this.#act("resign");
  }

  rematch(): void {
    this.#act("rematch");
  }

  leave(): void {
    this.#exchanges++;
    clearTimeout(this.#timer);
    seat.save({ room: "", token: "", last: null });
    if (!isForGood(this.#trouble)) leaveRoom(this.#seat);
  }
}
