// The tags that MPGN knows: their usual spelling and order, and how people write their values.
import { isRules } from "../../rules/rule_sets.ts";
import { fold } from "../../text.ts";
import type { Tags } from "../game.ts";

const KNOWN = [
  "Event",
  "Site",
  "Date",
  "Round",
  "Player1",
  "Player2",
  "Result",
  "PitNumbers",
  "Rules",
  "Position",
  "GivenMoves",
  "TimeControl",
  "Termination",
];
const SPELLINGS = new Map(KNOWN.map((name) => [name.toLowerCase(), name]));

/** What else people call a tag or a spreadsheet's column, as `headingKey` leaves it. */
const SYNONYMS = {
  Event: "tournament turnuva etkinlik",
  Site: "yer",
  Date: "tarih",
  Round: "tur raunt",
  Player1: "oyuncu1 1oyuncu birincioyuncu p1 playerone firstplayer white beyaz south",
  Player2: "oyuncu2 2oyuncu ikincioyuncu p2 playertwo secondplayer black siyah north",
  Result: "sonuc netice score skor",
  Rules: "variant ruleset kural kurallar",
  Position: "fen startposition startingposition initialposition startpos startfen baslangickonumu",
  Starter: "starter starts started startedby baslayan baslayanoyuncu ilkoynayan",
  /** A starter's name, or else a pit. */
  FirstMove: "firstmove ilkhamle",
};
const MEANINGS = new Map([
  ...SPELLINGS,
  ...Object.entries(SYNONYMS).flatMap(([name, words]) => words.split(" ").map((word) => [word, name] as const)),
]);

/** On a score sheet, a heading with one of these holds for all the games below it. */
export const SHARED_TAGS = ["Event", "Site", "Date", "Round", "Rules"];

/** They may be written under the moves. */
export const CLOSING_TAGS = ["Result", "Termination"];

export const pickTags = (tags: Tags, isWanted: (name: string) => boolean): Tags =>
  Object.fromEntries(Object.entries(tags).filter(([name]) => isWanted(name)));

/** A name without its letter case, accents, spaces and punctuation. */
export const headingKey = (name: string): string => fold(name).replace(/[^\p{L}\p{N}]/gu, "");

/** The tag that a name stands for, in English or Turkish. */
export function meaningOf(name: string): string | undefined {
  // Tür is a kind, and Tur a round.
  return KNOWN.includes(name) ? name : /^tür$/i.test(name.trim()) ? undefined : MEANINGS.get(headingKey(name));
}

/** The same, with the names that are too common to go by unless the value is a position or a rule set. */
export function meaningWith(name: string, value: string): string | undefined {
  const known = meaningOf(name);
  if (known) return known;
  if (/,\s*\d+\s*\//.test(value)) {
    return /^(start|setup|board|konum|pozisyon|baslangic)$/.test(fold(name)) ? "Position" : undefined;
  }
  return isRules(value) && /^(game|gametype|oyun|varyant|mode)$/.test(fold(name)) ? "Rules" : undefined;
}

/** Where a game's tags begin. It is never part of a comment or a heading. */
export const KNOWN_TAG_START = new RegExp(`(?<!\\\\)\\[(?=(?:${KNOWN.join("|")}) ["“])`, "i");

export const TAG_NAME = /^\p{L}[\p{L}\p{N}_-]*$/u;

/** A tag's name as we write it, which is one word. */
export function usualSpelling(name: string): string {
  if (KNOWN.includes(name)) return name;
  const word = name.replace(/^([12])\. ?(.*)/, "$2$1").replaceAll(" ", "");
  // A Turkish keyboard changes the case of i to İ, and of I to ı.
  return SPELLINGS.get(word.replace(/[İı]/g, "i").toLowerCase()) ?? word;
}

/** Known tags in their usual order, then the others as they came. */
export function inUsualOrder(tags: Tags): [string, string][] {
  const place = (name: string): number => KNOWN.includes(name) ? KNOWN.indexOf(name) : KNOWN.length;
  return Object.entries(tags).sort(([a], [b]) => place(a) - place(b));
}
