// What MPGN's pieces look like, as programs write them and people type them. Each pattern matches at one place only,
// and its repeats are bounded, so that no text can make reading slow.

const QUOTES = `"“”„‟″«»`;
const NAME = String.raw`(\p{L}[\p{L}\p{N}_-]{0,99})`;
const QUOTED_VALUE = String.raw`[\s:=]{0,99}[${QUOTES}'‘’](.{0,1000}?)[${QUOTES}'‘’]\s{0,9}`;
const BARE_VALUE = String.raw`[ :=]+([^\]\n${QUOTES}]{1,1000})`;

export const TOKEN = {
  /** Blanks and separators, with the invisible marks that editors leave, and the Ctrl-Z that ends a DOS file. */
  gap: /[\s,;|\u200b-\u200f\u2060\0\cZ]+/y,
  /** `-----` or `=====` on a line of its own. */
  ruledLine: /[-=_~–—─]{3,500}[^\S\n]{0,99}(?:\n\s{0,99}|$)/y,
  /** One line that only blank or ruled lines keep from a tag: `Round 2`. */
  lineBeforeTag: /([^\n[{]{1,200})\n[-=_~–—─\s]{0,999}(?=\[)/y,
  /** `12.`, `12...` or `12)`. */
  moveNumber: /\d{1,4}(?:\.{1,3}|\)|…)/y,
  /** `P1 pit 4`, `Player 2: 9`, `pit 4` or `4`: the side and the pit. Not the first part of `1/2` or `0.5`. */
  sowing: /(?:p(?:layer)?\s{0,9}([12])(?:[\s:.,]{1,99}|(?=p)))?(?:p[iİı]t[\s:#]{0,99})?(\d{1,4})(?![\d½/]|\.\d)/iy,
  /** `pass` or `P2 passed`, which other mancala games have. */
  pass: /(?:p[12]\s{1,99})?pass(?:ed|es)?\b/iy,
  /** `(extra turn)` or `(✦ +3)`: the words, or the stones. The symbol may be whatever an encoding made of ↺ or ✦. */
  mark: /(?:\(\s{0,9})?(?:[^\s\w()[\]{}+]{1,4}\s{0,99})?(?:(extra[\s-]{0,99}turn|↺)|\+\s?(\d\d?))(?:\s{0,9}\))?/iy,
  /** `!`, `?!` and the like. */
  glyph: /[!?]{1,2}/y,
  /** `*`, or two scores with any dash or a colon between: `28-20`, `1:0`, `½–½`. Not the start of a date. */
  result: /\*|(\d\d?|½|1\/2|0[.,]5)[ \t\u00a0]?[-‐‑‒–—−:][ \t\u00a0]?(\d\d?|½|1\/2|0[.,]5)(?![\d/-]|[.,]5)/y,
  /** `[Name "value"]`, with backslashes for escapes. */
  tag: /\[[^\S\n]{0,9}(\p{L}[\p{L}\p{N}_-]{0,99})[^\S\n]{0,99}"((?:[^"\\\n]|\\.){0,1000})"[^\S\n]{0,9}\]/uy,
  /** `[Name “value”]`, `[Name: 'value']` or `[Name value]`: the name, then the quoted or else the bare value. */
  looseTag: new RegExp(String.raw`\[\s{0,9}${NAME}(?:${QUOTED_VALUE}|${BARE_VALUE})\]`, "uy"),
  /** `{text}`, with backslashes for escapes. */
  comment: /\{((?:[^{}\\]|\\[^]){0,10000})\}/y,
  gapBeforeComment: /[ \t]*(?=\{)/y,
  restOfLine: /[^\n]{1,2000}/y,
  /** At least one character, so that the scanner always moves on. */
  word: /[^][^\s[{]{0,60}/y,
};

/** A result in its usual spelling, or undefined if the text is not one. */
export function usualResult(text: string): string | undefined {
  TOKEN.result.lastIndex = 0;
  const found = TOKEN.result.exec(text.trim());
  if (found?.[0] !== text.trim()) return undefined;
  const side = (half: string): string => /^\d+$/.test(half) ? String(Number(half)) : "1/2";
  return found[0] === "*" ? "*" : `${side(found[1])}-${side(found[2])}`;
}

/** A line names a side and a pit, or begins with a side or `pit` and a number, or with three small numbers. */
const SURELY_MOVES = /\bp[12]\s+pit\b|^(\d+[.)]\s*)?(p[12]\W+|pit\s*)\d|^(\d\d?[\s,;|]+){3}/i;

/** Otherwise it is moves if all its words are small numbers, or at least four and half of them. */
export function looksLikeMoves(text: string): boolean {
  const line = text.split("{")[0].replace(/½|1\/2|0[.,]5\b/g, "1").trim();
  if (SURELY_MOVES.test(line)) return true;
  const words = line.split(/[\s,;|*–—-]+/).filter(Boolean);
  const pits = words.filter((word) => /^\d\d?[.)]?$/.test(word)).length;
  return pits > 0 && pits >= Math.min(Math.max(4, words.length / 2), words.length);
}
