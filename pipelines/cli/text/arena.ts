// What `selfplay` and `tournament` both say.
import { plain } from "../../../engine/text.ts";
import type { ArenaResult } from "../../batch/arena/arena.ts";
import { DEFAULT_GAMES } from "../../batch/arena/arena_options.ts";
import { forfeitText, overrunText } from "../../players/misconduct.ts";
import { count, plural } from "../../system/terminal/format.ts";
import { note, warn } from "../../system/terminal/output.ts";
import { playerGradesText } from "./grades.ts";

export function noteOnRun(result: ArenaResult & { games: number }, asked = DEFAULT_GAMES): void {
  const { games, resumedGames, interrupted } = result;
  if (asked % 2 === 1) note(`Games are played in pairs, so ${count(asked)} is rounded up to ${count(asked + 1)}.`);
  if (resumedGames === games && games > 0 && !interrupted) {
    note("This run is already finished, and is only being shown again. Use another --seed for new games.");
  } else if (resumedGames > 0) {
    note(`Resumed after ${plural(resumedGames, "game")}.`);
  }
  result.overruns.map(overrunText).forEach(warn);
}

/** What follows the ratings. */
export function conductText({ forfeits, grades }: ArenaResult): string {
  const lines = forfeits.map((kind) => `\n${plain(forfeitText(kind))}`);
  return `${lines.join("")}${grades ? `\n\n${playerGradesText(grades)}` : ""}`;
}
