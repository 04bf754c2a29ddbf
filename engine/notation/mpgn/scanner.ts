// Splits text into games and their entries, without playing them. It holds one game at a time, and a fault
// spoils only the game that it is in.
import { quote } from "../../errors.ts";
import type { Side } from "../../rules/sowing.ts";
import { KNOWN_TAG_START, usualSpelling } from "./tags.ts";
import { looksLikeMoves, TOKEN, usualResult } from "./tokens.ts";

/** Each is far above any real game's. */
export const LIMITS = { tagLength: 1000, tags: 100, commentLength: 10_000, sowings: 2000, gameLength: 1_000_000 };

/** One sowing as it was written. */
export interface WrittenMove {
  number: number;
  line: number;
  side?: Side;
  extraTurn?: boolean;
  capture?: number;
}

export interface Fault {
  line: number;
  cause: string;
}

export interface ScannedGame {
  line: number;
  tags: Record<string, string>;
  entries: WrittenMove[];
  comments: Record<number, string>;
  /** The result that follows the moves. */
  ending?: string;
  fault?: Fault;
  /** What could not be read in place of the first move, if that is the fault. */
  unreadStart?: string;
}

/** No token is longer, so one that starts this far from the end of the text is whole. */
const LOOK_AHEAD = 2 * LIMITS.commentLength + 100;

/**
 * - `between games`: a line is a heading or a note, unless it looks like moves. A comment waits for the next game.
 * - `before the moves`: a game has begun, with a tag, a move number or a fault. A repeat of its first tag ends it.
 * - `among the moves`: it ends at a result or a tag, or at a blank line where it has neither tags nor sides.
 */
type State = "between games" | "before the moves" | "among the moves";

export class Scanner {
  #text = "";
  #at = 0;
  /** Characters that have been dropped from the front of the text. */
  #dropped = 0;
  #line = 1;
  #nextNewline = -1;
  #state: State = "between games";
  #game?: ScannedGame;
  #gameStart = 0;
  #tagCount = 0;
  /** The line of a move number that no move has followed yet. */
  #loneNumber?: number;
  #finished: ScannedGame[] = [];
  /** Whether anything but white space has been seen. */
  sawText = false;

  /** Takes more text, or null at the end, and returns the games that are now complete. */
  feed(piece: string | null): ScannedGame[] {
    this.#dropped += this.#at;
    this.#text = this.#text.slice(this.#at) + (piece ?? "");
    this.#at = 0;
    this.#nextNewline = this.#text.indexOf("\n");
    const end = this.#text.length - (piece === null ? 0 : LOOK_AHEAD);
    while (this.#at < end) this.#step();
    if (piece === null) this.#endGame();
    return this.#finished.splice(0);
  }

  #peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    return pattern.exec(this.#text);
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    const found = this.#peek(pattern);
    if (found) this.#pass(found);
    return found;
  }

  #pass(found: RegExpExecArray): void {
    this.#at += found[0].length;
    for (; this.#nextNewline >= 0 && this.#nextNewline < this.#at; this.#line++) {
      this.#nextNewline = this.#text.indexOf("\n", this.#nextNewline + 1);
    }
  }

  get #restOfLine(): string {
    return this.#peek(TOKEN.restOfLine)![0];
  }

  #open(): ScannedGame {
    if (!this.#game) [this.#gameStart, this.#tagCount] = [this.#dropped + this.#at, 0];
    return this.#game ??= { line: this.#line, tags: {}, entries: [], comments: {} };
  }

  #begin(): ScannedGame {
    if (this.#state === "between games") this.#state = "before the moves";
    return this.#open();
  }

  #spoil(cause: string, line = this.#line): void {
    this.#begin().fault ??= { line, cause };
  }

  #endGame(): void {
    if (this.#loneNumber) this.#spoil("a move number has no move after it", this.#loneNumber);
    if (this.#state !== "between games") this.#finished.push(this.#game!);
    this.#game = this.#loneNumber = undefined;
    this.#state = "between games";
  }

  #step(): void {
    const line = this.#line;
    const isBetween = this.#state === "between games";
    if (this.#take(TOKEN.gap)) {
      const isRuled = this.#line > line && !isBetween && this.#take(TOKEN.ruledLine);
      if (this.#state === "among the moves" && (isRuled || this.#line > line + 1)) this.#paragraphBreak();
      return;
    }
    this.sawText = true;
    const first = this.#text[this.#at];
    if (first === "[") return this.#tag();
    if (first === "{") return this.#comment();
    if (first === "%" || first === "#" || (isBetween && !looksLikeMoves(this.#restOfLine))) return this.#skipNote();
    if (this.#game && this.#dropped + this.#at - this.#gameStart > LIMITS.gameLength) {
      this.#spoil(`the game is longer than ${LIMITS.gameLength} characters`);
    }
    this.#moveText(line);
  }

  /** Stops at a tag, since joined files may have no line break between them. */
  #skipNote(): void {
    const tagAt = this.#restOfLine.search(KNOWN_TAG_START);
    if (tagAt > 0) this.#at += tagAt;
    else this.#take(TOKEN.restOfLine);
  }

  /** The next game's heading, where this one has its result in a tag, which would show up any lost moves. */
  #skipHeading(): void {
    const heading = this.#peek(TOKEN.lineBeforeTag)?.[1];
    const hasResult = (usualResult(this.#game?.tags.Result ?? "") ?? "*") !== "*";
    if (!heading || looksLikeMoves(heading) || this.#peek(TOKEN.pass) || this.#peek(TOKEN.result)) return;
    if (hasResult) this.#take(TOKEN.lineBeforeTag);
  }

  /** Score sheets with no tags and no results have only a blank or ruled line between games. */
  #paragraphBreak(): void {
    this.#skipHeading();
    if (this.#tagCount > 0 || this.#game!.entries.at(-1)!.side) return;
    const goesOn = parseInt(this.#peek(TOKEN.moveNumber)?.[0] ?? "1") > 1 || this.#peek(TOKEN.result);
    if (!goesOn) this.#endGame();
  }

  #tag(): void {
    const found = this.#peek(TOKEN.tag) ?? this.#peek(TOKEN.looseTag);
    const name = found && usualSpelling(found[1]);
    const repeatsFirst = this.#state === "before the moves" && name === Object.keys(this.#game!.tags)[0];
    if (this.#state === "among the moves" || repeatsFirst) this.#endGame();
    const { tags } = this.#begin();
    if (++this.#tagCount > LIMITS.tags) this.#spoil(`the game has over ${LIMITS.tags} tags`);
    if (!found || !name) {
      const text = this.#take(TOKEN.restOfLine)![0];
      if (text.length > LIMITS.tagLength) return this.#spoil(`a tag is over ${LIMITS.tagLength} characters`);
      return this.#spoil(`cannot read the tag ${quote(text)}`);
    }
    const value = (found[2] ?? found[3].trim()).replace(/\\(["\\])/g, "$1");
    if (Object.hasOwn(tags, name) && tags[name] !== value) this.#spoil(`there are two ${name} tags`);
    if (this.#tagCount <= LIMITS.tags) tags[name] = value;
    this.#pass(found);
  }

  #comment(): void {
    const text = this.#peek(TOKEN.comment)?.[1];
    // A comment that runs into another game's tags was never closed.
    if (text === undefined || KNOWN_TAG_START.test(text)) {
      this.#spoil(`a comment is not closed, or is over ${LIMITS.commentLength} characters`);
      this.#at++;
      return;
    }
    const { comments, entries, fault } = this.#open();
    const ply = entries.length;
    const joined = (ply in comments ? `${comments[ply]} ` : "") + text.replace(/\\([\\{}[])/g, "$1");
    if (joined.length > LIMITS.commentLength) this.#spoil(`a comment is over ${LIMITS.commentLength} characters`);
    else if (!fault) comments[ply] = joined;
    this.#take(TOKEN.comment);
  }

  #moveText(line: number): void {
    const game = this.#open();
    const last = game.entries.at(-1);
    const first = this.#text[this.#at];
    const isDigit = first >= "0" && first <= "9";
    let found;
    if (last && !isDigit && (found = this.#take(TOKEN.mark))) {
      if (found[1]) last.extraTurn = true;
      else last.capture = Number(found[2]);
    } else if ((found = this.#take(TOKEN.result))) {
      game.ending = usualResult(found[0]);
      if (this.#take(TOKEN.gapBeforeComment)) this.#comment();
      this.#endGame();
    } else if (isDigit && this.#take(TOKEN.moveNumber)) {
      if (this.#loneNumber) this.#spoil("a move number has no move after it", this.#loneNumber);
      this.#begin();
      this.#loneNumber = line;
    } else if ((found = this.#take(TOKEN.sowing))) {
      this.#state = "among the moves";
      this.#loneNumber = undefined;
      if (game.entries.length === LIMITS.sowings) return this.#spoil(`the game has over ${LIMITS.sowings} sowings`);
      game.entries.push({ number: Number(found[2]), line, side: found[1] ? Number(found[1]) as Side : undefined });
    } else if (this.#take(TOKEN.pass)) {
      this.#spoil("a pass is not a Mangala move");
    } else if (!this.#take(TOKEN.glyph)) {
      const place = last ? `after move ${game.entries.length}` : "before the first move";
      if (!last && !game.fault) game.unreadStart = this.#restOfLine;
      this.#spoil(`cannot read ${quote(this.#restOfLine.slice(0, 24))} ${place}`);
      this.#take(TOKEN.word);
    }
  }
}
