// The game that Play, Study and Friends hold. All its moves are legal and it never changes, so screens can share it.
import { checkGame, type Game, type Tags, type Variation } from "../../../engine/notation/game.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import { isDecided, withoutResult } from "../../../engine/notation/results.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";

/** Moves from the game's start. */
export type Path = readonly number[];

export type StoredGame = Omit<Game, "start"> & { start: string; rules: RulesName };

/** What was written after a move. */
interface Note {
  comment?: string;
  glyphs?: string;
}

export const beginsWith = (path: Path, first: Path): boolean => first.every((pit, ply) => path[ply] === pit);

export const storedGame = (game: Game): StoredGame => ({ ...game, start: `${game.start}`, rules: game.start.rules });

export const restoredGame = (stored: StoredGame): Game =>
  checkGame("a stored game", { ...stored, start: parsePosition(stored.start, stored.rules) });

/** Notes are keyed by the path that they follow. Returns every line in a variation, its own first. */
function linesIn({ moves, comments, glyphs, variations }: Variation, before: Path, notes: Map<string, Note>): Path[] {
  const line = [...before, ...moves];
  for (const [kind, texts] of [["comment", comments], ["glyphs", glyphs]] as const) {
    for (const [ply, text] of Object.entries(texts ?? {})) {
      const key = `${line.slice(0, before.length + Number(ply))}`, note = notes.get(key);
      notes.set(key, { ...note, [kind]: note?.[kind] && note[kind] !== text ? `${note[kind]} ${text}` : text });
    }
  }
  const others = Object.entries(variations ?? {}).flatMap(([ply, lines]) =>
    lines.flatMap((other) => linesIn(other, line.slice(0, before.length + Number(ply) - 1), notes))
  );
  return [line, ...others];
}

export class CheckedGame {
  /** The game's own moves, and then each variation to its end. */
  readonly lines: readonly Path[];
  #written?: Game;

  private constructor(
    readonly start: GameState,
    readonly tags: Readonly<Tags>,
    [main, ...others]: Path[],
    private readonly notes: ReadonlyMap<string, Note>,
  ) {
    const isPartOfAnother = (line: Path, at: number): boolean =>
      beginsWith(main, line) ||
      others.some((other, i) => (other.length > line.length || i < at) && beginsWith(other, line));
    // A variation stands beside one of the game's moves, so a game with no moves has none.
    const lines = [main, ...others.filter((line, at) => main.length > 0 && !isPartOfAnother(line, at))];
    // This throws at an illegal move.
    for (const line of lines) start.after(...line);
    this.lines = Object.freeze(lines.map((line) => Object.freeze([...line])));
    Object.freeze(this);
  }

  static of(game: Game): CheckedGame {
    const notes = new Map<string, Note>();
    const checked = new CheckedGame(game.start, { ...game.tags }, linesIn(game, [], notes), notes);
    checked.#written = { ...game, moves: checked.moves as number[] };
    return checked;
  }

  static bare(moves: Path = [], start: GameState = GameState.start()): CheckedGame {
    return new CheckedGame(start, {}, [moves], new Map());
  }

  static fromJSON(stored: StoredGame): CheckedGame {
    return CheckedGame.of(restoredGame(stored));
  }

  get moves(): Path {
    return this.lines[0];
  }

  stateAt(path: Path = this.moves): GameState {
    return this.start.after(...path);
  }

  /** The path and what follows it: the game's own moves, or else the first variation's. */
  lineThrough(path: Path): Path | undefined {
    return this.lines.find((line) => beginsWith(line, path));
  }

  movesAfter(path: Path): number[] {
    const going = this.lines.filter((line) => line.length > path.length && beginsWith(line, path));
    return [...new Set(going.map((line) => line[path.length]))];
  }

  noteAt(path: Path): Note {
    return this.notes.get(`${path}`) ?? {};
  }

  /** A result belongs to the moves that it was recorded with. */
  #withLines(lines: Path[]): CheckedGame {
    const tags = `${lines[0]}` === `${this.moves}` ? this.tags : withoutResult(this.tags);
    return new CheckedGame(this.start, tags, lines, this.notes);
  }

  /** With this path too. One move past the end carries on a game that has no result, and all else is a variation. */
  with(path: Path): CheckedGame {
    const { moves, tags } = this;
    const isNextMove = path.length === moves.length + 1 && beginsWith(path, moves);
    const carriesOn = moves.length === 0 || (isNextMove && !isDecided(tags));
    return carriesOn ? this.#withLines([path, ...this.lines.slice(1)]) : this.withVariation(path);
  }

  withVariation(path: Path): CheckedGame {
    if (this.lineThrough(path)) return this;
    const [main, ...others] = this.lines;
    return this.#withLines([main, ...others.map((line) => beginsWith(path, line) ? path : line), path]);
  }

  withTags(tags: Tags): CheckedGame {
    return new CheckedGame(this.start, tags, [...this.lines], this.notes);
  }

  /** The game now goes this way, and the way that it went is a variation. */
  promoted(path: Path): CheckedGame {
    return this.#withLines([this.lineThrough(path) ?? path, ...this.lines]);
  }

  /** Without the path's last move, and all that follows it. */
  without(path: Path): CheckedGame {
    return this.#withLines(this.lines.map((line) => beginsWith(line, path) ? path.slice(0, -1) : line));
  }

  /** The lines that could take the place of a path's last move. After the game's last move, they may repeat it. */
  alternativesTo(path: Path): Path[] {
    const before = path.slice(0, -1);
    const others = this.movesAfter(before).filter((pit) => pit !== path.at(-1));
    const goesOn = `${path}` === `${this.moves}` ? this.movesAfter(path).slice(0, 1) : [];
    const firsts = [...others.map((pit) => [...before, pit]), ...goesOn.map((pit) => [...path, pit])];
    return firsts.map((first) => this.lineThrough(first)!);
  }

  /** A line as MPGN nests it, without its first `from` moves. */
  #variation(line: Path, from: number): Variation {
    const found: Variation = { moves: line.slice(from), comments: {} };
    const isMain = line === this.moves;
    for (let ply = isMain ? 0 : 1; ply <= found.moves.length; ply++) {
      const path = line.slice(0, from + ply);
      const { comment, glyphs }: Note = isMain || !beginsWith(this.moves, path) ? this.noteAt(path) : {};
      const others = ply > (isMain ? 0 : 1) ? this.alternativesTo(path) : [];
      if (comment !== undefined) found.comments[ply] = comment;
      if (glyphs) (found.glyphs ??= {})[ply] = glyphs;
      if (others.length > 0) {
        (found.variations ??= {})[ply] = others.map((other) => this.#variation(other, path.length - 1));
      }
    }
    return found;
  }

  toGame(): Game {
    return this.#written ??= { tags: this.tags, start: this.start, ...this.#variation(this.moves, 0) };
  }

  toJSON(): StoredGame {
    return storedGame(this.toGame());
  }
}
