import * as fc from "fast-check";
import { partsOf } from "../../../analysis/decoding/parts.ts";
import { GAME_VOCABULARY } from "../../../analysis/records/game_columns.ts";
import { readRecords } from "../../../analysis/records/read_records.ts";
import { worded } from "../../../engine/messages/coded.ts";
import { GameState } from "../../../engine/mod.ts";
import { choicesFor } from "../../../pipelines/archives/column_option.ts";
import { gunzip } from "../../../pipelines/system/files/text.ts";
import { randomMoves } from "../../helpers.ts";

export const START = GameState.start();
export const wholeGame = (seed, start = START) => randomMoves(start, seed);
export const labels = (moves) => moves.map((pit) => pit % 7 + 1);
export const someGames = fc.array(fc.nat().map((seed) => wholeGame(seed)), { minLength: 2, maxLength: 5 });

/** The games of a file's contents, which come in pieces of `size`, and all that was said of them, as `LINE: cause`. */
export async function read(contents, { size = 1e6, column, wordings, ...options } = {}) {
  const games = [], rejections = [], remarks = [], layouts = [];
  const onRemark = ({ line, cause }) => remarks.push(`${line}: ${worded(cause, wordings)}`);
  const onLayout = (layout) => layouts.push(worded(layout, wordings));
  const settings = { ...options, columns: choicesFor(GAME_VOCABULARY, column), onRemark, onLayout };
  for await (const part of partsOf(chunksOf(contents, size), { gunzip })) {
    for await (const { game, line, cause } of readRecords(part, settings)) {
      if (game) games.push(game);
      else rejections.push(`${line}: ${worded(cause, wordings)}`);
    }
  }
  const messages = [...remarks, ...rejections];
  return { games, moves: games.map(({ moves }) => moves), rejections, remarks, messages, layout: layouts.join("; ") };
}

/** The first is as large as a file's always is. */
export async function* chunksOf(contents, size = Infinity) {
  const bytes = Buffer.from(contents), head = Math.max(size, 1024);
  yield bytes.subarray(0, head);
  for (let at = head; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}
