import { type Game, givenMoves } from "../../../engine/notation/game.ts";
import type { Archive } from "../../archives/archive.ts";
import type { SourcedGame } from "../../archives/spool.ts";

function withoutFirst(sowings: number, game: Game): Game {
  const { tags, start, moves, comments, glyphs, variations } = game;
  function renumbered<Note>(notes: Record<number, Note>, least: number): Record<number, Note> {
    const moved = Object.entries(notes).map(([ply, note]) => [Number(ply) - sowings, note] as const);
    return Object.fromEntries(moved.filter(([ply]) => ply >= least));
  }
  return {
    tags: tags.GivenMoves ? { ...tags, GivenMoves: `${Math.max(givenMoves({ tags }) - sowings, 0)}` } : tags,
    start: start.after(...moves.slice(0, sowings)),
    moves: moves.slice(sowings),
    comments: renumbered(comments, 0),
    ...glyphs && { glyphs: renumbered(glyphs, 1) },
    ...variations && { variations: renumbered(variations, 1) },
  };
}

/** The archive's games, each without the sowings to skip. */
export async function* gamesToReview(archive: Archive, skip: number): AsyncGenerator<SourcedGame> {
  for await (const { game, file, line } of archive) {
    yield { game: withoutFirst(skip, game), source: file && `${file}:${line}` };
  }
}
