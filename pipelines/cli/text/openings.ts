// Openings as terminal text.
import { signed, valueText } from "../../../analysis/figures.ts";
import type { OpeningMove, OpeningView, Trap } from "../../../analysis/openings/explorer.ts";
import type { OpeningHabit } from "../../../analysis/openings/player_openings.ts";
import type { Chooser, Results } from "../../../analysis/openings/statistics.ts";
import type { MoveContext } from "../../../analysis/openings/who_played.ts";
import { total } from "../../../engine/numbers.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { plain } from "../../../engine/text.ts";
import type { Openings } from "../../batch/book/gather_statistics.ts";
import { boardText, count, percent, plural, table } from "../../system/terminal/format.ts";

const theoryText = ({ value, exact }: Pick<OpeningMove, "value" | "exact">): string =>
  value === null ? "-" : valueText(value, exact);

function scoreText({ score, scoreLow, scoreHigh }: Partial<Results>): string {
  return typeof score === "number"
    ? `${percent(score, 0)} (${Math.round(100 * scoreLow!)}-${Math.round(100 * scoreHigh!)})`
    : "-";
}

const CONTEXT_HEADS = ["Expected", "Beyond (95%)"];
const CONTEXT_HELP =
  "Expected is the score that the players' ratings predict, and Beyond is how far the move beat that.";
const SUPPLIER_HELP =
  "Where one player made most of a move's games, its score cannot be told apart from their strength.";
const isRated = ({ expected }: Partial<MoveContext>): boolean => typeof expected === "number";

function contextCells(move: Partial<MoveContext>): string[] {
  if (!isRated(move)) return ["-", "-"];
  const [excess, low, high] = [move.excess, move.excessLow, move.excessHigh].map((share) => signed(100 * share!));
  return [percent(move.expected!, 0), move.excessLow === null ? excess : `${excess} (${low} to ${high})`];
}

const supplierCells = ({ mostlyBy, games }: Partial<MoveContext & Results>): string[] =>
  mostlyBy ? [`${mostlyBy.player} (${percent(mostlyBy.games / games!, 0)})`] : [];

function practiceText({ moves, games }: OpeningView): string {
  const rated = moves.some(isRated), given = total(moves.map(({ given }) => given!));
  const supplied = moves.some(({ mostlyBy }) => mostlyBy);
  const heads = ["Played", "Won", "Drawn", "Lost", "Score (95%)", ...rated ? CONTEXT_HEADS : [], "Margin", "Reached"];
  const rows = moves.map((move) => [
    move.pit,
    theoryText(move),
    ...[move.games!, move.wins!, move.draws!, move.losses!].map(count),
    scoreText(move),
    ...rated ? contextCells(move) : [],
    move.margin === null ? "-" : signed(move.margin!, 1),
    // A rare position may have been left out.
    move.reached! < move.games! ? "-" : count(move.reached!),
    ...supplierCells(move),
  ]);
  return [
    `${table([["Pit", "Value", ...heads, ...supplied ? ["Mostly by"] : []], ...rows], "r")}\n`,
    "Played counts this move here. Reached counts the position after it, by any order of moves.",
    ...rated ? [CONTEXT_HELP] : [],
    ...supplied ? [SUPPLIER_HELP] : [],
    ...given > 0
      ? [`In ${given < games! ? count(given) : "all"} of the games, the move here was assigned, not chosen.`]
      : [],
  ].join("\n");
}

function uncountedText({ games }: OpeningView, { depth, minGames = 1 }: Counting): string {
  const counted = `the depth that was counted, ${plural(depth!, "sowing")}`;
  if (games! > 0) return `Reached in ${plural(games!, "game")}. Its moves are past ${counted}.`;
  const rare = minGames > 1 ? `, or for positions that fewer than ${minGames} games reached` : "";
  return `The position was not counted: there are no statistics past ${counted}${rare}.`;
}

type Counting = Pick<Openings, "depth" | "minGames">;

export function openingText(state: GameState, view: OpeningView, counting: Counting): string {
  const { games, moves, exact, counted } = view;
  const worth = `Value ${theoryText(view)} for P${state.player} (${exact ? "proven" : "an estimate"}).`;
  const head = `${state}\n\n${boardText(state)}\n\n${
    view.value === null ? "Not in the book, but `solve --moves` proves it." : worth
  }`;
  if (counted) return `${head} Reached in ${plural(games!, "game")}.\n\n${practiceText(view)}`;
  const values = table([["Pit", "Value"], ...moves.map((move) => [move.pit, theoryText(move)])], "r");
  return `${head}${games === undefined ? "" : ` ${uncountedText(view, counting)}`}\n\n${values}`;
}

export const SHIPPED_TEXT =
  "These are engine games. Their first moves were assigned evenly, independently of the players, who chose the rest.\n" +
  "For your own games, see `book stats`.";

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
  const rated = traps.some(isRated), supplied = traps.some(({ mostlyBy }) => mostlyBy);
  const heads = ["After", "Pit", "Played", "Share", "Value", "Score (95%)", ...rated ? CONTEXT_HEADS : []];
  const rows = traps.map((trap) => [
    trap.line.join(" ") || "start",
    trap.pit,
    count(trap.games),
    percent(trap.share, 0),
    signed(trap.value),
    scoreText(trap),
    ...rated ? contextCells(trap) : [],
    trap.best,
    signed(trap.before),
    ...supplierCells(trap),
  ]);
  const notes = [...rated ? [CONTEXT_HELP] : [], ...supplied ? [SUPPLIER_HELP] : []];
  return [
    "Traps: popular moves that provably lose a game that was not lost.",
    table([[...heads, "Better", "Worth", ...supplied ? ["Mostly by"] : []], ...rows]),
    ...notes.length > 0 ? [notes.join("\n")] : [],
  ].join("\n\n");
}
