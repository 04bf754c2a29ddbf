import type { InputCounts } from "../../archives/archive.ts";
import { count, plural } from "../../system/terminal/format.ts";
import { note } from "../../system/terminal/output.ts";

/** Ends a command with the counts of games, and with exit code 1 if any was rejected. */
export function noteOnInput({ games, rejected, unreadableFiles }: InputCounts, kept = games): void {
  const parts = [`${plural(games + rejected, "game")} read`, `${count(kept)} kept`, `${count(rejected)} rejected`];
  if (kept < games) parts.push(`${count(games - kept)} left out`);
  if (unreadableFiles > 0) parts.push(`${plural(unreadableFiles, "file")} unreadable`);
  note(parts.join(", "));
  if (rejected + unreadableFiles > 0) Deno.exitCode ||= 1;
}

/** The same for a list of positions, whose bad lines have scrolled away by now. */
export function noteOnBadLines(badLines: number): void {
  if (badLines === 0) return;
  note(`${plural(badLines, "line")} rejected`);
  Deno.exitCode ||= 1;
}
