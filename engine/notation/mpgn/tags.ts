// The tags that MPGN knows: their usual spelling and order, and how people write their values.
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
  Starter: "starter starts started startedby baslayan baslayanoyuncu ilkoynayan",
  /** A starter's name, or else a pit. */
  FirstMove: "firstmove ilkhamle",
};
const MEANINGS = new Map([
  ...SPELLINGS,
  ...Object.entries(SYNONYMS).flatMap(([name, words]) => words.split(" ").map((word) => [word, name] as const)),
]);

/** On a score sheet, a heading with one of these holds for all the games below it. */
export const SHARED_TAGS = ["Event", "Site", "Date", "Round"];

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

const MONTHS = [
  "january ocak",
  "february subat",
  "march mart",
  "april nisan",
  "may mayis",
  "june haziran",
  "july temmuz",
  "august agustos",
  "september eylul",
  "october ekim",
  "november kasim",
  "december aralik",
].map((names) => names.split(" "));

/** The first three letters of each month, in folded text. */
export const MONTH_STARTS = MONTHS.flat().map((name) => name.slice(0, 3));

function monthNamed(word: string): number {
  return word.length < 3 ? 0 : 1 + MONTHS.findIndex((names) => names.some((name) => name.startsWith(word)));
}

function yearMonthDay(text: string): number[] | undefined {
  const date = fold(text).replace(/[t ]\d\d?:\d\d.*$/, "").replace(/(\d)(st|nd|rd|th)\b/, "$1");
  const parts = /^\d{8}$/.test(date) ? [date.slice(0, 4), date.slice(4, 6), date.slice(6)] : date.match(/\d+|[a-z]+/g);
  if (parts?.length !== 3) return undefined;
  const [a, b, c] = parts.map((part) => /\d/.test(part) ? Number(part) : monthNamed(part));
  if (/^\d{4}$/.test(parts[0])) return [a, b, c];
  if (!/^\d{4}$/.test(parts[2])) return undefined;
  if (/[a-z]/.test(parts[0]) || b > 12) return [c, a, b];
  // Dots are the Turkish and European form, day first. With slashes or dashes, 01/02 could be either.
  return /[a-z]/.test(parts[1]) || a > 12 || a === b || date.includes(".") ? [c, b, a] : undefined;
}

/** A date as YYYY-MM-DD, or undefined if the text could mean no day, or more than one. */
export function parseDate(text: string): string | undefined {
  const [year, month, day] = /^\d{4}-\d\d-\d\d$/.test(text) ? text.split("-").map(Number) : yearMonthDay(text) ?? [];
  const date = new Date(Date.UTC(year, month - 1, day));
  if (date.getUTCFullYear() !== year || date.getUTCMonth() !== month - 1 || date.getUTCDate() !== day) return undefined;
  return `${String(year).padStart(4, "0")}-${String(month).padStart(2, "0")}-${String(day).padStart(2, "0")}`;
}

/** The day of a game, if its tags give one that can be read. */
export const dayOf = (tags: Tags): string | undefined => parseDate(tags.Date ?? "");
