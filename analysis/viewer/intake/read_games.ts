// Reads archives a little at a time, so that a large file never freezes the page.
import { InputError } from "../../../engine/errors.ts";
import type { Message } from "../../../engine/messages/coded.ts";
import { message } from "../../../engine/messages/message.ts";
import type { Game } from "../../../engine/notation/game.ts";
import type { ReadOptions } from "../../../engine/notation/mpgn/account.ts";
import { total } from "../../../engine/numbers.ts";
import type { Chunks } from "../../decoding/decode_text.ts";
import { partsOf } from "../../decoding/parts.ts";
import { Duplicates } from "../../records/duplicates.ts";
import { type FileReport, readFile } from "../../records/read_file.ts";
import { sleep } from "../dom.ts";
import { words } from "../words/words.ts";
import type { Picked } from "./sources.ts";

const MOST_GAMES = 20_000;
const CHUNK_BYTES = 1 << 16;

export interface Problem {
  file: string;
  line?: number;
  /** The number of the game that it cost. */
  game?: number;
  cause: Message | string;
}

export interface GamesRead {
  games: Game[];
  /** The places of the games that repeat an earlier one. */
  copies: number[];
  problems: Problem[];
  /** How each file was read, or that it held no games. */
  layouts: Problem[];
}

export async function* chunksOf(file: Blob, onChunk?: (bytes: number) => void): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < file.size; at += CHUNK_BYTES) {
    const buffer = await file.slice(at, at + CHUNK_BYTES).arrayBuffer().catch(() => undefined);
    if (!buffer) throw new InputError(words().unreadable);
    onChunk?.(buffer.byteLength);
    yield new Uint8Array(buffer);
    // A hidden page's timers are slow, and it has nothing to draw.
    if (!document.hidden) await sleep(0);
  }
}

/** Safari can neither make a stream from a generator nor loop over one. */
export async function* gunzipInPage(chunks: Chunks): Chunks {
  const source = chunks[Symbol.asyncIterator]();
  const packed = new ReadableStream({
    pull: (into) => source.next().then(({ done, value }) => done ? into.close() : into.enqueue(value)),
  });
  const reader = packed.pipeThrough(new DecompressionStream("gzip")).getReader();
  for (let read; !(read = await reader.read()).done;) yield read.value;
}

/** `onProgress` gets the share that has been read. */
export async function readPicked(
  picked: Picked[],
  options: ReadOptions,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<GamesRead> {
  const read: GamesRead = { games: [], copies: [], problems: [], layouts: [] };
  const { games, copies, problems, layouts } = read, duplicates = new Duplicates();
  const allBytes = total(picked.map(({ file }) => file.size));
  let bytesRead = 0;

  function onChunk(bytes: number): void {
    signal.throwIfAborted();
    onProgress((bytesRead += bytes) / allBytes);
  }

  const report: FileReport = {
    optionsFor: (file) => ({
      ...options,
      onRemark: (remark) => problems.push({ file, ...remark }),
      onLayout: (cause) => layouts.push({ file, cause }),
    }),
    onUnread(file, cause, isFault): void {
      if (isFault) problems.push({ file, cause });
      else layouts.push({ file, cause: message("at", message("skipped"), cause) });
    },
  };
  for (const { file: blob, found } of picked) {
    const parts = partsOf(chunksOf(blob, onChunk), { gunzip: gunzipInPage });
    for await (const reading of readFile({ name: blob.name, parts, found }, report)) {
      const { file, line, number } = reading;
      if (games.length === MOST_GAMES) {
        return { ...read, problems: [{ file, line, cause: words().tooManyGames(MOST_GAMES) }, ...problems] };
      }
      if (reading.game) {
        if (duplicates.isRepeat(reading)) copies.push(games.length);
        games.push(reading.game);
      } else problems.push({ file, line, game: number, cause: reading.cause });
    }
  }
  return read;
}
