// Splits text into games, without playing them. It holds one game at a time, and a fault spoils only the game that it is
// in. Whatever it leaves out, or gives to a game on thin evidence, it remarks on.
import type { Message } from "../../messages/coded.ts";
import { message } from "../../messages/message.ts";
import { isRules } from "../../rules/rule_sets.ts";
import type { Tags } from "../game.ts";
import { Cursor } from "./cursor.ts";
import { Headings } from "./headings.ts";
import { MoveText } from "./move_text.ts";
import { endsInPit, GAME_LABEL, isHeading, looksLikeMoves, mayHoldPlay, skippedText } from "./prose.ts";
import { CLOSING_TAGS, KNOWN_TAG_START, meaningOf, meaningWith, usualSpelling } from "./tags.ts";
import { TOKEN, usualResult } from "./tokens.ts";
import { blankPage, LIMITS, type Scanned, spoil, type WrittenGame } from "./written.ts";

/**
 * - `between games`: a line is a heading or a note, unless it looks like moves. A comment waits for the next game.
 * - `in a game`: it ends at a result, at a tag after its moves or a repeat of its first tag, or at a blank line where it
 *   has neither tags nor sides.
 * - `after a game`: as between games, but a comment or a result that comes next may still be this game's.
 */
type State = "between games" | "in a game" | "after a game";

const CLOSING_TAG_NEXT = new RegExp(String.raw`\s{0,9}\[(${CLOSING_TAGS.join("|")})\b`, "iy");
/** The start of a line, after any number, that is no part of a move which was wrapped. */
const WORDS = /^(\d{1,4}[.)] ?)?(?!p(layer ?)?[12]|pass|pit\b|extra|turn\b|[dh] ?[1-6])\p{L}/iu;
/** Tags on the next lines, one of which names P1. */
const NAMES_BELOW = /(\[[^\n]{1,1100}\n){0,15}?\[ ?(player ?1|oyuncu ?1|white|beyaz)\b/iy;
/** Sowings or other lines, after which a score sheet with no blank line is handed on in parts. */
const PART_SIZE = LIMITS.sowings / 2;

export class Scanner {
  readonly #cursor: Cursor;
  #state: State = "between games";
  #game?: WrittenGame;
  #moves!: MoveText;
  #gameStart = 0;
  #tagCount = 0;
  /** What the game's first tag or heading meant. The next game is likely to begin with the same. */
  #firstTag?: string;
  /** Where the last token ended. */
  #lastLine = -Infinity;
  readonly #headings = new Headings();
  /** Of the last game that headings named. */
  #players?: Tags;
  readonly #found: Scanned[] = [];
  /** Whether anything but white space has been seen. */
  sawText = false;

  /** With `tags`, the text begins among that game's moves. */
  constructor(firstLine = 1, tags?: Tags) {
    this.#cursor = new Cursor(firstLine);
    if (tags) Object.assign(this.#begin(), { tags, isTagged: true });
  }

  /** Takes more text, or null at the end, and returns the games that are now complete, and any remarks. */
  feed(piece: string | null): Scanned[] {
    const cursor = this.#cursor;
    cursor.feed(piece);
    while (cursor.hasMore) {
      if (cursor.take(TOKEN.gap)) continue;
      this.sawText = true;
      const breaks = cursor.line - this.#lastLine;
      const isRuled = breaks > 0 && cursor.take(TOKEN.ruledLine);
      if (!isRuled) this.#step(breaks);
      this.#lastLine = isRuled ? -Infinity : cursor.line;
    }
    if (piece === null) this.#endText();
    return this.#found.splice(0);
  }

  #remark(cause: Message): void {
    this.#found.push({ line: this.#cursor.line, cause });
  }

  get #hasMoves(): boolean {
    return this.#state === "after a game" || (this.#state === "in a game" && this.#game!.entries.length > 0);
  }

  #open(): WrittenGame {
    if (this.#state === "after a game") this.#endGame();
    if (this.#game) return this.#game;
    this.#game = blankPage(this.#cursor.line);
    this.#moves = new MoveText(this.#cursor, this.#game);
    [this.#gameStart, this.#tagCount, this.#firstTag] = [this.#cursor.offset, 0, undefined];
    return this.#game;
  }

  #begin(): WrittenGame {
    const game = this.#open();
    this.#state = "in a game";
    return game;
  }

  #spoil(cause: Message): void {
    spoil(this.#begin(), this.#cursor.line, cause);
  }

  #endGame(): void {
    const game = this.#game;
    if (!game || this.#state === "between games") return;
    this.#moves.finish();
    this.#found.push(game);
    this.#game = undefined;
    this.#state = "between games";
  }

  #endText(): void {
    this.#endGame();
    const { line = 0, comment = "", faults = [] } = this.#game ?? {};
    if (mayHoldPlay(comment)) this.#found.push(skippedText({ line, text: `{${comment}}` }));
    this.#found.push(...faults);
    this.#found.push(...this.#headings.close());
  }

  /** `breaks` counts the line ends since the last token. */
  #step(breaks: number): void {
    const cursor = this.#cursor, { next } = cursor;
    if (breaks > 0 && this.#state === "in a game" && !this.#game!.isTagged) this.#lineBreak(breaks);
    const isInGame = this.#state === "in a game";
    if (next === "[" && !(isInGame && this.#hasMoves && cursor.peek(TOKEN.squareVariation))) return this.#tag(breaks);
    if (next === "{") return this.#comment(breaks);
    if ((breaks > 0 || !isInGame) && !this.#isPlainlyMoves() && this.#otherLine(breaks)) return;
    if (next === "%" || next === "#") return this.#skipLine();

    const game = this.#beginMoves();
    if (cursor.offset - this.#gameStart > LIMITS.gameLength) {
      this.#spoil(message("tooLong", "game", LIMITS.gameLength));
    }
    const standsOut = breaks > 1 || (breaks > 0 && game.entries.at(-1)?.side);
    const isPageNumber = standsOut && game.isTagged && cursor.peek(/\d{1,4}\s{1,99}\[/y);
    if (isPageNumber && this.#hasMoves) this.#moves.doubtRestOfLine();
    this.#moves.read();
    if (game.ending) this.#state = "after a game";
  }

  /** Most lines that programs write begin so, and need no closer look. */
  #isPlainlyMoves(): boolean {
    return this.#cursor.peek(/(\d{1,4}\. )?P[12] pit \d/y) !== null;
  }

  #beginMoves(): WrittenGame {
    if (this.#state === "in a game") return this.#game!;
    const game = this.#begin();
    const { Player1, Player2, Result } = game.tags = this.#headings.take();
    if (Result) this.#firstTag = "Result";
    if (Player1 && Player2) this.#players = { Player1, Player2 };
    return game;
  }

  /** Score sheets with no tags and no results have only a blank or ruled line between games, if that. */
  #lineBreak(breaks: number): void {
    const cursor = this.#cursor, game = this.#game!;
    const last = game.entries.at(-1);
    if (!last || this.#moves.isInVariation) return;
    const goesOn = last.side || Number(cursor.peek(TOKEN.moveNumber)?.[1]) > 1 || cursor.peek(TOKEN.result);
    if (breaks > 1 && !goesOn) this.#state = "after a game";
    else if (game.entries.length + game.asides.length > PART_SIZE && looksLikeMoves(cursor.restOfLine)) {
      game.goesOn = true;
      this.#endGame();
    }
  }

  /** Takes the start of a line unless it is moves, and says whether it did. */
  #otherLine(breaks: number): boolean {
    const cursor = this.#cursor, text = cursor.restOfLine;
    const isInGame = this.#state === "in a game", isTagged = isInGame && this.#game!.isTagged;
    if (isInGame && this.#moves.isInVariation) return false;
    if (this.#labelledLine(breaks, isTagged) || this.#gameLabel(text, isTagged)) return true;
    if (text[0] === ";" && this.#state === "after a game" && breaks < 2) {
      this.#moves.addComment(cursor.take(TOKEN.restOfLine)![0].replace(/^;+/, "").trim());
      return true;
    }
    if ("%#".includes(text[0]) || !isInGame) {
      if (!"%#;".includes(text[0]) && looksLikeMoves(text)) return false;
    } else if (isTagged) {
      if (!this.#isNextHeading(text)) return false;
    } else if (!isHeading(text)) {
      if (!WORDS.test(text) || looksLikeMoves(text)) return false;
      this.#game!.asides.push({ line: cursor.line, text: cursor.take(TOKEN.restOfLine)![0] });
      return true;
    }
    if (isHeading(text) && this.#hasMoves) this.#state = "after a game";
    this.#skipLine();
    return true;
  }

  /** The next game's heading, under a game that has its result in a tag, which would show up any lost moves. */
  #isNextHeading(text: string): boolean {
    const cursor = this.#cursor;
    if (!this.#hasMoves || !cursor.peek(TOKEN.tagBelow, text.length)) return false;
    if (isHeading(text)) return true;
    const hasResult = (usualResult(this.#game!.tags.Result ?? "") ?? "*") !== "*";
    const isMoves = /[[{;]/.test(text) || looksLikeMoves(text) || cursor.peek(TOKEN.pass) || cursor.peek(TOKEN.result);
    return hasResult && !isMoves && WORDS.test(text);
  }

  /** `Hamleler:`, `#2` or `Game 3:`, with moves after it or below it. */
  #gameLabel(text: string, isTagged: boolean): boolean {
    const cursor = this.#cursor, found = cursor.peek(GAME_LABEL);
    if (!found) return false;
    const rest = text.slice(found[0].length).trim(), words = found.groups!.words;
    if (rest === "" ? !isTagged || this.#hasMoves : !looksLikeMoves(rest)) return false;
    if (this.#hasMoves) this.#endGame();
    this.#found.push(...this.#headings.readWithPlayers(found[0], cursor.line));
    const game = this.#beginMoves();
    game.isDeclared = true;
    if (/set/i.test(found[0]) && !words && !isTagged && !game.tags.Player1 && this.#players) {
      Object.assign(game.tags, this.#players);
      this.#remark(message("samePlayers"));
    }
    if (words && !isHeading(words)) this.#moves.addComment(words.trim());
    if (words && mayHoldPlay(words)) this.#remark(message("labelAsComment", words));
    cursor.skip(found[0].length);
    return true;
  }

  /** `Sonuç: 28-20` or `Oyuncu 1: Ege`. */
  #labelledLine(breaks: number, isTagged: boolean): boolean {
    const cursor = this.#cursor, found = cursor.peek(TOKEN.labelledLine);
    const value = found?.[2].trim() ?? "", name = found && meaningWith(found[1], value);
    if (!name || ["GivenMoves", "PitNumbers"].includes(name)) return false;
    // These change how a game is read, so the word alone is not enough.
    if ((name === "Rules" && !isRules(value)) || (name === "Position" && !value.includes("/"))) return false;
    if (name === "Result" ? !usualResult(value) : /^p(?!o)/i.test(found[1]) && /^[\dp]/i.test(value)) return false;
    if (looksLikeMoves(value) && name !== "Result" && name !== "Position" && !/^\d{1,4}$/.test(value)) return false;
    if (this.#closes(name, found, breaks)) {
      this.#addTag(name, value);
      this.#state = "after a game";
    } else if (isTagged && !this.#hasMoves) this.#addTag(name, value);
    else if (isTagged && breaks < 2) return false;
    else {
      this.#endGame();
      this.#found.push(...this.#headings.set(name, value, cursor.line));
    }
    cursor.skip(found[0].length);
    return true;
  }

  /** Stops at a tag, since joined files may have no line break between them. */
  #skipLine(): void {
    const cursor = this.#cursor, { line, restOfLine } = cursor;
    const tagAt = restOfLine.search(KNOWN_TAG_START), text = tagAt > 0 ? restOfLine.slice(0, tagAt) : restOfLine;
    cursor.skip(text.length);
    if (this.#state === "after a game") this.#endGame();
    if (this.#state !== "in a game") this.#found.push(...this.#headings.readWithPlayers(text, line));
    const below = cursor.peek(/\n([^\n]{1,200})/y)?.[1] ?? "";
    const mayBeFirstMoves = this.#state !== "in a game" && !"%;".includes(text[0]) && endsInPit(text);
    if (mayBeFirstMoves && !text.startsWith("# ") && looksLikeMoves(below)) this.#open().asides.push({ line, text });
    else if (mayHoldPlay(text)) this.#found.push(skippedText({ line, text }));
  }

  /** What stands below a token: nothing, a blank line, or text that touches it. */
  #below({ length }: string): { isEnd: boolean; touches: boolean; next: string } {
    const [, blanks, next] = this.#cursor.peek(/(\s{0,999})(\S?)/y, length)!;
    return { isEnd: next === "", touches: next !== "" && !/\n[^]*\n/.test(blanks), next };
  }

  /** Whether a tag that follows a game's moves is that game's, and not the start of the next one. */
  #closes(name: string, { 0: text }: RegExpExecArray, breaks: number): boolean {
    if (!CLOSING_TAGS.includes(name) || !this.#hasMoves) return false;
    const { tags, ending = "*", line } = this.#game!;
    const below = this.#below(text);
    if (below.isEnd) return true;
    if (this.#firstTag === name) return false;
    const touchesAbove = breaks < 2;
    const touchesBelow = below.touches && !this.#cursor.peek(CLOSING_TAG_NEXT, text.length);
    if (touchesAbove !== touchesBelow) return touchesAbove;
    const isTaken = name === "Result" ? (tags.Result ?? "*") !== "*" || ending !== "*" : name in tags;
    if (name === "Result") this.#remark(message("resultBetween", isTaken ? undefined : line));
    return !isTaken;
  }

  #addTag(name: string, value: string): void {
    const game = this.#game!, { tags } = game, { line } = this.#cursor;
    if (++this.#tagCount > LIMITS.tags) return spoil(game, line, message("tooManyTags", LIMITS.tags));
    const differs = Object.hasOwn(tags, name) && tags[name] !== value;
    if (differs && !(name === "Result" && tags[name] === "*")) spoil(game, line, message("twoTags", name));
    tags[name] = value;
  }

  /** Whether new tags begin here, under those of a game that has no moves. */
  #followsBareResult(breaks: number): boolean {
    if (breaks < 2 || this.#state !== "in a game") return false;
    const meanings = Object.keys(this.#game!.tags).map(meaningOf);
    return meanings.includes("Player1") && meanings.includes("Result") && this.#cursor.peek(NAMES_BELOW) !== null;
  }

  #tag(breaks: number): void {
    const cursor = this.#cursor;
    const found = cursor.peek(TOKEN.tag) ?? cursor.peek(TOKEN.looseTag) ?? cursor.peek(TOKEN.bareTag);
    const name = found ? usualSpelling(found[1]) : "";
    if (!found || !this.#closes(meaningOf(name) ?? name, found, breaks)) {
      const repeatsFirst = this.#state === "in a game" && name === Object.keys(this.#game!.tags)[0];
      if (this.#hasMoves || repeatsFirst || this.#followsBareResult(breaks)) this.#endGame();
      const game = this.#begin();
      if (!game.isTagged) this.#found.push(...this.#headings.close());
      this.#firstTag ??= meaningOf(name) ?? name;
      game.isTagged = true;
    }
    if (found) {
      this.#addTag(name, (found[0].includes('"') ? found[2] : found[2].trim()).replace(/\\(["\\])/g, "$1"));
      return cursor.skip(found[0].length);
    }
    const text = cursor.restOfLine, isLong = text.length > LIMITS.tagLength;
    this.#spoil(isLong ? message("tooLong", "tag", LIMITS.tagLength) : message("badTag", text));
    cursor.skip(text.length);
  }

  /** After a game, a comment is still that game's, unless it is nearer to the next one. */
  #comment(breaks: number): void {
    if (this.#state === "after a game" && breaks > 0) {
      const below = this.#below(this.#cursor.peek(TOKEN.comment)?.[0] ?? "{");
      const headsNext = below.touches ? breaks > 1 : breaks > 1 && !below.isEnd && !"[{".includes(below.next);
      if (headsNext) this.#endGame();
    }
    if (this.#state === "between games") this.#open();
    this.#moves.readComment();
  }
}
