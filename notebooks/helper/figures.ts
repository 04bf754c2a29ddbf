// Means and intervals over plain rows, and a chart of them.
import * as Plot from "@observablehq/plot";
import { estimateMean } from "../../analysis/mod.ts";
import { chart, type Row } from "./showing.ts";

type Measure<T> = (row: T) => number | boolean;

/** A row for each group, in order of appearance: the columns that its rows share, their `count`, and its figures. */
function summarize<T>(rows: T[], by: (keyof T)[], figuresOf: (group: T[]) => Row): Row[] {
  const groups = Map.groupBy(rows, (row) => JSON.stringify(by.map((key) => row[key])));
  return [...groups.values()].map((group) => ({
    ...Object.fromEntries(by.map((key) => [key, group[0][key]])),
    count: group.length,
    ...figuresOf(group),
  }));
}

/** Groups rows by some of their columns, with `count` and the mean of each measure. */
export function means<T>(rows: T[], by: (keyof T)[], measures: Record<string, Measure<T>>): Row[] {
  return summarize(rows, by, (group) => {
    const meanOf = (measure: Measure<T>) => group.reduce((sum, row) => sum + Number(measure(row)), 0) / group.length;
    return Object.fromEntries(Object.entries(measures).map(([name, measure]) => [name, meanOf(measure)]));
  });
}

/**
 * As `means`, for one measure: its `mean`, and a 95% interval from `low` to `high`. Rows that agree in the column
 * `sample`, such as the moves of a `game`, are not taken to be independent.
 */
export function intervals<T>(rows: T[], by: (keyof T)[], measure: Measure<T>, sample?: keyof T): Row[] {
  return summarize(rows, by, (group) => {
    const samples = Map.groupBy(group, (row, index) => sample === undefined ? index : row[sample]);
    return estimateMean([...samples.values()].map((rows) => rows.map((row) => Number(measure(row)))));
  });
}

export interface IntervalChartOptions {
  title: string;
  /** Of the axis. */
  label: string;
  /** The column that names each line, and one that splits a line into colours. */
  by: string;
  series?: string;
  percent?: boolean;
  /** Where to draw a line to compare with. */
  reference?: number;
}

/** Draws rows that have a `mean`, a `low` and a `high`, in their order. */
export function intervalChart(rows: Row[], options: IntervalChartOptions): object {
  const { title, label, by, series, percent, reference } = options;
  const nameOf = (row: Row): string => String(row[by]), seriesOf = (row: Row): string => String(row[series ?? ""]);
  const names = [...new Set(rows.map(nameOf))], colours = [...new Set(rows.map(seriesOf))];
  const place = { fy: nameOf, y: seriesOf, stroke: seriesOf };
  return chart({
    title,
    height: 76 + names.length * (16 + 12 * colours.length),
    marginLeft: 20 + 7 * Math.max(...names.map(({ length }) => length)),
    x: { label, percent, grid: true, nice: true },
    fy: { label: null, domain: names, axis: "left" },
    y: { axis: null, domain: colours },
    color: { domain: colours, legend: series !== undefined },
    marks: [
      Plot.ruleX(reference === undefined ? [] : [reference]),
      Plot.ruleY(rows, { ...place, x1: "low", x2: "high", strokeWidth: 2 }),
      Plot.dot(rows, { ...place, x: "mean", fill: seriesOf, r: 3.5 }),
    ],
  });
}
