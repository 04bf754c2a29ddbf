// Keeps one seat in step with its room: it sends the seat's actions, and polls for what came of them.
import type { Side } from "../../../../engine/rules/sowing.ts";
import { DAY_MILLISECONDS, stopped, timeControlText } from "../../../../engine/search/clock.ts";
import { CheckedGame } from "../../kept/checked_game.ts";
import type { OwnSeat, RemoteGame, RoomAction } from "../../kept/seats.ts";
import { showClosable, withdrawNotice } from "../../parts/notices.ts";
import { words } from "../../words/words.ts";
import { type Holdup, isForGood, isSettled, keepRemote, resigned } from "./link.ts";
import { forgetSeat, Outbox } from "./outbox.ts";
import { askServer, Refusal } from "./room_server.ts";

const POLL_MILLISECONDS = 400;
/** An action that takes longer is said to be unsent. */
const SLOW_MILLISECONDS = 1500;

// deno-lint-ignore no-explicit-any -- the server's reply
function remoteOf({ token }: OwnSeat, { round, player, moves, end, clock, rematch, guest_joined }: any): RemoteGame {
  return {
    id: `${token.slice(0, 8)} ${round}`,
    round,
    side: player + 1 as Side,
    game: CheckedGame.bare(moves.map(({ pit }: { pit: number }) => pit)),
    end: end && { loser: end.loser + 1, cause: end.cause },
    clock: clock && { left: clock.left, increment: clock.increment, since: clock.running ? Date.now() : null },
    timeControl: clock ? timeControlText(clock) : undefined,
    rematch: rematch.map((player: number) => player + 1),
    isWaiting: !guest_joined,
  };
}

/** The game as it will be if the server takes an action. */
function afterAction(remote: RemoteGame, { kind, round, seq, pit }: RoomAction): RemoteGame {
  const { game, side, rematch } = remote, { player, legal } = game.stateAt();
  if (round !== remote.round) return remote;
  if (kind === "resign") return resigned(remote);
  if (kind === "rematch") return { ...remote, rematch: [...new Set([...rematch, side])] };
  const isNext = seq === game.moves.length && !isSettled(remote) && player === side && legal.includes(pit!);
  return isNext ? { ...remote, game: game.with([...game.moves, pit!]) } : remote;
}

/** An action whose answer was lost is sent again and refused, and yet is in the game. */
function isMissingFrom(remote: RemoteGame | null, { kind, seq, pit, answer }: RoomAction): boolean {
  if (answer === "taken") return false;
  if (kind === "move") return remote?.game.moves[seq!] !== pit;
  return kind === "resign" && remote?.end?.loser !== remote?.side;
}

export class RoomClient {
  readonly outbox: Outbox;
  trouble: Holdup | undefined = "connecting";
  onNews = (): void => {};
  #pollTimer?: ReturnType<typeof setTimeout>;
  /** Only the answer to the latest exchange counts. */
  #exchanges = 0;
  #isStopped = false;

  /** `confirmed` is the game as the server last told it. Only such a game is kept as a record. */
  constructor(readonly seat: OwnSeat, public confirmed: RemoteGame | null) {
    this.outbox = new Outbox(seat);
    this.#exchange();
  }

  /** With our own actions, which do not wait for the server. */
  get remote(): RemoteGame | null {
    return this.confirmed && this.outbox.actions.reduce(afterAction, this.confirmed);
  }

  act(action: Parameters<Outbox["add"]>[0]): void {
    this.outbox.add(action);
    this.onNews();
    this.#exchange();
  }

  /** For a seat that is on no screen. It stops once its outbox is empty, and says so while it cannot send. */
  finishInBackground(): void {
    const notice = `room ${this.seat.room}`;
    let isTold = false;
    this.onNews = () => {
      const { actions } = this.outbox;
      if (actions.some(({ time }) => Date.now() - time > DAY_MILLISECONDS)) forgetSeat(this.seat);
      this.#isStopped = this.outbox.actions.length === 0;
      if (this.#isStopped) withdrawNotice(notice);
      else if (this.trouble === "reconnecting" && !isTold) {
        isTold = true;
        showClosable(notice, () => words().roomNotTold(this.seat.room));
      }
    };
  }

  async #poll(): Promise<{ remote: RemoteGame; left: Side[]; answered: RoomAction[] }> {
    const { room, token } = this.seat;
    const slowTimer = setTimeout(() => this.#setTrouble("reconnecting"), SLOW_MILLISECONDS);
    await this.outbox.send().finally(() => clearTimeout(slowTimer));
    const answered = this.outbox.actions.filter(({ answer }) => answer);
    const reply = await askServer(`room/poll?room=${room}&token=${token}`);
    return { remote: remoteOf(this.seat, reply), left: reply.left.map((player: number) => player + 1), answered };
  }

  async #exchange(): Promise<void> {
    const mine = ++this.#exchanges;
    clearTimeout(this.#pollTimer);
    const news = await this.#poll().catch((error: Error) => error);
    if (mine !== this.#exchanges) return;
    if (news instanceof Refusal) this.#end("roomGone");
    else if (news instanceof Error) this.#setTrouble("reconnecting");
    else {
      keepRemote(this.confirmed = news.remote);
      if (news.left.length > 0) this.#end(news.left.includes(news.remote.side) ? "roomGone" : "friendLeft");
      else {
        this.#settle(news.answered);
        this.#setTrouble(undefined);
      }
    }
    if (this.#isStopped || isForGood(this.trouble)) return;
    this.#pollTimer = setTimeout(() => this.#exchange(), POLL_MILLISECONDS);
  }

  #setTrouble(trouble?: Holdup): void {
    this.trouble = trouble;
    this.onNews();
  }

  /** Takes actions out of the outbox, and tells of any that did not count. */
  #settle(actions: RoomAction[]): void {
    const isLost = actions.some((action) => isMissingFrom(this.confirmed, action));
    if (isLost) showClosable("problem", () => words().actionLost);
    this.outbox.remove(actions);
  }

  /** Nothing more will be heard, so the game stops at what the server is known to have taken. */
  #end(cause: Holdup): void {
    const { actions } = this.outbox, taken = actions.filter(({ answer }) => answer === "taken");
    if (this.confirmed) {
      const { clock, game } = this.confirmed;
      const still = clock && stopped(clock, game.stateAt().player, clock.since ?? 0);
      this.confirmed = { ...taken.reduce(afterAction, this.confirmed), clock: still };
      if (taken.length > 0) keepRemote(this.confirmed);
    }
    this.#settle(actions);
    forgetSeat(this.seat);
    this.#setTrouble(cause);
  }
}
