// A server's rooms by their codes, with limits on how fast one address may make them or guess at them.
import { randomInt } from "node:crypto";
import { wholeNumber } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { message } from "../../../engine/messages/message.ts";
import type { TimeControl } from "../../../engine/search/clock.ts";
import { type Body, HttpError, integerField } from "./http.ts";
import { Room } from "./room.ts";

/** A room's code has no I or O, which read as digits. */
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

/** Lets each address do something `burst` times at once, and then once every `interval` milliseconds. */
class RateLimit {
  /** When each address will have its whole burst again. */
  readonly #restoredAt = new Map<string, number>();

  constructor(private readonly what: string, private readonly burst: number, private readonly interval: number) {}

  check(address: string, now: number): void {
    const wait = (this.#restoredAt.get(address) ?? now) - now - (this.burst - 1) * this.interval;
    const seconds = Math.ceil(wait / 1000);
    if (wait > 0) {
      throw new HttpError(429, message("tooManyRequests", this.what, seconds), { "Retry-After": `${seconds}` });
    }
  }

  spend(address: string, now: number): void {
    this.check(address, now);
    this.#restoredAt.set(address, Math.max(this.#restoredAt.get(address) ?? now, now) + this.interval);
  }

  forgetOld(now: number): void {
    for (const [address, restoredAt] of this.#restoredAt) if (restoredAt < now) this.#restoredAt.delete(address);
  }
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
    let code = randomCode();
    while (this.#rooms.has(code)) code = randomCode();
    const room = new Room(code, body.protected === true, timeControl, now);
    this.#rooms.set(code, room);
    return room.seat(0);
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
