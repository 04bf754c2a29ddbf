// Writes MPGN in the specification's form: indices, a number on every entry, and marks in brackets.
import { InputError, quote } from "../../errors.ts";
import type { GameState, Move } from "../../rules/game_state.ts";
import { plain, plainLines } from "../../text.ts";
import { checkGame, type Game, isUsualStart, replay, VERDICTS } from "../game.ts";
import { inUsualOrder, KNOWN_TAG_START, TAG_NAME } from "./tags.ts";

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

function entry(round: number, { player, pit, extraTurn, capture }: Move): string {
  return `${round}. P${player} pit ${pit}${extraTurn ? " (extra turn)" : ""}${capture ? ` (✦ +${capture})` : ""}`;
}

/** The treasuries. A game with stones in play keeps a verdict such as 1-0, and with no result at all gets `*`. */
function resultOf(given: string | undefined, last: GameState): string {
  if (last.gameOver) return last.score.join("-");
  return given === undefined || given === "*" ? "*" : VERDICTS.has(given) ? given : last.score.join("-");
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
  const { start, comments } = game;
  const { Position: _position, ...given } = game.tags;
  const result = resultOf(given.Result, moves.at(-1)?.state ?? start);
  const tags: Record<string, string> = { ...given, Result: result, PitNumbers: "index", Rules: start.rules };
  if (!isUsualStart(start)) tags.Position = `${start}`;

  const commentAt = (ply: number): string[] => ply in comments ? [commentText(comments[ply])] : [];
  let round = 1;
  const entries = moves.map((move, index) => {
    if (move.player === 1 && moves[index - 1]?.player === 2) round++;
    return [entry(round, move), ...commentAt(index + 1)].join(" ");
  });
  return `${inUsualOrder(tags).map(tagLine).join("\n")}\n\n${wrap([...commentAt(0), ...entries, result])}\n\n`;
}
