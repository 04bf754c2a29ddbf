import { InputError } from "../../../engine/errors.ts";
import { type Message, worded } from "../../../engine/messages/coded.ts";
import type { Language } from "../../review/words.ts";
import { settings } from "../kept/settings.ts";
import { en } from "./en.ts";
import { tr } from "./tr.ts";

/** The chosen language, or else the first of the browser's that we speak. */
export function language(): Language {
  const wanted = [settings.value.language, ...navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase())];
  return wanted.find((code) => code === "en" || code === "tr") ?? "en";
}

export const words = (): typeof en => language() === "tr" ? tr : en;

/** What the toolkit says, in the page's language and terms. Its tables are fetched when they are first needed. */
export async function reworded(said: Message | string): Promise<string> {
  return worded(
    said,
    await import("./messages.ts").then(({ PAGE_WORDINGS }) => PAGE_WORDINGS[language()], () => undefined),
  );
}

export const reasonOf = (error: Error): Message | string => error instanceof InputError ? error.reason : error.message;
