// Tells moves from the other text that people write around them.
import { message } from "../../messages/message.ts";
import { fold } from "../../text.ts";
import { isDate, MONTH_STARTS } from "../dates.ts";
import type { Tags } from "../game.ts";
import type { Aside, Remark } from "./written.ts";

/** A line names a side and a pit, or begins with a side or `pit` and a number, or with three small numbers. */
const SURELY_MOVES = /\bp[12]\s+pit\b|^(\d+[.)]\s*)?(p[12]\W+|pit\s*)\d|^(\d\d?[\s,;|]+){3}|^([dh][1-6]\W*){3}/i;
/** Twelve labels or more, with few spaces or none. */
const UNSPACED = /^([1-6] ?){12}/;

/** Otherwise it is moves if all its words are small numbers, or at least four and half of them. */
export function looksLikeMoves(text: string): boolean {
  const line = text.split("{")[0].replace(/½|1\/2|0[.,]5\b/g, "1").replace(/[!?]|\$\d+|\.{2,3}|…/g, " ").trim();
  if (SURELY_MOVES.test(line) || UNSPACED.test(line)) return true;
  if (/^\d\d?[./-]\d\d?[./-]\d{4}/.test(line)) return false;
  const words = line.replace(/\([^()]*\)|\s;.*/g, " ").split(/[\s,;|*(–—-]+/).filter(Boolean);
  const pits = words.filter((word) => /^(\d\d?[.)](?!\d\d\.))?[dh]?\d\d?[.):]?$/i.test(word)).length;
  return pits > 0 && pits >= Math.min(Math.max(4, words.length / 2), words.length);
}

/** Nothing but pits, sides, marks, glyphs and results. */
export const isOnlyMoves = (text: string): boolean =>
  /\d/.test(text) && !/\p{L}/u.test(text.replace(/player|p[iİı]t|extra[\s-]*turn|[pdh](?= ?\d)/gi, ""));

const GAME_WORD = "game|oyun|set|board|masa|match|ma[cç]|no";
const ROUND_WORD = "round|tur|raunt";
const numbered = (words: string): string =>
  String.raw`(?:${words})\.? ?[#:]? ?(\d{1,5}(?:\.\d{1,3})?)(?!\d)|(\d{1,5})\.? ?(?:${words})(?!\p{L})`;

const ROUND = new RegExp(String.raw`(?<![\p{L}\d])(?:${numbered(ROUND_WORD)})`, "iu");
const HEADING_PART = String.raw`(?:${numbered(`${GAME_WORD}|${ROUND_WORD}|page|sayfa`)})`;
const HEADING = new RegExp(String.raw`^\W{0,9}(?:${HEADING_PART})`, "iu");
const MONTH = `(?:${MONTH_STARTS.join("|")})[a-z]{0,6}`;
/** In folded text. */
const DATE = String.raw`\d{1,4}[./-]\d\d?[./-]\d{2,4}|(?:\d\d?[-–])?\d\d? ${MONTH}\b(?: \d{4})?|${MONTH} \d\d?, \d{4}`;
const FIRST_DATE = new RegExp(DATE, "u");
/** So many that they are a game, and not one turn's sowings. */
const MANY_PITS = String.raw`(?=(?:[dh]?\d\d?[!? ,-]{1,3}){11}|[1-6]{12})`;
const LABELS = [
  // Hamleler:   #3   Game 3:   3. Oyun
  String.raw`(?:moves|hamleler|hamle|notation|notasyon)(?: ?:| (?=\d))`,
  String.raw`#(?:\d{1,5}[.:)]?| \d{1,5}[.:)])(?=\s)`,
  String.raw`(?:${numbered(GAME_WORD)})[.:)]?`,
  // (3)   3:   3 -   or a spreadsheet's first column
  String.raw`(?:\(\d{1,5}\)|\d{1,5}:) ${MANY_PITS}`,
  String.raw`\d{1,5}(?:[\t;,|] ?| ?[-–] )(?=(?:\d\d? ){11})`,
  // Anything else that ends in a colon, such as a round or the players
  String.raw`(?<words>(?=[^:\n]{0,80}\p{L})[^:\n[{]{1,80}): {0,9}${MANY_PITS}`,
];

/** What stands in front of a game's moves, on their line. */
export const GAME_LABEL = new RegExp(`(?:${LABELS.join("|")})`, "iuy");

/** In prose, `4-5-12` is more likely three moves. */
const isPlainlyDate = (text: string): boolean => /\d{4}|[./]/.test(text) && isDate(text);

/** As it is written, since the whole file decides the order of day and month. */
export function dateIn(text: string): string | undefined {
  const [date = ""] = FIRST_DATE.exec(fold(text)) ?? [];
  return isPlainlyDate(date) ? date : undefined;
}

/** It begins like `Round 3` or `2. Tur`, or is a date, and holds nothing that could be played. */
export function isHeading(text: string): boolean {
  return (HEADING.test(text) || (/^\d/.test(text) && isPlainlyDate(text))) && !mayHoldPlay(text);
}

const tidied = (text: string): string => text.normalize().replace(/\s+/g, " ").trim();

export function roundIn(text: string): string | undefined {
  const found = ROUND.exec(tidied(text));
  return found?.[1] ?? found?.[2];
}

/** One word, or a few with capitals, so that a sentence is no name. */
const PLAYER = String.raw`(\p{L}[\p{L}\d'’_-]{0,39}|\p{Lu}[\p{L}'’.-]{0,39}(?: \p{Lu}[\p{L}'’.-]{0,39}){1,3})`;
const PAIRING = new RegExp(String.raw`^${PLAYER} (?:[vV][sS]?\.?|versus) ${PLAYER} ?:?$`, "u");

/** From `Red vs Blue` or `Round 3: Red vs Blue`. A dash would be ambiguous: `Spring Cup - Ankara`. */
export function playersIn(text: string): Tags {
  const found = PAIRING.exec(tidied(text).replace(HEADING, "").replace(/^[ :.,)–—-]+/, ""));
  return found ? { Player1: found[1], Player2: found[2] } : {};
}

/** Numbers that are plainly something else: dates with any time, seasons, headings and ordinals. */
const HARMLESS = new RegExp(
  [
    String.raw`(?:${DATE})(?:[ t,]{1,2}\d\d?:\d\d(?::\d\d)?)?`,
    String.raw`\d{4}[-/]\d{2,4}`,
    HEADING_PART,
    String.raw`\d+(?:\. (?=\p{L})|st|nd|rd|th)`,
  ].join("|"),
  "giu",
);
const PIT_OR_SCORE = /(?<![\p{L}\d])[dh]?(1[0-3]|\d|[1-6]{3,})(?!\d)|\d\d? ?[-‐‑‒–—−:] ?\d|1⁄2/u;
const OUTCOME =
  /\b(won|wins|lost|resign|draw\b|drawn|kazan[da]|kaybet|berabere|terk\b|galip|(winner|result|sonuc|skor) ?:)/;

/** Whether leaving this text out could lose a move or a result. */
export function mayHoldPlay(text: string): boolean {
  const rest = fold(text).replace(HARMLESS, " ");
  return PIT_OR_SCORE.test(rest) || OUTCOME.test(rest);
}

/** Whether it could be the start of the moves on the next line. */
export const endsInPit = (text: string): boolean =>
  /(?<![-–:]|[-–]\s)\b[dh]?\d\d?\W*$/i.test(text) && mayHoldPlay(text);

export const skippedText = ({ line, text }: Aside): Remark => (
  { line, cause: message("skippedText", text.trim()) }
);
