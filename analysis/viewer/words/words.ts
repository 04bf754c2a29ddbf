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

/** What the toolkit says of a fault, in the page's language and terms. The phrases are fetched when one first occurs. */
export async function reworded(cause: string): Promise<string> {
  return await import("./causes.ts").then(({ causeIn }) => causeIn(language(), cause), () => cause);
}
