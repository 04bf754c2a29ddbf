// Many rooms playing whole games at once, against a server of our own on loopback.
import { total } from "../../../engine/numbers.ts";
import { Random } from "../../../engine/random.ts";
import type { StateJson } from "../../../engine/rules/game_state.ts";
import { startServer } from "../../frontends/server/server.ts";
import { Failure } from "../../system/errors.ts";

/** Returns the number of moves, once every room's record has been found to hold exactly those that were sent. */
export async function playInRooms(rooms: number): Promise<number> {
  await using server = startServer(new Map(), { host: "127.0.0.1", port: 0, hostNames: [], threads: 1, table: 0 });
  async function call(route: string, body?: object) {
    const request = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${server.port}/api/room/${route}`, request);
    if (!response.ok) throw new Failure(`${route} answered ${response.status}: ${await response.text()}`);
    return await response.json();
  }

  async function play(seed: number): Promise<number> {
    const random = new Random(seed);
    const host = await call("create", { protected: true });
    const { room } = host;
    const tokens = [host.token, (await call("join", { room })).token];
    const sent: number[] = [];
    const heard: number[] = [];
    for (let state: StateJson = host.state; !state.game_over;) {
      sent.push(random.pick(state.legal));
      await call("move", { room, player: state.current_player, token: tokens[state.current_player], pit: sent.at(-1) });
      const news = await call(`poll?room=${room}&since=${heard.length}`);
      heard.push(...news.moves.map(({ pit }: { pit: number }) => pit));
      state = news.state;
    }
    if (sent.join() !== heard.join()) throw new Failure(`room ${room} was sent ${sent}, but reported ${heard}`);
    return sent.length;
  }
  return total(await Promise.all(Array.from({ length: rooms }, (_, seed) => play(seed))));
}
