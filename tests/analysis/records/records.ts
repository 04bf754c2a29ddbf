import * as fc from "fast-check";
import { readRecords } from "../../../analysis/records/read_records.ts";
import { GameState } from "../../../engine/mod.ts";
import { randomMoves } from "../../helpers.ts";

export const START = GameState.start();
export const wholeGame = (seed, start = START) => randomMoves(start, seed);
export const labels = (moves) => moves.map((pit) => pit % 7 + 1);
export const someGames = fc.array(fc.nat().map((seed) => wholeGame(seed)), { minLength: 2, maxLength: 5 });

/** The games of a text, which comes in pieces of `size`, and everything that was said about it, as `LINE: cause`. */
export async function read(text, { size = 1e6, ...options } = {}) {
  const games = [], rejections = [], remarks = [];
  const pieces = ReadableStream.from(text.match(new RegExp(`[^]{1,${size}}`, "g")));
  const onRemark = ({ line, cause }) => remarks.push(`${line}: ${cause}`);
  for await (const { game, line, cause } of readRecords(pieces, { ...options, onRemark })) {
    if (game) games.push(game);
    else rejections.push(`${line}: ${cause}`);
  }
  const messages = [...remarks, ...rejections];
  return { games, moves: games.map(({ moves }) => moves), rejections, remarks, messages };
}
