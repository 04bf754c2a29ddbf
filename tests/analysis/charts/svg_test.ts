import assert from "node:assert/strict";
import * as Plot from "@observablehq/plot";
import { JSDOM } from "jsdom";
import { drawBoard, drawChart, drawValueGraph } from "../../../analysis/mod.ts";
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

Deno.test("a board has the near side's row at the bottom, from its left, and its treasury on the right", () => {
  const { document } = new JSDOM("").window;
  const state = GameState.from([1, 2, 3, 4, 5, 6, 0, 0, 1, 0, 2, 0, 3, 20], 2);
  function rows(near) {
    const counts = [...drawBoard(document, state, { near }).querySelectorAll("g g text")];
    counts.sort((a, b) => a.getAttribute("y") - b.getAttribute("y") || a.getAttribute("x") - b.getAttribute("x"));
    return counts.map(({ textContent }) => textContent).join(" ");
  }
  assert.deepEqual([rows(1), rows(2)], ["3 0 2 0 1 0 20 0 1 2 3 4 5 6", "6 5 4 3 2 1 0 20 0 1 0 2 0 3"]);
});

Deno.test("a value graph keeps its line and dots clear of the names, and cuts a long name short", () => {
  const { document } = new JSDOM("").window;
  const blunder = (player) => ({ player, value: 48, loss: 96, exact: true, class: "blunder" });
  const game = { tags: { Player1: "Red", Player2: "Blue ".repeat(40) } };
  const graph = drawValueGraph(document, { game, moves: [blunder(1), blunder(2)], accuracy: [] });
  const [top, bottom] = graph.querySelectorAll("[aria-label=text] text");
  const shiftOf = (element) => Number(/,(.*)\)/.exec(element.getAttribute("transform"))[1]);
  const [topY, bottomY] = [top, bottom].map((name) => shiftOf(name) + shiftOf(name.parentNode));
  const [lowest, highest] = [...graph.querySelectorAll("circle")].map((dot) => Number(dot.getAttribute("cy")));
  const letterHeight = 12, dotRadius = 5;
  assert(topY + letterHeight < highest - dotRadius && lowest + dotRadius < bottomY - letterHeight);
  assert.match(bottom.firstChild.textContent, /^▼ Blue .*…$/);
});
