import type { Language } from "../../../analysis/review/words.ts";
import { message } from "../../../engine/messages/message.ts";
import type { InputCounts } from "../../archives/archive.ts";
import { InputNotes } from "../../archives/input_notes.ts";
import { plural } from "../../system/terminal/format.ts";
import { note } from "../../system/terminal/output.ts";

/** Ends a command with the counts of games, and with exit code 1 if any was rejected. */
export function noteOnInput({ games, rejected, unreadableFiles }: InputCounts, kept: number, lang?: Language): void {
  new InputNotes({ lang }).say(message("tally", games + rejected, kept, rejected, games - kept, unreadableFiles));
  if (rejected + unreadableFiles > 0) Deno.exitCode ||= 1;
}

/** The same for a list of positions, whose bad lines have scrolled away by now. */
export function noteOnBadLines(badLines: number): void {
  if (badLines === 0) return;
  note(`${plural(badLines, "line")} rejected`);
  Deno.exitCode ||= 1;
}
