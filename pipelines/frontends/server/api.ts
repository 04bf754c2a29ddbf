// mangala-game's routes, and our additions to its rooms.
import { wholeNumber } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { eventsOf, GameState } from "../../../engine/rules/game_state.ts";
import { MAX_STONES } from "../../../engine/rules/sowing.ts";
import { type Body, integerField } from "./http.ts";
import { Rooms } from "./rooms.ts";
import type { Searches } from "./searches.ts";

/** A GET route's `body` is its query. */
export interface Route {
  method: "GET" | "POST";
  answer(body: Body, address: string): unknown;
}

const SECONDS = { least: 0.05, usual: 2.5, most: 5 };

function stateOf(body: Body): GameState {
  const state = GameState.fromJSON(body.state);
  const stones = state.pits.reduce((sum, count) => sum + count);
  if (stones !== MAX_STONES) throw new InputError(`the pits must add up to ${MAX_STONES}, not ${stones}`);
  return state;
}

function move(body: Body): object {
  const played = stateOf(body).play(integerField(body, "pit"));
  return { state: played.state, events: eventsOf(played) };
}

async function search(body: Body, searches: Searches): Promise<object> {
  const state = stateOf(body);
  const seconds = body.time_limit ?? SECONDS.usual;
  if (typeof seconds !== "number") throw new InputError(`"time_limit" must be a number of seconds`);
  if (state.gameOver) return { pit: null };
  const { best, value, depth, exact } = await searches.choose(
    state,
    1000 * Math.min(Math.max(seconds, SECONDS.least), SECONDS.most),
  );
  return { pit: best, score: value, depth, exact };
}

export function apiRoutes(searches: Searches): Map<string, Route> {
  const rooms = new Rooms();
  const post = (answer: Route["answer"]): Route => ({ method: "POST", answer });
  const inRoom = (action: "move" | "resign" | "rematch"): Route =>
    post((body, address) => rooms.find(body.room, address, Date.now())[action](body, Date.now()));
  const poll = ({ room, since, token }: Body, address: string): object =>
    rooms.find(room, address, Date.now()).poll(
      Math.max(wholeNumber(`"since"`, String(since || 0), -1e9, 1e9), 0),
      token,
      Date.now(),
    );
  return new Map([
    ["/api/new", { method: "GET", answer: () => ({ state: GameState.start() }) }],
    ["/api/move", post(move)],
    ["/api/ai", post((body) => search(body, searches))],
    ["/api/room/create", post((body, address) => rooms.create(body, address, Date.now()))],
    ["/api/room/join", post((body, address) => rooms.join(body, address, Date.now()))],
    ["/api/room/move", inRoom("move")],
    ["/api/room/resign", inRoom("resign")],
    ["/api/room/rematch", inRoom("rematch")],
    ["/api/room/poll", { method: "GET", answer: poll }],
  ]);
}
