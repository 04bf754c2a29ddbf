// The user's own books, in the commands that no function stands for.
import assert from "node:assert/strict";
import { GameState } from "../../engine/mod.ts";
import { Book } from "../../engine/search/book.ts";
import { assertRefused, background, jsonLines, mangala, tempFolder, until } from "../helpers.ts";
import { LATE, lateBook, markedBook } from "../pipelines/players/marked_books.ts";

Deno.test("play --book gives hints from it, and refuses one for other rules", async () => {
  using folder = tempFolder();
  folder.write("kalah.book", markedBook("kalah"));
  const play = "play --p2 easy --book kalah.book --table 6", options = { cwd: folder.root, input: "h\n" };
  assert.match((await mangala(`${play} --rules kalah`, options)).stdout, /pit 1, worth \+30/);
  await assertRefused(play, /cannot use kalah\.book: it has rules kalah, not mangala/, options);
});

Deno.test("serve --book answers from it, and gives it to the viewer with the shipped one", async () => {
  using folder = tempFolder();
  folder.write("own.book", lateBook());
  await using server = background("serve --book own.book --port 0 --no-browser --table 6 --json", { cwd: folder.root });
  await until(() => server.stdout.text.endsWith("\n"), "the server");
  const [{ url }] = jsonLines(server.stdout.text);
  const reply = await fetch(`${url}api/ai`, { method: "POST", body: JSON.stringify({ state: LATE, time_limit: 5 }) });
  const { pit, score } = await reply.json();
  const served = Book.parse(await (await fetch(`${url}mangala.book`)).text());
  assert.deepEqual([pit, score], [LATE.legal[0], 30]);
  assert.deepEqual([LATE, GameState.start()].map((state) => served.provenValue(state)), [30, 0]);
});
