import type { Language } from "../../../analysis/review/words.ts";

/** A day such as 2026-03-14, with the month in words, which no reader can take for the day. */
export function dayText(day: string, language: Language, hasYear: boolean): string {
  const format = { day: "numeric", month: "short", year: hasYear ? "numeric" : undefined, timeZone: "UTC" } as const;
  return new Date(day).toLocaleDateString(language === "en" ? "en-GB" : language, format);
}
