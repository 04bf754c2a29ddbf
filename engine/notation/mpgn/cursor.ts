import { TOKEN } from "./tokens.ts";
import { LIMITS } from "./written.ts";

/** No token is longer, so one that starts this far from the end of the text is whole. */
const LOOK_AHEAD = 2 * LIMITS.commentLength + 2000;

/** A place in a text that arrives in pieces. It keeps only what lies ahead. */
export class Cursor {
  #text = "";
  #at = 0;
  #end = 0;
  /** Characters that have been dropped from the front of the text. */
  #dropped = 0;
  #nextNewline = -1;

  constructor(public line: number) {}

  /** Takes more text, or null at the end. */
  feed(piece: string | null): void {
    const kept = Math.min(this.#at, 1);
    this.#dropped += this.#at - kept;
    this.#text = this.#text.slice(this.#at - kept) + (piece ?? "");
    this.#at = kept;
    this.#nextNewline = this.#text.indexOf("\n", kept);
    this.#end = this.#text.length - (piece === null ? 0 : LOOK_AHEAD);
  }

  get hasMore(): boolean {
    return this.#at < this.#end;
  }

  /** From the start of the whole text. */
  get offset(): number {
    return this.#dropped + this.#at;
  }

  get next(): string {
    return this.#text[this.#at] ?? "";
  }

  get restOfLine(): string {
    return this.peek(TOKEN.restOfLine)?.[0] ?? "";
  }

  /** Matches a sticky pattern here, or so many characters further on. */
  peek(pattern: RegExp, ahead = 0): RegExpExecArray | null {
    pattern.lastIndex = this.#at + ahead;
    return pattern.exec(this.#text);
  }

  take(pattern: RegExp): RegExpExecArray | null {
    const found = this.peek(pattern);
    if (found) this.skip(found[0].length);
    return found;
  }

  skip(characters: number): void {
    this.#at += characters;
    for (; this.#nextNewline >= 0 && this.#nextNewline < this.#at; this.line++) {
      this.#nextNewline = this.#text.indexOf("\n", this.#nextNewline + 1);
    }
  }
}
