// What a seat has to tell its room. An action is stored before it is sent, so that neither a lost connection nor a
// closed tab loses it. It names its round and move, so the server takes it neither twice nor late.
import { newId } from "../../kept/saved.ts";
import { type OwnSeat, ownSeats, type RoomAction } from "../../kept/seats.ts";
import { askServer, Refusal } from "./room_server.ts";

const MOST_SEATS = 30;

const otherSeats = (token: string): OwnSeat[] => ownSeats.value.seats.filter((own) => own.token !== token);

export const keepSeat = (own: OwnSeat): void =>
  ownSeats.save({ seats: [own, ...otherSeats(own.token)].slice(0, MOST_SEATS) });

export const forgetSeat = ({ token }: OwnSeat): void => ownSeats.save({ seats: otherSeats(token) });

export class Outbox {
  #sending = Promise.resolve();

  constructor(private readonly seat: OwnSeat) {}

  /** As they are stored now, since another tab may hold the same seat. */
  get actions(): RoomAction[] {
    return ownSeats.value.seats.find(({ token }) => token === this.seat.token)?.actions ?? [];
  }

  get unsent(): RoomAction[] {
    return this.actions.filter(({ answer }) => !answer);
  }

  #save(actions: RoomAction[]): void {
    if (JSON.stringify(actions) !== JSON.stringify(this.actions)) keepSeat({ ...this.seat, actions });
  }

  add(action: Omit<RoomAction, "id" | "time">): void {
    this.#save([...this.actions, { ...action, id: newId(), time: Date.now() }]);
  }

  remove(done: RoomAction[]): void {
    this.#save(this.actions.filter(({ id }) => !done.some((other) => other.id === id)));
  }

  async #sendInOrder(): Promise<void> {
    const { room, token } = this.seat;
    for (const { id, kind, round, seq, pit } of this.unsent) {
      const answer = await askServer(`room/${kind}`, { room, token, round, seq, pit }).then(
        () => "taken" as const,
        (error) => error instanceof Refusal ? "refused" as const : Promise.reject(error),
      );
      this.#save(this.actions.map((action) => action.id === id ? { answer, ...action } : action));
    }
  }

  /** Resolves when the server has answered all that is here, and throws if it cannot be reached. */
  send(): Promise<void> {
    return this.#sending = this.#sending.catch(() => {}).then(() => this.#sendInOrder());
  }
}
