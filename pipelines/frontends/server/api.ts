// mangala-game's routes, and our additions to its rooms. Errors have the words that its clients look for.
import { Hono } from "hono";
import { wholeNumber } from "../../../engine/checks.ts";
import { InputError, withPlace } from "../../../engine/errors.ts";
import { clamp } from "../../../engine/numbers.ts";
import { eventsOf, GameState, stonesInGame } from "../../../engine/rules/game_state.ts";
import { USUAL_STONES } from "../../../engine/rules/sowing.ts";
import { type Body, field, isObject, playPit, readBody } from "./http.ts";
import { Rooms } from "./rooms.ts";
import type { Searches } from "./searches.ts";

/** `Deno.serve` tells who is calling. */
export type App = Hono<{ Bindings: Deno.ServeHandlerInfo<Deno.NetAddr> }>;

const SECONDS = { least: 0.05, usual: 2.5, most: 5 };

function stateOf(body: Body): GameState {
  const json = field(body, "state");
  return withPlace("invalid state", () => {
    if (!isObject(json)) throw new InputError("it must be an object");
    const state = GameState.fromJSON({ pits: field(json, "pits"), current_player: field(json, "current_player") });
    const stones = stonesInGame(state);
    if (stones !== USUAL_STONES) throw new InputError(`the pits must add up to ${USUAL_STONES}, not ${stones}`);
    return state;
  });
}

function move(body: Body): object {
  const played = playPit(stateOf(body), body);
  return { state: played.state, events: eventsOf(played) };
}

async function search(body: Body, searches: Searches, signal: AbortSignal): Promise<object> {
  const state = stateOf(body);
  const seconds = body.time_limit ?? SECONDS.usual;
  if (typeof seconds !== "number") throw new InputError(`"time_limit" must be a number of seconds`);
  if (state.gameOver) return { pit: null };
  const { best, value, depth, exact } = await searches.choose(
    state,
    1000 * clamp(seconds, SECONDS.least, SECONDS.most),
    signal,
  );
  return { pit: best, score: value, depth, exact };
}

export function apiRoutes(searches: Searches, sharedHosts: string[]): App {
  const api: App = new Hono();
  const rooms = new Rooms();
  const post = (path: string, answer: (body: Body, address: string, now: number) => object, otherwise?: Body): App =>
    api.post(path, async (c) => c.json(answer(await readBody(c, otherwise), c.env.remoteAddr.hostname, Date.now())));

  api.get("/new", (c) => c.json({ state: GameState.start() }));
  api.get("/hosts", (c) => {
    const caller = c.env.remoteAddr.hostname.replace(/^::ffff:/, "");
    const isThisMachine = /^(127\.|::1$)/.test(caller) || sharedHosts.includes(caller);
    return c.json({ hosts: isThisMachine ? sharedHosts : [] });
  });
  post("/move", move);
  api.post("/ai", async (c) => c.json(await search(await readBody(c), searches, c.req.raw.signal)));
  post("/room/create", (body, address, now) => rooms.create(body, address, now), {});
  post("/room/join", (body, address, now) => rooms.join(body, address, now));
  for (const action of ["move", "resign", "rematch", "leave"] as const) {
    post(`/room/${action}`, (body, address, now) => rooms.find(body.room, address, now)[action](body, now));
  }
  return api.get("/room/poll", (c) => {
    const { room: code, since, token } = c.req.query();
    const first = Math.max(wholeNumber(`the integer "since"`, since || 0, -1e9, 1e9), 0);
    const room = rooms.find(code, c.env.remoteAddr.hostname, Date.now());
    return c.json(room.poll(first, token, Date.now()));
  });
}
