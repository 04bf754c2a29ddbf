// Observable Plot, as one self-contained SVG. Plot's own titles and legends are HTML, which an image cannot hold.
import * as Plot from "@observablehq/plot";
import { refuse } from "../../engine/checks.ts";
import { COLOURS, FONT, svgMaker } from "./svg.ts";

export interface ChartOptions extends Omit<Plot.PlotOptions, "title" | "subtitle" | "caption" | "document"> {
  title?: string;
}

const INK = "#222";
const MARGIN = 12;
const LINE = 22;
const CHARACTER_WIDTH = 7;

/** A swatch and a name for each category, in as many lines as it takes. */
function legendOf(document: Document, width: number, top: number, colour?: Plot.Scale): [SVGElement[], number] {
  if (colour?.type !== "ordinal" && colour?.type !== "categorical") return [[], top];
  const svg = svgMaker(document);
  let x = MARGIN, y = top + LINE;
  const items = [...colour.domain ?? []].flatMap((category) => {
    const length = 32 + CHARACTER_WIDTH * String(category).length;
    if (x + length > width) [x, y] = [MARGIN, y + LINE];
    const left = (x += length) - length;
    return [
      svg("rect", { x: left, y: y - 11, width: 12, height: 12, rx: 2, fill: colour.apply(category) }),
      svg("text", { x: left + 17, y, "font-size": 12 }, String(category)),
    ];
  });
  return [items, y];
}

/** Categories get colour-blind-safe colours and a legend. A white background keeps it legible on dark pages. */
export function drawChart(document: Document, chart: ChartOptions): SVGElement {
  const svg = svgMaker(document);
  if (typeof chart !== "object" || !chart) refuse("the chart", "an object of Plot's options", chart);
  const { title, color, style, ...options } = chart;
  const palette = color?.scheme || color?.range ? {} : { range: Object.values(COLOURS) };
  const plot = Plot.plot({
    width: 680,
    marginLeft: 52,
    marginTop: 30,
    marginBottom: 42,
    ...options,
    style: { fontSize: "12px", fontFamily: FONT, color: INK, ...typeof style === "object" && style },
    color: { ...palette, ...color, legend: false },
    document,
  });
  const [width, plotHeight] = ["width", "height"].map((side) => Number(plot.getAttribute(side)));
  const titleBottom = title ? LINE + 2 : 0;
  const scale = color?.legend === false ? undefined : plot.scale("color");
  const [legend, top] = legendOf(document, width, titleBottom, scale);
  const height = top + 4 + plotHeight;
  // Its style sheet adds nothing that we use, and a strict content security policy would refuse it.
  plot.querySelector("style")?.remove();
  plot.setAttribute("y", String(top + 4));
  const heading = title ? [svg("text", { x: MARGIN, y: titleBottom, "font-size": 15, "font-weight": 600 }, title)] : [];
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, width, height, role: "img", "aria-label": title ?? "", fill: INK },
    svg("rect", { width, height, rx: 8, fill: "#fff" }),
    svg("g", { "font-family": FONT }, ...heading, ...legend),
    plot as SVGElement,
  );
}
