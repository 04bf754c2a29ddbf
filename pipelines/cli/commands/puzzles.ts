import { DIFFICULTIES, type Puzzle, THEMES } from "../../../analysis/puzzles/puzzle.ts";
import { minePuzzles, PUZZLE_OPTIONS } from "../../batch/puzzles/mine_puzzles.ts";
import { plural, table } from "../../system/terminal/format.ts";
import { note, print, printJson, withRules } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { stopSignal } from "../interrupt.ts";
import { ARCHIVE_FLAGS, ARCHIVE_STONES, ARCHIVES_HELP } from "../shared_flags.ts";
import { noteOnInput } from "../text/input.ts";

function spread(puzzles: Puzzle[]): string {
  const cells = (some: Puzzle[]): number[] =>
    DIFFICULTIES.map((level) => some.filter(({ difficulty }) => difficulty === level).length);
  const rows = THEMES.map((theme) => [theme, ...cells(puzzles.filter(({ themes }) => themes.includes(theme)))]);
  return table([["Theme", ...DIFFICULTIES], ...rows, ["All puzzles", ...cells(puzzles)]]);
}

async function run(paths: string[], { json, ...options }: Flags<typeof PUZZLE_OPTIONS>): Promise<void> {
  const { rules, puzzles, out, worksheet, games, resumedGames, input } = await minePuzzles(paths, {
    ...options,
    signal: stopSignal(),
  });
  if (json) puzzles.forEach((puzzle) => printJson(withRules(rules, puzzle)));
  else if (games > 0) print(spread(puzzles));
  if (resumedGames > 0) note(`${plural(resumedGames, "game")} had already been mined in this folder.`);
  if (out) note(`Wrote ${plural(puzzles.length, "puzzle")} to ${out}, and to ${worksheet} for printing`);
  noteOnInput(input, games, options.lang);
}

export const puzzlesCommand = defineCommand("puzzles", {
  summary: "Make puzzles and worksheets from games, or from a player's errors",
  examples: ["data/sample.mpgn --out puzzles", "data/sample.mpgn --player easy --missed --count 12 --lang tr"],
  notes: ARCHIVES_HELP,
  checks: PUZZLE_OPTIONS,
  flags: {
    ...ARCHIVE_STONES,
    ...ARCHIVE_FLAGS,
    "--count <n>": "the most to keep, spread over themes and difficulty",
    "--missed":
      "take every move by which --player, or else anyone, spoilt a win or a draw; any move that holds it is right",
    "--lang <language>": "of the worksheet, and of the messages about the input",
  },
}).argument("<file...>").action(run);
