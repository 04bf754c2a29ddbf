import * as Plot from "@observablehq/plot";
import { checkOptions, NUMBER, TEXT } from "../../engine/checks.ts";
import { playerName } from "../../engine/notation/game.ts";
import { marginFor } from "../../engine/rules/game_state.ts";
import { signed } from "../figures.ts";
import { errorPlies, REVIEW, type Review } from "../review/review.ts";
import { LANGUAGE, type Language, REVIEW_WORDS } from "../review/words.ts";
import { drawChart } from "./chart.ts";
import { COLOURS } from "./svg.ts";

const ERROR_COLOURS = { inaccuracy: COLOURS.sky, mistake: COLOURS.orange, blunder: COLOURS.red };

export interface GraphOptions {
  language?: Language;
  title?: string;
  width?: number;
  /** Only this player's errors get a dot. */
  player?: string;
}

/** Pixels above and below the values, so that no line or dot runs through a name. */
const NAME_BAND = 24;

const GRAPH_OPTIONS = { language: LANGUAGE, title: TEXT, width: NUMBER.or(680), player: TEXT };

/** P1's value after each move: solid where it is proven, dashed where it is not, with a dot on each error. */
export function drawValueGraph(document: Document, review: Review, options: GraphOptions = {}): SVGElement {
  const { language, title, width, player } = checkOptions("drawValueGraph", GRAPH_OPTIONS, options);
  const words = REVIEW_WORDS[language];
  const { moves, game } = REVIEW.read("the review", review);
  const points = moves.map((move, ply) => {
    const forP1 = (margin: number): number => marginFor({ player: 1 }, move, margin);
    const after = moves[ply + 1]
      ? marginFor({ player: 1 }, moves[ply + 1], moves[ply + 1].value)
      : forP1(move.value - move.loss);
    return { ply: ply + 1, before: forP1(move.value), after, move };
  });
  const steps = (exact: boolean): (number | undefined)[][] =>
    points.flatMap(({ ply, before, after, move }) =>
      move.exact === exact ? [[ply - 1, before], [ply, after]] : [[ply, undefined]]
    );
  const reach = Math.max(8, ...points.flatMap(({ before, after }) => [Math.abs(before), Math.abs(after)]));
  const errors = errorPlies(review, player).map((ply) => points[ply]);
  const kinds = ["inaccuracy", "mistake", "blunder"] as const;
  // A name is cut short at so many ems, which fit on a phone.
  const corner = { dx: 6, fill: "#666", lineWidth: 20, textOverflow: "ellipsis" } as const;
  return drawChart(document, {
    title,
    width,
    height: 240,
    marginLeft: 40,
    x: { label: words.move, domain: [0, Math.max(moves.length, 5)], ticks: width / 90, tickFormat: "d" },
    y: {
      label: words.stonesAhead,
      domain: [-reach, reach],
      inset: NAME_BAND,
      ticks: 5,
      grid: true,
      tickFormat: (value) => signed(value),
    },
    color: {
      domain: [words.proven, words.estimated, ...kinds.map((kind) => words.classes[kind])],
      range: [COLOURS.black, COLOURS.grey, ...kinds.map((kind) => ERROR_COLOURS[kind])],
    },
    marks: [
      Plot.areaY(points.length ? [[0, points[0].before], ...points.map(({ ply, after }) => [ply, after])] : [], {
        x: "0",
        y: "1",
        fill: COLOURS.blue,
        fillOpacity: 0.12,
      }),
      Plot.ruleY([0], { strokeOpacity: 0.5 }),
      Plot.text([`▲ ${playerName(game, 1)}`], { frameAnchor: "top-left", ...corner }),
      Plot.text([`▼ ${playerName(game, 2)}`], { frameAnchor: "bottom-left", dy: -2, ...corner }),
      Plot.line(steps(false), { stroke: COLOURS.grey, strokeWidth: 2, strokeDasharray: "4 4" }),
      Plot.line(steps(true), { stroke: COLOURS.black, strokeWidth: 2 }),
      Plot.dot(errors, {
        x: "ply",
        y: "after",
        r: 5,
        stroke: "#fff",
        fill: ({ move }) => words.classes[move.class as typeof kinds[number]],
      }),
    ],
  });
}
