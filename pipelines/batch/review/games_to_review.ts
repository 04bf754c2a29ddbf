import { sidesOf } from "../../../analysis/names.ts";
import { InputError, quote } from "../../../engine/errors.ts";
import { type Game, givenMoves, playerName } from "../../../engine/notation/game.ts";
import type { Archive } from "../../archives/archive.ts";
import type { SourcedGame } from "../../archives/spool.ts";

const NAMES_TO_SUGGEST = 8;

function withoutFirst(sowings: number, { tags, start, moves, comments }: Game): Game {
  const renumbered = Object.entries(comments).map(([ply, text]) => [Number(ply) - sowings, text] as const);
  return {
    tags: tags.GivenMoves ? { ...tags, GivenMoves: `${Math.max(givenMoves({ tags }) - sowings, 0)}` } : tags,
    start: start.after(...moves.slice(0, sowings)),
    moves: moves.slice(sowings),
    comments: Object.fromEntries(renumbered.filter(([ply]) => ply >= 0)),
  };
}

/** The player's games, or everyone's, each without the sowings to skip. */
export async function* gamesToReview(
  archive: Archive,
  { player, skip }: { player?: string; skip: number },
): AsyncGenerator<SourcedGame> {
  const names = new Set<string>();
  let found = false;
  for await (const { game, file, line } of archive.withProgress()) {
    if (names.size < NAMES_TO_SUGGEST) names.add(playerName(game, 1)).add(playerName(game, 2));
    if (sidesOf(game, player).length === 0) continue;
    found = true;
    yield { game: withoutFirst(skip, game), source: file && `${file}:${line}` };
  }
  if (!found && names.size > 0) {
    const examples = [...names].map(quote).join(", ");
    throw new InputError(`no game has the player ${quote(player!)}; the names include ${examples}`);
  }
}
