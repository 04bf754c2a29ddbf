import { checkOptions, checkThat, choice, whole } from "../../engine/checks.ts";
import { type GameState, STATE } from "../../engine/rules/game_state.ts";
import { isTreasury, labelOf, pitsOf } from "../../engine/rules/sowing.ts";
import { COLOURS, FONT, svgMaker } from "./svg.ts";

export interface BoardOptions {
  /** `label` numbers each side 1-6, like a physical board. The default is the slot index. */
  pitNumbers?: "index" | "label";
  /** Ringed in green, with a tick. */
  better?: number;
  /** Ringed in red dashes, with a cross. */
  played?: number;
  /** For P1 and P2. */
  names?: string[];
  /** Text beside a pit's number, such as the value of sowing it. */
  notes?: Record<number, string>;
}

const BOARD_OPTIONS = {
  pitNumbers: choice(["index", "label"]),
  better: whole(0, 13),
  played: whole(0, 13),
  names: checkThat<string[]>("two names", (names) => Array.isArray(names) && names.length > 1).or(["P1", "P2"]),
  notes: checkThat<Record<number, string>>("an object", (notes) => typeof notes === "object").or({}),
};

const WIDTH = 424, HEIGHT = 196, PITCH = 52, RADIUS = 22;

function centreOf(slot: number): { x: number; y: number } {
  if (isTreasury(slot)) return { x: slot === 6 ? WIDTH - 30 : 30, y: HEIGHT / 2 };
  return { x: 82 + PITCH * (slot < 6 ? slot : 12 - slot), y: HEIGHT / 2 + (slot < 6 ? 26 : -26) };
}

/** A position as SVG, with P1's row at the bottom. It has its own background, so it reads on any page. */
export function drawBoard(document: Document, state: GameState, options: BoardOptions = {}): SVGElement {
  const svg = svgMaker(document);
  const { pitNumbers, better, played, names, notes } = checkOptions("drawBoard", BOARD_OPTIONS, options);
  STATE.read("the position", state);
  const count = (slot: number): SVGElement => {
    const { x, y } = centreOf(slot);
    return svg("text", { x, y: y + 7, opacity: state.pits[slot] ? 1 : 0.45 }, `${state.pits[slot]}`);
  };
  const caption = (pit: number): SVGElement => {
    const { x, y } = centreOf(pit);
    const number = pitNumbers === "label" ? labelOf(pit) : pit;
    const mark = pit === better ? " ✓" : pit === played ? " ✗" : "";
    return svg("text", { x, y: y + (pit < 6 ? 40 : -31) }, `${number}${mark}${pit in notes ? `: ${notes[pit]}` : ""}`);
  };
  const ring = (pit: number | undefined, stroke: string, dashes: string): SVGElement[] => {
    if (pit === undefined) return [];
    const { x, y } = centreOf(pit);
    const line = { fill: "none", stroke, "stroke-width": 4, "stroke-dasharray": dashes };
    return [svg("circle", { cx: x, cy: y, r: RADIUS + 1, ...line })];
  };
  const name = (side: 1 | 2): SVGElement => {
    const toMove = !state.gameOver && state.player === side;
    const text = [...String(names[side - 1])].slice(0, 44).join("");
    const y = side === 1 ? HEIGHT - 9 : 18;
    return svg("text", { x: WIDTH / 2, y, "font-weight": toMove ? 700 : 400 }, `${toMove ? "▶ " : ""}${text}`);
  };
  const pits = [...pitsOf(1), ...pitsOf(2)];
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, width: WIDTH, height: HEIGHT, role: "img", "aria-label": `${state}` },
    svg("rect", { width: WIDTH, height: HEIGHT, rx: 22, fill: "#ecd9b8" }),
    svg(
      "g",
      { fill: "#5b3a21" },
      ...pits.map(centreOf).map(({ x, y }) => svg("circle", { cx: x, cy: y, r: RADIUS })),
      ...[6, 13].map(centreOf).map(({ x, y }) =>
        svg("rect", { x: x - RADIUS, y: y - 48, width: 2 * RADIUS, height: 96, rx: RADIUS })
      ),
    ),
    ...ring(played === better ? undefined : played, COLOURS.red, "6 4"),
    ...ring(better, COLOURS.green, "none"),
    svg(
      "g",
      { "font-family": FONT, "text-anchor": "middle", "font-size": 12, fill: "#3a2414" },
      svg("g", { fill: "#fff", "font-size": 20, "font-weight": 600 }, ...state.pits.map((_, slot) => count(slot))),
      ...pits.map(caption),
      name(1),
      name(2),
    ),
  );
}
