import * as Plot from "@observablehq/plot";
import type { Interval } from "../ratings/intervals.ts";
import { drawChart } from "./chart.ts";
import { COLOURS } from "./svg.ts";

interface IntervalChart {
  title: string;
  /** Each with its label. No line joins them, since one would suggest a trend. */
  columns: [string, Interval | undefined][];
  /** The least that the axis spans, so that small differences look small. */
  span: [number, number];
}

/** An interval that has no end runs to the edge, with an arrow. */
export function drawIntervals(document: Document, { title, columns, span }: IntervalChart): SVGElement {
  const known = columns.flatMap(([, interval], index) => interval ? [{ index, ...interval }] : []);
  const ends = [...span, ...known.flatMap(({ low, high }) => [low, high]).filter(Number.isFinite)];
  const [bottom, top] = [Math.min(...ends), Math.max(...ends)];
  const bar = { x: "index", y1: "low", y2: "high", stroke: COLOURS.blue, strokeWidth: 2 };
  const endless = known.filter(({ estimate }) => !Number.isFinite(estimate));
  return drawChart(document, {
    title,
    width: 480,
    height: 190,
    marginTop: 14,
    marginBottom: 28,
    marginLeft: 44,
    x: { type: "point", domain: columns.keys(), tickFormat: (index) => columns[index][0], label: null },
    y: { domain: [bottom, top], grid: true, ticks: 5, label: null, tickFormat: "d" },
    marks: [
      Plot.ruleX(known.map((one) => ({ ...one, low: Math.max(one.low, bottom), high: Math.min(one.high, top) })), bar),
      Plot.dot(known.filter((one) => !endless.includes(one)), { x: "index", y: "estimate", r: 5, fill: COLOURS.blue }),
      Plot.text(endless, {
        x: "index",
        y: ({ estimate }) => estimate > 0 ? top : bottom,
        text: ({ estimate }) => estimate > 0 ? "▲" : "▼",
        fill: COLOURS.blue,
      }),
    ],
  });
}
