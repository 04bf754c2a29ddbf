// Drawings take a `document`, so that they work in a page and, with jsdom, outside one.
import { refuse } from "../../engine/checks.ts";

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const XMLNS_NAMESPACE = "http://www.w3.org/2000/xmlns/";
export const FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif";

/** Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness. */
export const COLOURS = {
  blue: "#0072b2",
  orange: "#e69f00",
  green: "#009e73",
  red: "#d55e00",
  purple: "#cc79a7",
  sky: "#56b4e9",
  black: "#222222",
  grey: "#999999",
};

/** Makes an SVG element. Children that are strings become text, never markup. */
export type SvgMaker<Made> = (
  name: string,
  attributes: Record<string, string | number>,
  ...children: (Made | string)[]
) => Made;

export function svgMaker(document: Document): SvgMaker<SVGElement> {
  if (!document?.createElementNS) refuse("the first argument", "a DOM document, as a page or jsdom has", document);
  return (name, attributes, ...children) => {
    const element = document.createElementNS(SVG_NAMESPACE, name);
    // Declared this way, it appears exactly once, whether the drawing is saved as HTML or as XML.
    if (name === "svg") element.setAttributeNS(XMLNS_NAMESPACE, "xmlns", SVG_NAMESPACE);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
    element.append(...children);
    return element;
  };
}
