// Openings as terminal text.
import { signed, valueText } from "../../../analysis/figures.ts";
import type { OpeningMove, OpeningView, Trap } from "../../../analysis/openings/explorer.ts";
import type { OpeningHabit } from "../../../analysis/openings/player_openings.ts";
import type { Chooser, Results } from "../../../analysis/openings/statistics.ts";
import { total } from "../../../engine/numbers.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { plain } from "../../../engine/text.ts";
import { boardText, count, percent, plural, table } from "../../system/terminal/format.ts";

const theoryText = ({ value, exact }: Pick<OpeningMove, "value" | "exact">): string =>
  value === null ? "-" : valueText(value, exact);

function scoreText({ score, scoreLow, scoreHigh }: Partial<Results>): string {
  return typeof score === "number"
    ? `${percent(score, 0)} (${Math.round(100 * scoreLow!)}-${Math.round(100 * scoreHigh!)})`
    : "-";
}

function practiceCells(move: OpeningMove): string[] {
  const { games, wins, draws, losses, margin, reached } = move;
  if (games === undefined) return [];
  const marginText = margin === null ? "-" : signed(margin!, 1);
  return [...[games, wins!, draws!, losses!].map(count), scoreText(move), marginText, count(reached!)];
}

export function openingText(state: GameState, view: OpeningView): string {
  const { games, moves, exact } = view;
  const worth = `Value ${theoryText(view)} for P${state.player} (${exact ? "proven" : "an estimate"}).`;
  const value = view.value === null ? "Not in the book." : worth;
  const board = `${state}\n\n${boardText(state)}`;
  const rows = moves.map((move) => [move.pit, theoryText(move), ...practiceCells(move)]);
  if (games === undefined) return `${board}\n\n${value}\n\n${table([["Pit", "Value"], ...rows], "r")}`;
  const heads = ["Pit", "Value", "Played", "Won", "Drawn", "Lost", "Score (95%)", "Margin", "Reached"];
  return `${board}\n\n${value} Reached in ${plural(games, "game")}.\n\n${table([heads, ...rows], "r")}\n\n` +
    "Played counts this move here. Reached counts the position after it, by any order of moves.";
}

export const chooserText = ({ player, side }: Chooser): string =>
  plain(`Only the choices of ${player} as P${side} are counted.`);

const HABITS_SHOWN = 12, DEPARTURES_SHOWN = 3;

function habitRows({ line, games, wins, draws, losses, departures }: OpeningHabit): (string | number)[][] {
  const opening = [line.join(" "), ...[games, wins, draws, losses].map(count)];
  if (departures.length === 0) return [[...opening, "-"]];
  return departures.slice(0, DEPARTURES_SHOWN).map(({ line, pit, best, loss, games }, i) => [
    ...i === 0 ? opening : opening.map(() => ""),
    ...[line.join(" ") || "start", pit, best, loss, count(games)],
  ]);
}

export function habitsText({ player, side }: Chooser, habits: OpeningHabit[], hasBook: boolean): string {
  const games = total(habits.map((habit) => habit.games));
  if (games === 0) return plain(`${player} chose no opening as P${side}.`);
  const left = total(habits.flatMap(({ departures }) => departures.map((departure) => departure.games)));
  const heads = [
    "Opening",
    "Games",
    "Won",
    "Drawn",
    "Lost",
    "Leaves proven play after",
    "Pit",
    "Better",
    "Loses",
    "Games",
  ];
  const rarer = habits.length > HABITS_SHOWN ? ` The commonest ${HABITS_SHOWN} of ${habits.length} are shown.` : "";
  return [
    plain(
      `${player} as P${side}, in ${plural(games, "game")}. An opening runs to the end of their first turn.${rarer}`,
    ),
    table([heads, ...habits.slice(0, HABITS_SHOWN).flatMap(habitRows)], "lrrrrl"),
    hasBook
      ? `They left proven play in ${plural(left, "game")}. In ${
        count(games - left)
      } they kept to it as far as the book goes.`
      : "Where they leave proven play takes a book: give --book.",
  ].join("\n\n");
}

export function trapsText(traps: Trap[]): string {
  if (traps.length === 0) return "No traps: the book proves no popular move to be losing.";
  return `Traps: popular moves that provably lose a game that was not lost.\n\n` + table([
    ["After", "Pit", "Played", "Share", "Value", "Score (95%)", "Better", "Worth"],
    ...traps.map((trap) => [
      trap.line.join(" ") || "start",
      trap.pit,
      count(trap.games),
      percent(trap.share, 0),
      signed(trap.value),
      scoreText(trap),
      trap.best,
      signed(trap.before),
    ]),
  ]);
}
