import assert from "node:assert/strict";
import * as Plot from "@observablehq/plot";
import { JSDOM } from "jsdom";
import { drawBoard, drawChart } from "../../../analysis/mod.ts";
import { GameState } from "../../../engine/mod.ts";

Deno.test("a drawing is a well-formed SVG file however it is saved, and names in it stay text", () => {
  const { document, XMLSerializer } = new JSDOM("").window;
  const name = `<b>"A" & B</b>`;
  const drawings = [
    drawBoard(document, GameState.start(), { names: [name, "C"] }),
    drawChart(document, { title: name, marks: [Plot.dot([{ kind: "a", x: 1 }], { x: "x", fill: "kind" })] }),
  ];
  for (const text of drawings.flatMap((svg) => [svg.outerHTML, new XMLSerializer().serializeToString(svg)])) {
    const root = new JSDOM(text, { contentType: "image/svg+xml" }).window.document.documentElement;
    assert.deepEqual([root.namespaceURI, root.textContent.includes(name)], ["http://www.w3.org/2000/svg", true]);
  }
});
