// Dates as people and spreadsheets write them, in English or Turkish.
import { fold } from "../text.ts";
import type { Tags } from "./game.ts";

export const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;
export type DateOrder = typeof DATE_ORDERS[number];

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

const WEEKDAY = /\b(mon|tue|wed|thu|fri|sat|sun|pa?z|pts|sal|car|crs|per|prs|cum|cmt|cts)[a-z]*/;
const TIME = /[t ]\d\d?:\d\d.*$| \d\d?\.\d\d$/;
/** Excel counts days from here. Its numbers of five digits are the years 1927 to 2173. */
const EXCEL_EPOCH = Date.UTC(1899, 11, 30);
const DAY_MILLISECONDS = 86_400_000;
/** A year of two digits below this is in our century. */
const PIVOT_YEAR = 69;

function monthNamed(word: string): number {
  return word.length < 3 ? 0 : 1 + MONTHS.findIndex((names) => names.some((name) => name.startsWith(word)));
}

function dayFrom(year: string, month: string, day: string): string | undefined {
  if (!/^(\d\d){1,2}$/.test(year) || !/^\d\d?$/.test(day)) return undefined;
  const century = year.length === 4 ? 0 : Number(year) < PIVOT_YEAR ? 2000 : 1900;
  const monthIndex = (/\d/.test(month) ? Number(month) : monthNamed(month)) - 1;
  const date = new Date(Date.UTC(century + Number(year), monthIndex, Number(day)));
  return date.getUTCMonth() === monthIndex ? date.toISOString().slice(0, 10) : undefined;
}

const readingAt = (milliseconds: number): Map<DateOrder, string> =>
  new Map([["ymd", new Date(milliseconds).toISOString().slice(0, 10)]]);

/** The day that a text means in each order that can read it, as YYYY-MM-DD. */
export function dateReadings(text: string): Map<DateOrder, string> {
  const date = fold(text).replace(WEEKDAY, "").replace(TIME, "").replace(/(\d)(st|nd|rd|th)\b/, "$1").trim();
  if (/^\d{5}([.,]\d+)?$/.test(date)) return readingAt(EXCEL_EPOCH + parseInt(date) * DAY_MILLISECONDS);
  // pandas writes milliseconds to JSON.
  if (/^1\d{12}$/.test(date)) return readingAt(Number(date));
  const parts = /^(\d{4})(\d\d)(\d\d)$/.exec(date)?.slice(1) ?? date.match(/\d+|[a-z]+/g);
  if (parts?.length !== 3 || /^\d\d? \d\d? \d\d$/.test(date)) return new Map();
  const [a, b, c] = parts;
  // Only with dashes does anyone put a short year first.
  const mayBeYearFirst = a.length === 4 || /^\d+-\d+-/.test(date);
  const days = { dmy: dayFrom(c, b, a), mdy: dayFrom(c, a, b), ymd: mayBeYearFirst ? dayFrom(a, b, c) : undefined };
  return new Map(DATE_ORDERS.flatMap((order) => days[order] ? [[order, days[order]]] : []));
}

export const isDate = (text: string): boolean => /\D/.test(text) && dateReadings(text).size > 0;

/** A date as YYYY-MM-DD, or undefined if the text could mean no day, or more than one. Dots are day first. */
export function parseDate(text: string, order?: DateOrder): string | undefined {
  const readings = dateReadings(text), days = [...new Set(readings.values())];
  if (days.length === 1) return days[0];
  return order ? readings.get(order) : /^\D*\d+\./.test(text) ? readings.get("dmy") : undefined;
}

/** The day of a game, if its tags give one that can be read. */
export const dayOf = (tags: Tags): string | undefined => parseDate(tags.Date ?? "");

/** In the local time zone, as YYYY-MM-DD. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}
