// Lines of moves with no tags or results between them may be one game that was wrapped, or a game each. Only playing
// them tells: moves that reach the very end of a game, at the end of a line, are a game and no accident.
import { message } from "../../messages/message.ts";
import { SLOTS } from "../../rules/sowing.ts";
import type { Interpreter } from "./interpret.ts";
import { mayHoldPlay, skippedText } from "./prose.ts";
import { CLOSING_TAGS, pickTags, SHARED_TAGS } from "./tags.ts";
import type { Aside, Scanned, WrittenGame, WrittenMove } from "./written.ts";

type Row = WrittenMove[];

/** No game that people play is longer. */
const LONGEST_GAME = 400;
/** More than one turn's sowings, so a numbered line with this many is a numbered game. */
const SHORTEST_GAME = 12;
/** They say how to read the moves, and so hold for every line. */
const READING_TAGS = ["PitNumbers", "Position", ...SHARED_TAGS];

const lineOf = (row: Row): number => row[0].line;

/** The lines of one written game, which are taken by their places among those that have moves. */
class Sheet {
  readonly rows: Row[];
  readonly scanned: Scanned[] = [];
  /** Lines up to this one have been given out. */
  #doneLine = 0;

  constructor(readonly written: WrittenGame, readonly interpreter: Interpreter) {
    // Node 20 has no `Map.groupBy`.
    const rows = new Map<number, Row>();
    for (const entry of written.entries) {
      if (!rows.has(entry.line)) rows.set(entry.line, []);
      rows.get(entry.line)!.push(entry);
    }
    this.rows = [...rows.values()];
  }

  /** Tags above the moves go with the first line, and results under them with the last. */
  part(from: number, to: number): WrittenGame {
    const { written, rows } = this, isFirst = from === 0, isLast = to === rows.length;
    const [low, high] = [isFirst ? 0 : lineOf(rows[from]), isLast ? Infinity : lineOf(rows[to])];
    const isOwn = (name: string): boolean =>
      READING_TAGS.includes(name) || (CLOSING_TAGS.includes(name) && !written.isTagged ? isLast : isFirst);
    return {
      line: isFirst && written.isTagged ? written.line : lineOf(rows[from]),
      tags: pickTags(written.tags, isOwn),
      isTagged: isFirst && written.isTagged,
      isDeclared: written.isDeclared && (isFirst || rows[from][0].side !== undefined),
      entries: rows.slice(from, to).flat(),
      comment: isFirst ? written.comment : undefined,
      ending: isLast ? written.ending : undefined,
      faults: written.faults.filter(({ line }) => line >= low && line < high),
      asides: [],
    };
  }

  /** Where the whole game that begins at a row ends, if one does. */
  endOfWholeGame(from: number): number | undefined {
    const ends = new Map<number, number>();
    for (let to = from, sowings = 0; to < this.rows.length && sowings < LONGEST_GAME;) {
      ends.set(sowings += this.rows[to].length, ++to);
    }
    const ahead = { ...this.part(from, Math.max(...ends.values())), ending: "*" };
    const trials = this.interpreter.trials({ ...ahead, tags: pickTags(ahead.tags, (name) => name !== "Result") });
    const whole = trials.find(({ last, moves }) => last.gameOver && ends.has(moves.length));
    return whole && ends.get(whole.moves.length);
  }

  /** Other text is skipped beside a whole game. Among or beside any other moves, it may be a part of them. */
  give(from: number, to: number, isWhole: boolean): void {
    const game = this.part(from, to), { entries } = game;
    const [top, bottom] = [entries[0].line, entries.at(-1)!.line];
    const upTo = to === this.rows.length ? Infinity : isWhole ? bottom : lineOf(this.rows[to]) - 1;
    const isPart = ({ line, text }: Aside): boolean => !isWhole && ((line > top && line < bottom) || mayHoldPlay(text));
    for (const aside of this.written.asides.filter(({ line }) => line > this.#doneLine && line <= upTo)) {
      const { line, text } = aside;
      if (isPart(aside)) game.faults.push({ line, cause: message("touchesMoves", text) });
      else if (mayHoldPlay(text)) this.scanned.push(skippedText(aside));
    }
    this.#doneLine = upTo;
    this.scanned.push(game);
  }

  /** Rows that hold no whole game. `besideOneLiner` says whether a whole game on one line stands next to them. */
  settle(from: number, to: number, besideOneLiner: boolean): void {
    const { rows, interpreter } = this;
    const numberOf = (row: Row): number =>
      row.length >= SHORTEST_GAME && row.slice(1).every(({ moveNumber }) => !moveNumber) ? row[0].moveNumber! : NaN;
    const places = Array.from({ length: to - from }, (_, i) => from + i), later = places.slice(1);
    const nextGame = later.find((at) =>
      places.some((other) => other < at && numberOf(rows[other]) + 1 === numberOf(rows[at]))
    );
    if (nextGame) return [[from, nextGame], [nextGame, to]].forEach(([a, b]) => this.settle(a, b, besideOneLiner));
    if (later.length === 0) return places.forEach((at) => this.give(at, at + 1, false));

    const joined = this.part(from, to), isLegal = interpreter.fit(joined) !== undefined;
    const standsAlone = (at: number): boolean => rows[at].length > 1 && !!interpreter.fit(this.part(at, at + 1));
    const isTurn = (at: number): boolean => rows[at][0].moveNumber !== undefined && rows[at].length < SHORTEST_GAME;
    const couldBeGames = later.every((at) => !isTurn(at) && standsAlone(at));
    const tell = (asOne: boolean): unknown =>
      this.scanned.push({ line: joined.line, cause: message("linesRead", lineOf(rows[to - 1]), asOne) });
    if (!isLegal && (besideOneLiner || (couldBeGames && standsAlone(from)))) {
      tell(false);
      return places.forEach((at) => this.give(at, at + 1, false));
    }
    const hasScore = /\d\d/.test(joined.ending ?? "");
    if (isLegal ? couldBeGames && !hasScore : rows[from + 1].length >= 2 * SHORTEST_GAME) tell(true);
    this.give(from, to, false);
  }
}

export class ScoreSheets {
  /** The last lines of a part of a long sheet, whose game may go on in the next part. */
  #unfinished?: WrittenGame;
  #lastNumber = 0;

  constructor(private readonly interpreter: Interpreter) {}

  /** The games that a written one holds, and remarks on them. */
  split(given: WrittenGame): Scanned[] {
    const before = this.#unfinished,
      written = !before ? given : {
        ...given,
        line: before.line,
        entries: [...before.entries, ...given.entries],
        faults: [...before.faults, ...given.faults],
        asides: [...before.asides, ...given.asides],
      };
    this.#unfinished = undefined;
    if (written.entries.length === 0) return [...written.asides.map(skippedText), written];

    const sheet = new Sheet(written, this.interpreter), { rows } = sheet;
    let from = 0, wasOneLiner = false;
    for (let at = 0; at < rows.length;) {
      const end = sheet.endOfWholeGame(at) ?? this.#endWithoutItsNumber(sheet, at);
      if (end === undefined) {
        at++;
        continue;
      }
      sheet.settle(from, at, wasOneLiner || end === at + 1);
      sheet.give(at, end, true);
      wasOneLiner = end === at + 1;
      from = at = end;
    }

    let to = rows.length;
    for (let held = 0; written.goesOn && to > from && held < LONGEST_GAME;) held += rows[--to].length;
    sheet.settle(from, to, wasOneLiner);
    if (to < rows.length) {
      const asides = written.asides.filter(({ line }) => line >= lineOf(rows[to]));
      this.#unfinished = { ...sheet.part(to, rows.length), asides };
    }
    return sheet.scanned;
  }

  /** Games may be numbered with nothing after the number but a space. It is the next in order, or too high for a pit. */
  #endWithoutItsNumber(sheet: Sheet, at: number): number | undefined {
    const row = sheet.rows[at], [{ number, line, side }] = row, last = this.#lastNumber;
    if (side || row.length <= SHORTEST_GAME || (number !== last + 1 && number <= SLOTS)) return undefined;
    sheet.rows[at] = row.slice(1);
    const end = sheet.endOfWholeGame(at), isWhole = end !== undefined && this.interpreter.fit(sheet.part(at, end));
    if (!isWhole && (last === 0 || number !== last + 1)) {
      sheet.rows[at] = row;
      return undefined;
    }
    this.#lastNumber = number;
    sheet.scanned.push({ line, cause: message("gameNumber", number) });
    return end;
  }

  /** Tags usually head one game. They head several only if those after the first are all whole. */
  splitTagged(written: WrittenGame): WrittenGame[] | undefined {
    const sheet = new Sheet(written, this.interpreter), { length } = sheet.rows;
    const starts = [0];
    for (let at = 1; at < length;) {
      const end = sheet.endOfWholeGame(at);
      if (end !== undefined) starts.push(at);
      else if (starts.length > 1) return undefined;
      at = end ?? at + 1;
    }
    return starts.length > 1 ? starts.map((from, i) => sheet.part(from, starts[i + 1] ?? length)) : undefined;
  }
}
