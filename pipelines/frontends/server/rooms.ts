import { randomInt } from "node:crypto";
import { wholeNumber } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { message } from "../../../engine/messages/message.ts";
import type { TimeControl } from "../../../engine/search/clock.ts";
import { type Body, HttpError, integerField } from "./http.ts";
import { RateLimit } from "./rate_limit.ts";
import { Room } from "./room.ts";

/** No I or O, which read as digits. */
const LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ";
const MOST_ROOMS = 5000;
export const IDLE_MILLISECONDS = 60 * 60_000;

const randomCode = (): string => Array.from({ length: 4 }, () => LETTERS[randomInt(LETTERS.length)]).join("");

function timeControlOf({ clock }: Body): TimeControl | null {
  if (clock === undefined || clock === null) return null;
  const part = (name: string, least: number): number =>
    wholeNumber(`the clock's ${name}`, integerField(clock as Body, name), least, IDLE_MILLISECONDS);
  return { base: part("base", 1), increment: part("increment", 0) };
}

/** Every room of a server. `address` is the caller's, and `now` is in milliseconds. */
export class Rooms {
  readonly #rooms = new Map<string, Room>();
  // A whole school may share one address.
  readonly #creations = new RateLimit("new rooms", 300, 4000);
  readonly #misses = new RateLimit("wrong room codes", 200, 2000);

  create(body: Body, address: string, now: number): object {
    if (typeof (body.protected ?? false) !== "boolean") throw new InputError(`"protected" must be true or false`);
    const timeControl = timeControlOf(body);
    this.#creations.spend(address, now);
    for (const limit of [this.#creations, this.#misses]) limit.forgetOld(now);
    for (const [code, room] of this.#rooms) if (now - room.lastUsed > IDLE_MILLISECONDS) this.#rooms.delete(code);
    if (this.#rooms.size >= MOST_ROOMS) {
      throw new HttpError(503, message("serverFull"), { "Retry-After": "60" });
    }
    let code;
    while (!code || this.#rooms.has(code)) code = randomCode();
    this.#rooms.set(code, new Room(code, body.protected === true, timeControl, now));
    return this.#rooms.get(code)!.seat(0);
  }

  find(code: unknown, address: string, now: number): Room {
    if (typeof code !== "string" || !code.trim()) throw new InputError(message("noRoomCode"));
    const room = this.#rooms.get(code.trim().toUpperCase());
    if (!room || now - room.lastUsed > IDLE_MILLISECONDS) {
      this.#misses.spend(address, now);
      throw new InputError(message("noRoom"));
    }
    room.lastUsed = now;
    return room;
  }

  /** Someone who has been guessing cannot join even with a right guess. */
  join(body: Body, address: string, now: number): object {
    this.#misses.check(address, now);
    return this.find(body.room, address, now).join(now);
  }
}
