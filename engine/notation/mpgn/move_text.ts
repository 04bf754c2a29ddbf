// Reads one game's moves, a token at a time, with their marks, glyphs, comments and variations.
import type { Message } from "../../messages/coded.ts";
import { message } from "../../messages/message.ts";
import type { Side } from "../../rules/sowing.ts";
import type { Cursor } from "./cursor.ts";
import { isOnlyMoves } from "./prose.ts";
import { KNOWN_TAG_START } from "./tags.ts";
import { TOKEN, usualResult } from "./tokens.ts";
import { addComment, LIMITS, spoil, type WrittenGame, type WrittenLine, type WrittenMove } from "./written.ts";

const CHESS_MOVE = /^([NBRQK][a-h]?x?[a-h][1-8]|[a-h](x[a-h])?[1-8]|O-O)\b/;

export class MoveText {
  /** The variations that have been opened and not closed, the innermost last. */
  readonly #open: { moves: WrittenLine; line: number }[] = [];
  /** A move number that no move has followed yet. */
  #number?: { value: number; line: number };
  /** Holds for the moves on the rest of its line. */
  #doubt?: { text: string; line: number };
  /** The last line on which a semicolon stood between two moves. */
  #semicolonLine = 0;
  #isUnspaced = false;
  #sowings = 0;

  constructor(private readonly cursor: Cursor, private readonly game: WrittenGame) {}

  get isInVariation(): boolean {
    return this.#open.length > 0;
  }

  get #moves(): WrittenLine {
    return this.#open.at(-1)?.moves ?? this.game;
  }

  #spoil(cause: Message, line = this.cursor.line): void {
    spoil(this.game, line, cause);
  }

  /** Says that the rest of this line may be no moves at all. */
  doubtRestOfLine(): void {
    this.#doubt = { text: this.cursor.restOfLine.trim(), line: this.cursor.line };
  }

  addComment(text: string): void {
    const owner = this.#moves.entries.at(-1) ?? this.#moves;
    if ((owner.comment?.length ?? -1) + 1 + text.length <= LIMITS.commentLength) addComment(owner, text);
    else this.#spoil(message("tooLong", "comment", LIMITS.commentLength));
  }

  /** At a `{`. */
  readComment(): void {
    const found = this.cursor.peek(TOKEN.comment);
    // A comment that runs into another game's tags was never closed.
    if (!found || KNOWN_TAG_START.test(found[1])) {
      this.#spoil(message("openComment", LIMITS.commentLength));
      return this.cursor.skip(1);
    }
    this.addComment(found[1].replace(/\\([\\{}[])/g, "$1"));
    this.cursor.skip(found[0].length);
  }

  /** Takes one token. It sets the game's `ending` if that is the result. */
  read(): void {
    const { cursor } = this;
    const { next } = cursor;
    if (next === ";") return this.#semicolon();
    const isDigit = next >= "0" && next <= "9";
    if (isDigit ? this.#moveNumber() || this.#run() || this.#result() : this.#annotation() || this.#result()) return;
    if (this.#sowing() || this.#bracket() || cursor.take(TOKEN.ellipsis)) return;
    if (cursor.take(TOKEN.pass)) return this.#spoil(message("pass"));

    const { entries } = this.game, text = cursor.restOfLine;
    const isChess = CHESS_MOVE.test(text) && entries.every(({ isLabel }) => isLabel) && entries.length < 6;
    this.#spoil(isChess ? message("chess") : message("badMove", text.slice(0, 24), entries.length));
    cursor.take(TOKEN.word);
  }

  /** At the end of the game's text. */
  finish(): void {
    if (this.#number) this.#spoil(message("numberWithoutMove"), this.#number.line);
    if (this.isInVariation) this.#spoil(message("openVariation"), this.#open[0].line);
  }

  #add(entry: WrittenMove): void {
    const { entries } = this.#moves;
    if (entries.length === LIMITS.sowings) return this.#spoil(message("tooManySowings", LIMITS.sowings));
    if (++this.#sowings > LIMITS.gameLength / 10) return this.#spoil(message("longVariations"));
    if (this.#number) entry.moveNumber = this.#number.value;
    if (this.#doubt?.line === entry.line) entry.doubt = this.#doubt.text;
    this.#number = undefined;
    entries.push(entry);
  }

  #sowing(): boolean {
    const { cursor } = this, { line } = cursor;
    let found;
    if ((found = cursor.take(TOKEN.sowing))) {
      this.#add({ number: Number(found[2]), line, side: found[1] ? Number(found[1]) as Side : undefined });
    } else if ((found = cursor.take(TOKEN.rowLetter))) {
      this.#add({ number: Number(found[2]), line, side: found[1].toUpperCase() === "D" ? 1 : 2, isLabel: true });
    } else return false;
    if (found[0] !== found[2]) this.game.isDeclared = true;
    return true;
  }

  /** Several pits in one word. */
  #run(): boolean {
    const { cursor } = this, { line } = cursor;
    const labels = cursor.take(TOKEN.unspaced) ?? (this.#isUnspaced ? cursor.take(/[1-6]{2}(?![\d\S])/y) : null);
    const numbers = labels?.[0].split("") ?? cursor.take(TOKEN.dashed)?.[0].split("-");
    this.#isUnspaced ||= labels !== null;
    numbers?.forEach((number) => this.#add({ number: Number(number), line }));
    return numbers !== undefined;
  }

  #moveNumber(): boolean {
    // In a variation, `4)` is its last move.
    if (this.isInVariation && this.cursor.peek(/\d{1,4}\)/y)) return false;
    const { line } = this.cursor, found = this.cursor.take(TOKEN.moveNumber) ?? this.cursor.take(TOKEN.lineNumber);
    if (!found) return false;
    if (this.#number) this.#spoil(message("numberWithoutMove"), this.#number.line);
    this.#number = { value: Number(found[1]), line };
    this.game.isDeclared = true;
    return true;
  }

  #result(): boolean {
    const found = this.cursor.take(TOKEN.result);
    if (found && this.isInVariation) this.addComment(found[0]);
    else if (found) this.game.ending = usualResult(found[0]);
    return found !== null;
  }

  /** A mark or a glyph, for the last move. */
  #annotation(): boolean {
    const { cursor } = this, last = this.#moves.entries.at(-1);
    if (!last || cursor.next === "P") return false;
    const glyph = cursor.take(TOKEN.glyph)?.[0];
    if (glyph) {
      if ((last.glyphs ?? "").length < LIMITS.tagLength) last.glyphs = last.glyphs ? `${last.glyphs} ${glyph}` : glyph;
      return true;
    }
    const found = cursor.peek(TOKEN.mark);
    if (!found) return false;
    const [text, opened, extraTurn, capture, closed = ""] = found;
    if (extraTurn) last.extraTurn = true;
    else last.capture = Number(capture);
    // A bracket that the mark did not open may be a variation's.
    cursor.skip(text.length - (!opened && this.isInVariation ? closed.length : 0));
    return true;
  }

  #bracket(): boolean {
    const { cursor } = this, last = this.#moves.entries.at(-1);
    if (")]".includes(cursor.next) && this.isInVariation) {
      this.#open.pop();
      cursor.skip(1);
      return true;
    }
    if (!"([".includes(cursor.next)) return false;
    const [whole, text] = cursor.peek(TOKEN.brackets) ?? [];
    // A score or a time in brackets is a comment too. If the moves end there, it is also their result.
    if (whole && (usualResult(text!) || /\d:\d/.test(text!) || !isOnlyMoves(text!))) {
      this.addComment(whole);
      cursor.skip(whole.length);
      return true;
    }
    if (!last) return false;
    if (this.#open.length === LIMITS.nesting) this.#spoil(message("deepVariations", LIMITS.nesting));
    else {
      const moves = { entries: [] };
      (last.variations ??= []).push(moves);
      this.#open.push({ moves, line: cursor.line });
    }
    cursor.skip(1);
    return true;
  }

  /** PGN's comment to the end of the line, or what a spreadsheet puts between moves. */
  #semicolon(): void {
    const { cursor } = this, last = this.#moves.entries.at(-1);
    const isInList = this.#semicolonLine === cursor.line;
    const text = isInList ? "" : cursor.restOfLine.replace(/^;+/, "");
    const beforeComment = text.split(/[{;]/)[0];
    const namesSide = /[pdh] ?\d|pit/i.test(beforeComment);
    const isRemark = !isOnlyMoves(beforeComment) || (last?.side !== undefined && !namesSide && !usualResult(text));
    // Moves with spaces between them, and then a space before the semicolon, are not a list of cells.
    const { entries } = this.#moves, isSpaced = cursor.peek(TOKEN.afterSpace) && !/^\s*;/.test(text);
    const standsApart = isSpaced && (entries.at(-2)?.line === cursor.line || last?.side !== undefined);
    const goesOn = text.split("{")[0].trim() === "" || (!standsApart && /;\s*([pdh]\w* ?)?\d/i.test(text));
    if (isRemark && !goesOn) {
      this.addComment(text.trim());
      return void cursor.take(TOKEN.restOfLine);
    }
    if (!goesOn && (isSpaced || /[!?]/.test(text))) this.doubtRestOfLine();
    this.#semicolonLine = cursor.line;
    cursor.skip(1);
  }
}
