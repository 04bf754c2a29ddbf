// How values draw themselves in a notebook.
import { JSDOM } from "jsdom";
import * as analysis from "../../analysis/mod.ts";
import * as core from "../../engine/mod.ts";
import { saveSvg } from "../../pipelines/mod.ts";

export type Row = Record<string, unknown>;
export type Bundle = Record<string, string>;

const DISPLAY = Symbol.for("Jupyter.display");
const { window } = new JSDOM("");
export const document: Document = window.document;

/** Makes a value draw itself, without changing its fields. */
export function drawn<T extends object>(value: T, bundle: (self: T) => Bundle): T {
  return Object.defineProperty(value, DISPLAY, {
    configurable: true,
    value(this: T) {
      return bundle(this);
    },
  });
}

const SVG_TYPE = "image/svg+xml";

/** nbconvert 6 strips an SVG output bare, so the same image comes as HTML too, which every viewer of notebooks prefers. */
export function image(svg: Element): Bundle {
  const text = new window.XMLSerializer().serializeToString(svg).replace(/(?!\n)\p{Cc}/gu, "\ufffd");
  const img = document.createElement("img");
  img.src = `data:${SVG_TYPE};base64,${new TextEncoder().encode(text).toBase64()}`;
  img.alt = svg.getAttribute("aria-label") ?? "";
  return { [SVG_TYPE]: text, "text/html": img.outerHTML, "text/plain": img.alt };
}

function cellText(cell: unknown): string {
  if (typeof cell === "number") return String(Number(cell.toFixed(Math.abs(cell) < 1 ? 3 : 2)));
  return Array.isArray(cell) ? cell.map(cellText).join(" ") : String(cell ?? "–");
}

export function tableBundle(rows: Row[], columns = Object.keys(rows[0] ?? {}), most = 25): Bundle {
  const lines = [columns, ...rows.slice(0, most).map((row) => columns.map((name) => cellText(row[name])))];
  const element = document.createElement("table");
  lines.forEach((cells, index) => {
    const line = (index === 0 ? element.createTHead() : element.tBodies[0] ?? element.createTBody()).insertRow();
    for (const text of cells) line.appendChild(document.createElement(index === 0 ? "th" : "td")).textContent = text;
  });
  if (rows.length > most) element.createCaption().textContent = `The first ${most} of ${rows.length} rows`;
  return { "text/html": element.outerHTML, "text/plain": lines.map((cells) => cells.join("\t")).join("\n") };
}

export function bundleOf(value: unknown): Bundle {
  if (typeof value !== "object" || value === null) return { "text/plain": String(value) };
  if (DISPLAY in value) return (value[DISPLAY] as () => Bundle)();
  return Array.isArray(value) && typeof value[0] !== "object"
    ? { "text/plain": cellText(value) }
    : tableBundle([value].flat() as Row[]);
}

/** Shows boards, charts, rows or text. The kernel can drop a cell's last output unless it is given a moment. */
export async function show(...values: unknown[]): Promise<void> {
  for (const value of values) await Deno.jupyter.display(bundleOf(await value), { raw: true });
  await new Promise((resolve) => setTimeout(resolve, 50));
}

/** Writes a chart, a board, or anything else that draws as a picture, to an SVG file. It replaces only an SVG. */
export function save(figure: unknown, path: string): void {
  if (figure instanceof Promise) {
    throw new core.InputError("save needs a figure, and not a promise of one: await it first");
  }
  const svg = bundleOf(figure)[SVG_TYPE];
  if (!svg) throw new core.InputError("save needs a chart, a board, a position, a game or a review");
  saveSvg(svg, path);
}

/** Some columns of some rows. */
export function table(rows: object[], columns?: string[], mostRows?: number): object {
  return drawn({}, () => tableBundle(rows as Row[], columns, mostRows));
}

/** Takes Observable Plot's options. The title and the colour legend become part of the image. */
export function chart(options: analysis.ChartOptions): object {
  return drawn({}, () => image(analysis.drawChart(document, options)));
}

/** A position with marks or notes on its pits. */
export function board(state: core.GameState, options?: analysis.BoardOptions): object {
  return drawn({}, () => image(analysis.drawBoard(document, state, options)));
}

drawn(core.GameState.prototype, (state) => image(analysis.drawBoard(document, state)));
