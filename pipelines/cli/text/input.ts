import type { Language } from "../../../analysis/review/words.ts";
import { message } from "../../../engine/messages/message.ts";
import type { InputCounts } from "../../archives/archive.ts";
import { commandMessage, inLanguage } from "../../archives/messages.ts";
import { note } from "../../system/terminal/output.ts";

/** Ends a command with the counts of games, and with exit code 1 if any was rejected. */
export function noteOnInput({ games, rejected, unreadableFiles }: InputCounts, kept: number, lang?: Language): void {
  note(inLanguage(message("tally", games + rejected, kept, rejected, games - kept, unreadableFiles), lang));
  if (rejected + unreadableFiles > 0) Deno.exitCode ||= 1;
}

/** The same for a list of positions, whose bad lines have scrolled away by now. */
export function noteOnBadLines(badLines: number, lang?: Language): void {
  if (badLines === 0) return;
  note(inLanguage(commandMessage("badLines", badLines), lang));
  Deno.exitCode ||= 1;
}
