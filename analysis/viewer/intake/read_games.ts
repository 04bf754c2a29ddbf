// Reads archives a little at a time, so that a large file never freezes the page.
import { InputError } from "../../../engine/errors.ts";
import type { Game } from "../../../engine/notation/game.ts";
import type { ReadOptions } from "../../../engine/notation/mpgn/account.ts";
import { NoGamesError } from "../../../engine/notation/mpgn/reader.ts";
import { total } from "../../../engine/numbers.ts";
import { decodeText } from "../../decode_text.ts";
import { isTableName } from "../../records/file_names.ts";
import { NO_HEADER, readRecords } from "../../records/read_records.ts";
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
  cause: string;
}

export interface GamesRead {
  games: Game[];
  problems: Problem[];
}

export async function* chunksOf(file: Blob, onChunk?: (bytes: number) => void): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < file.size; at += CHUNK_BYTES) {
    const chunk = new Uint8Array(await file.slice(at, at + CHUNK_BYTES).arrayBuffer());
    onChunk?.(chunk.length);
    yield chunk;
    // A hidden page's timers are slow, and it has nothing to draw.
    if (!document.hidden) await sleep(0);
  }
}

/** `onProgress` gets the share that has been read. */
export async function readPicked(
  picked: Picked[],
  options: ReadOptions,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<GamesRead> {
  const games: Game[] = [], problems: Problem[] = [];
  const allBytes = total(picked.map(({ file }) => file.size));
  let bytesRead = 0;

  function onChunk(bytes: number): void {
    signal.throwIfAborted();
    onProgress((bytesRead += bytes) / allBytes);
  }

  for (const { file, isInFolder } of picked) {
    const { name } = file;
    try {
      const readings = readRecords(decodeText(chunksOf(file, onChunk)), {
        ...options,
        onRemark: (remark) => problems.push({ file: name, ...remark }),
        onNoHeader() {
          if (isInFolder && isTableName(name)) throw new NoGamesError(NO_HEADER);
        },
      });
      for await (const { game, line, number, cause } of readings) {
        if (games.length === MOST_GAMES) {
          return { games, problems: [{ file: name, line, cause: words().tooManyGames(MOST_GAMES) }, ...problems] };
        }
        if (game) games.push(game);
        else problems.push({ file: name, line, game: number, cause });
      }
    } catch (error) {
      problems.push({ file: name, cause: error instanceof InputError ? error.message : words().unreadable });
    }
  }
  return { games, problems };
}
