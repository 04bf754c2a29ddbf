// Writes MPGN in the specification's form: indices, a number on every entry, and marks in brackets.
import { InputError } from "../../errors.ts";
import type { GameState, Move } from "../../rules/game_state.ts";
import { plain, plainLines, quote } from "../../text.ts";
import { checkGame, type Game, isUsualStart, replay, type Tags, type Variation } from "../game.ts";
import { scoreOf, stoppedResult, VERDICTS, winnerOf } from "../results.ts";
import { inUsualOrder, KNOWN_TAG_START, TAG_NAME } from "./tags.ts";
import { isGlyph } from "./tokens.ts";
import { afterPit } from "./written.ts";

const LINE_WIDTH = 100;

function tagLine([name, value]: [string, string]): string {
  if (!TAG_NAME.test(name)) throw new InputError(`${quote(name)} cannot be the name of a tag`);
  return `[${name} "${plain(value.replace(/[\r\n]+/g, " ")).replace(/[\\"]/g, "\\$&")}"]`;
}

function commentText(comment: string): string {
  const escaped = plainLines(comment).replace(/[\\{}]/g, "\\$&");
  const startsTag = (at: number): boolean => escaped.slice(at, at + 16).search(KNOWN_TAG_START) === 0;
  return `{${escaped.replace(/\[/g, (bracket, at) => startsTag(at) ? "\\[" : bracket)}}`;
}

function entry(round: number, { player, pit, extraTurn, capture }: Move, glyphs = ""): string {
  const marks = `${extraTurn ? " (extra turn)" : ""}${capture ? ` (✦ +${capture})` : ""}`;
  return `${round}. P${player} pit ${pit}${glyphText(glyphs)}${marks}`;
}

function glyphText(glyphs: string): string {
  const wrong = glyphs.split(" ").find((glyph) => glyph && !isGlyph(glyph));
  if (wrong) throw new InputError(`${quote(wrong)} cannot be a move's glyph`);
  return afterPit(glyphs);
}

/** Each is a comment, a move with its comment, or a part of a variation. `round` is the first move's number. */
function itemsOf(start: GameState, line: Variation, moves: Move[], round: number): string[] {
  const { comments, glyphs, variations } = line;
  const commentAt = (ply: number): string[] => ply in comments ? [commentText(comments[ply])] : [];
  const items = commentAt(0);
  moves.forEach((move, index) => {
    if (move.player === 1 && moves[index - 1]?.player === 2) round++;
    items.push([entry(round, move, glyphs?.[index + 1]), ...commentAt(index + 1)].join(" "));
    for (const variation of variations?.[index + 1] ?? []) {
      const from = moves[index - 1]?.state ?? start;
      const inner = itemsOf(from, variation, replay({ start: from, moves: variation.moves }), round);
      items.push(...inner.map((item, i) => `${i === 0 ? "(" : ""}${item}${i === inner.length - 1 ? ")" : ""}`));
    }
  });
  return items;
}

/** The treasuries. A game with stones in play keeps a verdict such as 1-0, and with no result at all gets `*`. */
function resultOf(game: Game, last: GameState): string {
  const { Result: given = "*" } = game.tags, score = scoreOf(game, last);
  if (last.gameOver) return score.join("-");
  if (given === "*" || (VERDICTS.has(given) && given !== score.join("-"))) return given;
  return stoppedResult(score, winnerOf(game, last) ?? undefined);
}

function wrap(items: string[]): string {
  const lines = [items[0]];
  for (const item of items.slice(1)) {
    if (lines[lines.length - 1].length + item.length < LINE_WIDTH) lines[lines.length - 1] += ` ${item}`;
    else lines.push(item);
  }
  return lines.join("\n");
}

/** A game as MPGN, ending in a blank line so that games can be joined. */
export function formatGame(game: Game): string {
  return formatReplayed(checkGame("a game", game), replay(game));
}

/** As `formatGame`, for a caller that has already replayed the game. */
export function formatReplayed(game: Game, moves: Move[]): string {
  const { start } = game;
  const { Position: _position, ...given } = game.tags;
  const result = resultOf(game, moves.at(-1)?.state ?? start);
  const tags: Tags = { ...given, Result: result, PitNumbers: "index", Rules: start.rules };
  if (!isUsualStart(start)) tags.Position = `${start}`;

  const items = itemsOf(start, game, moves, 1);
  return `${inUsualOrder(tags).map(tagLine).join("\n")}\n\n${wrap([...items, result])}\n\n`;
}
