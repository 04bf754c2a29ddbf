import { type Game, givenMoves } from "../../../engine/notation/game.ts";

/** A game that begins so many sowings in, with its notes. */
export function withoutFirst(sowings: number, game: Game): Game {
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
