// Figures, tables, boards and commands as text.
import type { GameState } from "../../../engine/rules/game_state.ts";
import { plain } from "../../../engine/text.ts";

export { count, plural } from "../../../analysis/figures.ts";

export const compact = (n: number): string =>
  n.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
export const percent = (share: number, digits = 1, language = "en"): string =>
  share.toLocaleString(language, { style: "percent", minimumFractionDigits: digits });

export function duration(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(seconds < 1 ? 3 : 1)} s`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes} min ${Math.floor(seconds % 60)} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** Columns in line. `align` has an `l` or `r` for each; columns past its end go right. */
export function table(rows: (string | number)[][], align = "l"): string {
  const cells = rows.map((row) => row.map((cell) => plain(String(cell))));
  const widths: number[] = [];
  for (const row of cells) row.forEach((cell, i) => widths[i] = Math.max(widths[i] ?? 0, cell.length));
  const pad = (cell: string, i: number): string => align[i] === "l" ? cell.padEnd(widths[i]) : cell.padStart(widths[i]);
  return cells.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

export interface BoardStyle {
  /** The number to print beside a pit. The default is its index. */
  label?: (pit: number) => number;
  /** Colours a slot's count. */
  paint?: (slot: number, text: string) => string;
}

export function boardText(
  state: Pick<GameState, "pits" | "player" | "gameOver">,
  { label = (pit) => pit, paint = (_, text) => text }: BoardStyle = {},
): string {
  const top = [12, 11, 10, 9, 8, 7];
  const bottom = [0, 1, 2, 3, 4, 5];
  const slot = (index: number): string => paint(index, `[${String(state.pits[index]).padStart(2)}]`);
  const labels = (pits: number[]): string => pits.map((pit) => `${String(label(pit)).padStart(3)} `).join(" ");
  const turn = (side: number): string => `P${side}${!state.gameOver && state.player === side ? " to move" : ""}`;
  return [
    `     ${labels(top)}`.trimEnd(),
    `     ${top.map(slot).join(" ")}       ${turn(2)}`,
    `${slot(13)} ${" ".repeat(29)} ${slot(6)}`,
    `     ${bottom.map(slot).join(" ")}       ${turn(1)}`,
    `     ${labels(bottom)}`.trimEnd(),
  ].join("\n");
}

const shellWord = (word: string): string => /^[\w%+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** One of our commands, as a shell takes it. A flag that is true has no value, and a list is several. */
export function commandText(command: string, flags: Record<string, unknown>, more: string[] = []): string {
  const given = Object.entries(flags).filter(([, value]) => value !== undefined && value !== false);
  const words = given.flatMap(([flag, value]) => value === true ? [`--${flag}`] : [`--${flag}`, value].flat());
  return ["mangala", ...command.split(" "), ...words, ...more].map(String).map(shellWord).join(" ");
}
