import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { GameState } from "../../../engine/mod.ts";
import { playInRooms } from "../../../pipelines/dev/benchmarks/rooms.ts";
import { apiRoutes } from "../../../pipelines/frontends/server/api.ts";
import { IDLE_MILLISECONDS, Rooms } from "../../../pipelines/frontends/server/rooms.ts";
import { Searches } from "../../../pipelines/frontends/server/searches.ts";
import { startServer } from "../../../pipelines/frontends/server/server.ts";
import { until } from "../../helpers.ts";

const START = GameState.start().toJSON();

function serve() {
  const site = new Map([["index.html", new TextEncoder().encode("<p>hello")]]);
  const server = startServer(site, { host: "127.0.0.1", port: 0, hostNames: [], threads: 1, table: 8 });
  async function call(path, body, headers) {
    const request = body === undefined
      ? {}
      : { method: "POST", body: typeof body === "string" ? body : JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${server.port}${path}`, { ...request, headers });
    return { status: response.status, headers: response.headers, body: await response.json() };
  }
  /** Sends bytes as they are, and returns the status. */
  async function raw(text) {
    using connection = await Deno.connect({ hostname: "127.0.0.1", port: server.port });
    await connection.write(new TextEncoder().encode(text));
    const reply = new Uint8Array(12);
    await connection.read(reply);
    return Number(new TextDecoder().decode(reply).slice(9));
  }
  return { ...server, call, raw };
}

Deno.test("a mangala-game client can start, move and ask the engine", async () => {
  await using server = serve();
  const { body: { state }, headers } = await server.call("/api/new");
  assert.deepEqual(state, START);
  assert.deepEqual(["x-content-type-options", "x-frame-options", "referrer-policy"].map((name) => headers.get(name)), [
    "nosniff",
    "DENY",
    "no-referrer",
  ]);
  assert.match(headers.get("content-security-policy"), /^default-src 'self'/);
  const moved = await server.call("/api/move", { state: { pits: state.pits, current_player: 0 }, pit: 3 });
  assert.deepEqual(moved.body, {
    state: GameState.start().after(3).toJSON(),
    events: { capture: 0, extra_turn: true },
  });
  const { pit, score, depth } = (await server.call("/api/ai", { state, time_limit: 0 })).body;
  assert.deepEqual([pit, score, depth > 0], [4, 0, true]);
  assert.deepEqual(
    (await server.call("/api/ai", { state: { pits: [0, 0, 0, 0, 0, 0, 24, 0, 0, 0, 0, 0, 0, 24], current_player: 1 } }))
      .body,
    { pit: null },
  );
});

Deno.test("a file is packed for whoever takes gzip, and not sent again to whoever has it", async () => {
  await using server = serve();
  // `fetch` would unpack the body, and hide the header.
  async function page(headers, method = "GET") {
    const options = { host: "127.0.0.1", port: server.port, method, headers, agent: false };
    const response = await new Promise((resolve, reject) => get(options, resolve).on("error", reject));
    return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
  }
  const packed = await page({ "Accept-Encoding": "br, gzip" });
  assert.deepEqual([packed.headers["content-encoding"], `${gunzipSync(packed.body)}`], ["gzip", "<p>hello"]);
  assert.equal(`${(await page({})).body}`, "<p>hello");
  assert.equal((await page({}, "HEAD")).headers["content-length"], "8");
  assert.equal((await page({ "If-None-Match": packed.headers.etag })).status, 304);
});

Deno.test("an open room works as mangala-game's clients expect", async () => {
  await using server = serve();
  const { body: { room, ...created } } = await server.call("/api/room/create", "");
  assert.deepEqual([/^[A-Z]{4}$/.test(room), created], [true, { player: 0, state: START }]);
  assert.deepEqual((await server.call("/api/room/join", { room: ` ${room.toLowerCase()} ` })).body, {
    room,
    player: 1,
    state: START,
  });
  const statuses = [];
  for (const [player, pit] of [[1, 7], [0, 4], [1, 3], [1, 11]]) {
    statuses.push((await server.call("/api/room/move", { room, player, pit })).status);
  }
  assert.deepEqual([...statuses, (await server.call("/api/room/join", { room })).status], [400, 200, 400, 200, 400]);
  const { guest_joined, moves } = (await server.call(`/api/room/poll?room=${room}&since=1`)).body;
  const after = GameState.start().after(4, 11).toJSON();
  assert.deepEqual([guest_joined, moves], [true, [{
    seq: 1,
    player: 1,
    pit: 11,
    events: { capture: 0, extra_turn: false },
    state: after,
  }]]);
});

Deno.test("every malformed request gets a 4xx and a cause", async () => {
  await using server = serve();
  const requests = [
    [404, "/api/nothing"],
    [404, "/%2e%2e/deno.json"],
    [405, "/api/move"],
    [405, "/", "{}"],
    ...["{", "[]", "null", "{}", " ".repeat(5000)].map((body) => [400, "/api/move", body]),
    ...[6, "3", 1.5, null, 99].map((pit) => [400, "/api/move", { state: START, pit }]),
    [400, "/api/move", { state: { ...START, pits: START.pits.with(0, 3) }, pit: 1 }],
    [400, "/api/move", { state: GameState.start("mangala", 6), pit: 1 }],
    [400, "/api/ai", { state: GameState.start("mangala", 5) }],
    [400, "/api/ai", { state: START, time_limit: "soon" }],
    [400, "/api/room/create", { clock: { base: -1, increment: 0 } }],
    [400, "/api/room/join", { room: 5 }],
    [400, "/api/room/poll?room=NONE"],
    [403, "/api/new", undefined, { Origin: "http://elsewhere.example" }],
    [403, "/api/new", undefined, { Origin: "null" }],
  ];
  for (const [expected, ...request] of requests) {
    const { status, body } = await server.call(...request);
    assert.deepEqual([status, typeof body.error], [expected, "string"], JSON.stringify(request).slice(0, 80));
  }
  assert.equal(await server.raw("GET / HTTP/1.1\r\nHost: rebound.example\r\n\r\n"), 403);
  assert.equal(await server.raw("GET / HTTP/1.1\r\nHost: localhost:1\r\n\r\n"), 200);
  const endless = `POST /api/move HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n1400\r\n${
    " ".repeat(0x1400)
  }\r\n`;
  assert.equal(await server.raw(endless), 400);
});

Deno.test("errors have the words that mangala-game's clients look for", async () => {
  await using server = serve();
  const { room } = (await server.call("/api/room/create", {})).body;
  const requests = [
    [/^not found$/, "/api/nothing"],
    [/^invalid state: the count in slot 0/, "/api/move", { state: { ...START, pits: START.pits.with(0, -1) }, pit: 1 }],
    [/^invalid state: it must be an object/, "/api/move", { state: "start", pit: 1 }],
    [/^invalid state: missing field "current_player"/, "/api/ai", { state: { pits: START.pits } }],
    [/^missing field "state"/, "/api/move", {}],
    [/^request body required/, "/api/move", ""],
    [/too large/, "/api/move", "x".repeat(5000)],
    [/valid JSON/, "/api/move", "{"],
    [/not legal/, "/api/room/move", { room, player: 0, pit: 99 }],
    [/required/, "/api/room/join", { room: "" }],
    [/required/, "/api/room/poll"],
    [/not found/, "/api/room/join", { room: "0000" }],
    ...["then", "0x10", "1e3", "2000000000"].map((since) => [/integer/, `/api/room/poll?room=${room}&since=${since}`]),
    [/integer/, "/api/room/poll?room=0000&since=then"],
  ];
  for (const [words, ...request] of requests) assert.match((await server.call(...request)).body.error, words);
});

Deno.test("a search ends when its client leaves, and one that was waiting never begins", async () => {
  await using searches = new Searches(1, 8);
  const hard = GameState.from([9, 1, 7, 2, 5, 0, 0, 3, 8, 1, 6, 2, 4, 0], 1), client = new AbortController();
  await searches.choose(GameState.start(), 50, client.signal);
  const left = [1, 2].map(() => searches.choose(hard, 3_600_000, client.signal));
  setTimeout(() => client.abort(), 100);
  const [begun, waiting] = await Promise.all(left);
  assert(!begun.exact && waiting.nodes < 1000, `${waiting.nodes}`);
});

Deno.test("a search is told when its client hangs up", async () => {
  const client = new AbortController();
  let told;
  const choose = (_state, _time, signal) => (told = signal, once(signal, "abort").then(() => ({})));
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, apiRoutes({ choose }, []).fetch);
  const request = { method: "POST", body: JSON.stringify({ state: START }), signal: client.signal };
  fetch(`http://127.0.0.1:${server.addr.port}/ai`, request).catch(() => {});
  await until(() => told);
  assert(!told.aborted);
  client.abort();
  await until(() => told.aborted);
});

Deno.test("past its bound the engine answers 503, and other requests never wait for it", async () => {
  await using server = serve();
  const state = { pits: [9, 1, 7, 2, 5, 0, 0, 3, 8, 1, 6, 2, 4, 0], current_player: 0 };
  const statuses = [];
  const searches = Array.from({ length: 12 }, async () => {
    const { status, headers } = await server.call("/api/ai", { state, time_limit: 0.2 });
    statuses.push(`${status} ${headers.get("retry-after")}`);
  });
  await Promise.race(searches);
  assert((await server.call("/api/new")).status === 200 && statuses.length < 12);
  await Promise.all(searches);
  assert.deepEqual([...new Set(statuses)].sort(), ["200 null", "503 1"]);
});

Deno.test("a protected room needs each seat's token, keeps the clocks, and swaps sides for a rematch", () => {
  const rooms = new Rooms();
  const { room: code, token: host } = rooms.create({ protected: true, clock: { base: 1000, increment: 200 } }, "a", 0);
  const { token: guest } = rooms.join({ room: code }, "b", 5000);
  const room = rooms.find(code, "a", 5000);
  for (const token of [undefined, guest]) {
    assert.throws(() => room.move({ player: 0, pit: 4, token }, 5100), /needs its token/);
  }
  room.move({ player: 0, pit: 3, token: host }, 5300);
  assert.deepEqual(room.poll(0, undefined, 5400).clock.left, [800, 1000]);
  assert(!JSON.stringify(room.poll(0, guest, 5400)).includes(host));
  assert.throws(() => room.move({ player: 0, pit: 4, token: host }, 6200), /the game is over/);
  assert.deepEqual(room.rematch({ player: 0, token: host }, 7000).end, { loser: 0, cause: "time" });
  const { round, player, end, clock } = room.rematch({ player: 1, token: guest }, 7000);
  assert.deepEqual([round, player, end, clock.left, clock.base], [1, 0, null, [1000, 1000], 1000]);
  assert.throws(() => room.rematch({ token: host, round: 0 }, 7000), /moved on/);
  assert.deepEqual(room.leave({ token: host }, 7000).end, { loser: 1, cause: "resignation" });
});

Deno.test("a room refuses a repeated move or a late resignation, and tells of a player who leaves", () => {
  const rooms = new Rooms();
  const { room: code } = rooms.create({}, "a", 0);
  rooms.join({ room: code }, "b", 0);
  const room = rooms.find(code, "a", 0);
  room.move({ player: 0, pit: 3, round: 0, seq: 0 }, 0);
  assert.throws(() => room.move({ player: 0, pit: 3, round: 0, seq: 0 }, 0), /has moved on/);
  room.resign({ player: 0 }, 0);
  for (const player of [0, 1]) room.rematch({ player }, 0);
  assert.throws(() => room.resign({ player: 1, round: 0 }, 0), /has moved on/);
  room.leave({ player: 1 }, 0);
  const { end, left } = room.poll(0, undefined, 0);
  assert.deepEqual([end, left], [{ loser: 1, cause: "resignation" }, [1]]);
  assert.throws(() => room.rematch({ player: 0 }, 0), /has left/);

  const { room: abandoned } = rooms.create({}, "a", 0);
  assert.equal(rooms.find(abandoned, "a", 0).leave({ player: 0 }, 0).end, null);
  assert.throws(() => rooms.join({ room: abandoned }, "b", 0), /the host has left/);
});

Deno.test("idle rooms expire, and limits spare a classroom but stop a guesser", () => {
  const rooms = new Rooms();
  const [{ room }] = Array.from({ length: 300 }, () => rooms.create({}, "school", 0));
  assert.throws(() => rooms.create({}, "school", 0), /too many new rooms/);
  rooms.create({}, "school", 4000);
  for (let guess = 0; guess < 200; guess++) {
    assert.throws(() => rooms.join({ room: "0000" }, "guesser", 0), /room not found/);
  }
  assert.throws(() => rooms.join({ room }, "guesser", 0), /too many wrong room codes/);
  assert.equal(rooms.join({ room }, "friend", IDLE_MILLISECONDS).player, 1);
  assert.throws(() => rooms.find(room, "friend", 2 * IDLE_MILLISECONDS + 1), /room not found/);
});

Deno.test("rooms that play at once lose no move", async () => {
  assert(await playInRooms(10) > 200);
});
