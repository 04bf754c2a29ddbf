// What MPGN's pieces look like, as programs write them and people type them. Each pattern matches at one place only,
// and its repeats are bounded, so that no text can make reading slow.

const QUOTES = `"“”„‟″«»`;
const WORD = String.raw`[\p{L}\p{N}_-]`;
/** `Event`, `Pit Numbers` or `1. Oyuncu`. */
const NAME = String.raw`((?:[12]\. ?)?\p{L}${WORD}{0,99}(?: ${WORD}{1,30}){0,3})`;
/** Before a value with no quotes, only a side's number can be told from the value. */
const SHORT_NAME = String.raw`((?:player|oyuncu) [12]|\p{L}${WORD}{0,99})`;
const QUOTED_VALUE = String.raw`[\s:=]{0,99}[${QUOTES}'‘’](.{0,1000}?)[${QUOTES}'‘’]\s{0,9}`;
const BARE_VALUE = String.raw`[ :=]+([^\]\n${QUOTES}]{1,1000})`;
const NEXT_LABEL = String.raw`[,;|\t] ?(?=[\p{L}\d .]{2,20}: )`;
const POINTS = String.raw`(\d\d?|½|1/2|0[.,]5)`;
const GLYPH = String.raw`[!?]{1,2}|\$\d{1,3}|[‼⁇⁈⁉±∓⩲⩱∞□]|(?:\+/?[-−=]|[-−=]/?\+|=)(?![-−=+]|(?<=\+) ?\d\d?\))`;

export const TOKEN = {
  /** Blanks and separators, with the invisible marks that editors leave, and the Ctrl-Z that ends a DOS file. */
  gap: /[\s,|\u200b-\u200f\u2060\0\cZ]+/y,
  /** `-----` or `=====` on a line of its own. */
  ruledLine: /[-=_~–—─]{3,500}[^\S\n]{0,99}(?=\n|$)/y,
  /** Only blank or ruled lines, and then a tag. */
  tagBelow: /[^\S\n]{0,99}\n[-=_~–—─\s]{0,999}\[/y,
  /** `12.`, `12...` or `12)`. */
  moveNumber: /(\d{1,4})(?:\.{1,3}|\)|…)/y,
  /** `12:` or `12-` at the start of a line, where two pits follow to tell it from a result. */
  lineNumber: /(?<![^\n])(\d{1,4})(?::| ?[-–]) (?=\d\d? \d)/y,
  /** In place of P1's move, as in `1. ... 9`. */
  ellipsis: /\.{2,3}|…/y,
  /** `P1 pit 4`, `Player 2: 9`, `pit 4` or `4`: the side and the pit. Not the first part of `1/2` or `0.5`. */
  sowing: /(?:p(?:layer)?\s{0,9}([12])(?:[\s:.,]{1,99}|(?=p)))?(?:p[iİı]t[\s:#]{0,99})?(\d{1,4})(?![\d½/]|\.\d)/iy,
  /** `D5` in the lower row, or `H1` in the upper. */
  rowLetter: /([dh]) ?([1-6])(?![\d/]|\.\d)(?: ?- ?(?=[dh]))?/iy,
  /** Labels with nothing between them. Two might be one pit. */
  unspaced: /[1-6]{3,2000}(?![\d/)]|\.\S|\. )/y,
  /** `4-5-6-1`, which is too long for a result or a date. */
  dashed: /\d\d?(?: ?- ?\d\d?){3,2000}(?![\d-])/y,
  /** `pass` or `P2 passed`, which other mancala games have. */
  pass: /(?:p[12]\s{1,99})?pass(?:ed|es)?\b/iy,
  /** `(extra turn)` or `(✦ +3)`: the words, or the stones. The symbol may be whatever an encoding made of ↺ or ✦. */
  mark: /(\(\s{0,9})?(?:[^\s\w()[\]{}+]{1,4}\s{0,99})?(?:(extra[\s-]{0,99}turn|↺)|\+\s?(\d\d?))(\s{0,9}\))?/iy,
  /** `!?`, `$2`, `=`, `∓` or `+-`. Not the question mark that an encoding left of a mark's symbol. */
  glyph: new RegExp(String.raw`(?!(?<=\s)\?{1,3}\s?(?:extra|\+\d))(?:${GLYPH})`, "iy"),
  /** `*`, or two scores with any dash or a colon between: `28-20`, `1:0`, `½–½`. Not the start of a date. */
  result: new RegExp(String.raw`\*|${POINTS}[ \t\u00a0]?[-‐‑‒–—−:][ \t\u00a0]?${POINTS}(?![\d/-]|[.,]5)`, "y"),
  /** `[Name "value"]`, with backslashes for escapes. */
  tag: new RegExp(String.raw`\[[^\S\n]{0,9}${NAME}[^\S\n]{0,99}"((?:[^"\\\n]|\\.){0,1000})"[^\S\n]{0,9}\]`, "uy"),
  /** `[Name “value”]` or `[Name: 'value']`. */
  looseTag: new RegExp(String.raw`\[\s{0,9}${NAME}${QUOTED_VALUE}\]`, "uy"),
  /** `[Name value]`. */
  bareTag: new RegExp(String.raw`\[\s{0,9}${SHORT_NAME}${BARE_VALUE}\]`, "iuy"),
  /** `Name: value`, as a score sheet has it. */
  labelledLine: new RegExp(
    String.raw`${NAME} ?[:=][^\S\n]{0,99}([^\n[{]{1,1000}?)(?:${NEXT_LABEL}|(?=[\n[{]|$))`,
    "uy",
  ),
  /** `{text}`, with backslashes for escapes. */
  comment: /\{((?:[^{}\\]|\\[^]){0,10000})\}/y,
  /** Round brackets on one line, with none inside. */
  brackets: /\(([^(){}\n]{0,1000})\)/y,
  /** A square bracket that opens on a move, and so not on a tag. */
  squareVariation: /\[ ?(?:\d{1,4}\.{1,3} ?(?=[pdh\d])|(?:p[12]\W{1,2})?pit ?\d|[dh]?\d\d?[\s\]!?]|p[12] \d)/iy,
  afterSpace: /(?<=\s)/y,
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

/** `+ - -`, `-/+`, `1F-0F` or `0K-0K`: the result of a game that was not played, which is `*` if nobody came. */
export function forfeitResult(text: string): string | undefined {
  const marks = text.replace(/[–—−]/g, "-").replace(/\s/g, "").replace(/1[fkh]/gi, "+").replace(/0[fkh]/gi, "-");
  if (/^\+[-/:]?-$/.test(marks)) return "1-0";
  if (/^-[-/:]?\+$/.test(marks)) return "0-1";
  // A dash or two by themselves only fill an empty cell.
  return /^-[-/:]-$/.test(marks) && text !== "---" ? "*" : undefined;
}

const ONE_GLYPH = new RegExp(`^(?:${GLYPH})$`);

export const isGlyph = (text: string): boolean => ONE_GLYPH.test(text);
