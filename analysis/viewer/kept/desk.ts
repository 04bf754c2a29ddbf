// What this tab is studying: the games that were opened, the one on the board, and how to get back. It outlives a reload.
import type { Game, Tags } from "../../../engine/notation/game.ts";
import { clamp } from "../../../engine/numbers.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { Side } from "../../../engine/rules/sowing.ts";
import { showScreen } from "../dom.ts";
import { beginsWith, CheckedGame, type Path, restoredGame, type StoredGame, storedGame } from "./checked_game.ts";
import { keepCopy, keepRecent, workedOn } from "./recent.ts";
import { newId, Saved } from "./saved.ts";

export type PanelName = "moves" | "games" | "review" | "openings" | "match" | "setUp";

/** Games that were opened together. */
export class GameList {
  /** Those that count in ratings and statistics. */
  readonly distinct: Game[];

  /** `copies` are the places of the games that repeat an earlier one. */
  constructor(readonly games: Game[], readonly copies: number[] = [], readonly id: string = newId()) {
    const repeated = new Set(copies);
    this.distinct = games.filter((_, index) => !repeated.has(index));
  }

  idOf(index: number): string {
    return `${this.id} ${index}`;
  }

  holds(id: string): boolean {
    return id.startsWith(`${this.id} `);
  }

  toJSON(): object {
    return { id: this.id, copies: this.copies, games: this.games.map(storedGame) };
  }
}

interface Place {
  /** The game's, among the recent ones. */
  id: string;
  game: CheckedGame;
  /** The line that the arrows step through. It need not be one of the game's. */
  line: Path;
  ply: number;
}

const MOST_UNDOS = 500;

function placeIn(game: CheckedGame, id = newId()): Place {
  return { id, game, line: game.moves, ply: 0 };
}

/** Whether another tab has kept moves under this game's id, which an edit here must not write over. */
function hasGrownElsewhere({ id, game }: Place): boolean {
  const kept = workedOn(id);
  return kept !== undefined && CheckedGame.fromJSON(kept).lines.some((line) => !game.lineThrough(line));
}

const place = new Saved("study", placeIn(CheckedGame.bare()), {
  perTab: true,
  revive(stored: Omit<Place, "game"> & { game: StoredGame }) {
    const game = CheckedGame.fromJSON(stored.game);
    game.stateAt(stored.line);
    return { ...stored, game };
  },
});

const opened = new Saved("study-games", { list: new GameList([]) }, {
  perTab: true,
  mostCharacters: 3_000_000,
  revive: ({ list }: { list: { id: string; copies?: number[]; games: StoredGame[] } }) => ({
    list: new GameList(list.games.map(restoredGame), list.copies, list.id),
  }),
});

export const studyView = new Saved("study-view", {
  panel: "moves" as PanelName,
  near: 1 as Side,
  /** Whose statistics Openings shows. `auto` is an opened file's, or else the engine games'. */
  statistics: "auto" as "auto" | "file" | "engine" | "own",
}, { perTab: true });

class Desk {
  readonly #history = { undo: [] as [Place, GameList][], redo: [] as [Place, GameList][] };
  /** Whether the latest change put other work in place of some. */
  hasReplacedWork = false;

  get place(): Place {
    return place.value;
  }

  get list(): GameList {
    return opened.value.list;
  }

  /** The moves that have been played on the board. */
  get path(): Path {
    return this.place.line.slice(0, this.place.ply);
  }

  get state(): GameState {
    return this.place.game.stateAt(this.path);
  }

  /** The ply at which the line on the board leaves the game's moves, if it does. */
  get parting(): number | undefined {
    const { game: { moves }, line } = this.place, ply = line.findIndex((pit, ply) => pit !== moves[ply]);
    return ply < 0 ? undefined : ply;
  }

  #put(next: Place, list: GameList): void {
    const { game } = next, isEdit = next.id === this.place.id && game !== this.place.game;
    const id = isEdit && hasGrownElsewhere(this.place) ? newId() : next.id;
    const { game: last, id: lastId } = this.place;
    if (isEdit && game.moves.length > 0) keepRecent(id, "study", game.toGame());
    // Whatever takes a game off the board comes this way.
    if (next.id !== lastId && !list.holds(lastId) && last.moves.length > 0) keepCopy("study", last.toGame());
    if (list !== this.list) opened.save({ list });
    place.save({ ...next, id });
    this.hasReplacedWork = false;
  }

  #change(changes: Partial<Place>, list = this.list): void {
    const { undo, redo } = this.#history;
    if (undo.push([this.place, this.list]) > MOST_UNDOS) undo.shift();
    redo.length = 0;
    this.#put({ ...this.place, ...changes }, list);
  }

  #replace(next: Place, list = this.list): void {
    const hadWork = this.place.game.moves.length > 0 || (list !== this.list && this.list.games.length > 0);
    this.#change(next, list);
    this.hasReplacedWork = hadWork;
  }

  open(game: CheckedGame, path: Path = []): void {
    this.#replace({ ...placeIn(game), line: game.lineThrough(path)!, ply: path.length });
  }

  /** `index` is the game to put on the board. With none, the board stays as it is. */
  openList(list: GameList, index?: number): void {
    this.#replace(
      index === undefined ? this.place : placeIn(CheckedGame.of(list.games[index]), list.idOf(index)),
      list,
    );
  }

  /** Opens a game as it was last worked on, or else as it is given. */
  pick(id: string, given: () => CheckedGame): void {
    const kept = workedOn(id);
    this.#change(placeIn(kept ? CheckedGame.fromJSON(kept) : given(), id));
  }

  /** Shows a line without adding it to the game. One that keeps to the game's moves goes on with them. */
  visit(wanted: Path, ply: number): void {
    const { game } = this.place, line = beginsWith(game.moves, wanted) ? game.moves : wanted;
    game.stateAt(line);
    if (`${line}` === `${this.place.line}`) this.step(ply);
    else this.#change({ line, ply });
  }

  step(ply: number): void {
    place.save({ ply: clamp(ply, 0, this.place.line.length) });
  }

  sow(pit: number): void {
    const path = [...this.path, pit], game = this.place.game.with(path);
    this.#change({ game, line: game.lineThrough(path)!, ply: path.length });
  }

  /** A name that is typed letter by letter is one step for Undo. */
  setTags(tags: Tags, { joinsLastEdit = false } = {}): void {
    const game = this.place.game.withTags(tags);
    if (joinsLastEdit) this.#put({ ...this.place, game }, this.list);
    else this.#change({ game });
  }

  promoteLine(): void {
    const game = this.place.game.promoted(this.place.line);
    this.#change({ game, line: game.moves });
  }

  /** Takes the last move on the board out of the game, with all that follows it. */
  cut(): void {
    const { path } = this, before = path.slice(0, -1), game = this.place.game.without(path);
    this.#change({ game, line: game.lineThrough(before) ?? before, ply: before.length });
  }

  can(direction: "undo" | "redo"): boolean {
    return this.#history[direction].length > 0;
  }

  travel(direction: "undo" | "redo"): void {
    const next = this.#history[direction].pop();
    if (!next) return;
    this.#history[direction === "undo" ? "redo" : "undo"].push([this.place, this.list]);
    this.#put(...next);
  }
}

export const desk = new Desk();

/** Opens a game from another screen. */
export function openInStudy(game: Game, panel: PanelName, near: Side, path: Path = []): void {
  desk.open(CheckedGame.of(game), path);
  studyView.save({ panel, near });
  showScreen("study");
}
