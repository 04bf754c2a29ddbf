import assert from "node:assert/strict";
import { JSDOM } from "jsdom";
import { svgMaker } from "../../../analysis/charts/svg.ts";
import { document, drawing } from "../../../pipelines/batch/html.ts";

Deno.test("a drawing's names come through a page as they were, in attributes and in text", () => {
  const name = `A &amp; <b> "c" 'd'`, svg = svgMaker(document);
  const { text } = drawing(svg("svg", { viewBox: "0 0 9 9", "aria-label": name }, svg("g", {}), svg("text", {}, name)));
  const read = JSDOM.fragment(text).firstChild;
  assert.deepEqual(
    [read.getAttribute("viewBox"), read.getAttribute("aria-label"), [...read.children].map((one) => one.textContent)],
    ["0 0 9 9", name, ["", name]],
  );
});
