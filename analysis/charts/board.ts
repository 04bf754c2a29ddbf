import { checkOptions, checkThat, choice, SWITCH, whole } from "../../engine/checks.ts";
import { type GameState, STATE } from "../../engine/rules/game_state.ts";
import { isTreasury, labelOf, ownerOf, type Side, SLOTS } from "../../engine/rules/sowing.ts";
import { COLOURS, FONT, type SvgMaker, svgMaker } from "./svg.ts";

export interface BoardOptions {
  /** `label` numbers each side 1-6, like a physical board. The default is the slot index. */
  pitNumbers?: "index" | "label";
  /** Ringed in green, with a tick. */
  better?: number;
  /** Ringed in red dashes, with a cross. */
  played?: number;
  /** For P1 and P2. */
  names?: string[];
  /** Text beside a pit's number, such as the value of sowing it, or under a treasury. */
  notes?: Record<number, string>;
  /** Whose row is at the bottom. The default is P1's. */
  near?: Side;
  /** Black outlines on white, for printing. */
  monochrome?: boolean;
}

const BOARD_OPTIONS = {
  pitNumbers: choice(["index", "label"]),
  better: whole(0, 13),
  played: whole(0, 13),
  names: checkThat<string[]>("two names", (names) => Array.isArray(names) && names.length > 1).or(["P1", "P2"]),
  notes: checkThat<Record<number, string>>("an object", (notes) => typeof notes === "object").or({}),
  near: whole(1, 2).or(1),
  monochrome: SWITCH,
};

const WIDTH = 424, HEIGHT = 196, PITCH = 52, RADIUS = 22, TREASURY_REACH = 26;
const WOOD = { board: "#ecd9b8", hollow: "#5b3a21", count: "#fff", text: "#3a2414" };
const PAPER = { board: "#fff", hollow: "#fff", count: "#000", text: "#000" };

/** `place` is a slot as the near side sees it, so that its own pits are 0-5. */
function centreAt(place: number): { x: number; y: number } {
  if (isTreasury(place)) return { x: place === 6 ? WIDTH - 30 : 30, y: HEIGHT / 2 };
  return { x: 82 + PITCH * (place < 6 ? place : 12 - place), y: HEIGHT / 2 + (place < 6 ? 26 : -26) };
}

/** Every pit and treasury as one path, since a report has thousands of boards. */
const HOLLOWS = Array.from({ length: SLOTS }, (_, place) => {
  const { x, y } = centreAt(place), reach = isTreasury(place) ? TREASURY_REACH : 0;
  const halfCircle = (across: number): string => `a1 1 0 0 1 ${across} 0`;
  return `M${x - RADIUS} ${y - reach}${halfCircle(2 * RADIUS)}v${2 * reach}${halfCircle(-2 * RADIUS)}z`;
}).join("");

/** A position as SVG. It has its own background, so it reads on any page. */
export function drawBoard(document: Document, state: GameState, options: BoardOptions = {}): SVGElement {
  return drawBoardWith(svgMaker(document), state, options);
}

export function drawBoardWith<Made>(svg: SvgMaker<Made>, state: GameState, options: BoardOptions): Made {
  const settings = checkOptions("drawBoard", BOARD_OPTIONS, options);
  const { pitNumbers, better, played, names, notes, near, monochrome } = settings;
  STATE.read("the position", state);
  const colours = monochrome ? PAPER : WOOD;
  const centreOf = (slot: number): { x: number; y: number } => centreAt(near === 1 ? slot : (slot + SLOTS / 2) % SLOTS);
  const count = (slot: number): Made => {
    const { x, y } = centreOf(slot);
    const isFaint = state.pits[slot] === 0 && !monochrome;
    return svg("text", { x, y: y + 7, ...isFaint && { opacity: 0.45 } }, `${state.pits[slot]}`);
  };
  const caption = (slot: number): Made => {
    const { x, y } = centreOf(slot);
    if (isTreasury(slot)) return svg("text", { x, y: y + 66, "font-weight": 700 }, notes[slot]);
    const number = pitNumbers === "label" ? labelOf(slot) : slot;
    const mark = slot === better ? " ✓" : slot === played ? " ✗" : "";
    const text = `${number}${mark}${slot in notes ? `: ${notes[slot]}` : ""}`;
    return svg("text", { x, y: y + (ownerOf(slot) === near ? 41 : -30), ...mark && { "font-weight": 700 } }, text);
  };
  const ring = (pit: number | undefined, colour: string, dashes: string): Made[] => {
    if (pit === undefined) return [];
    const { x, y } = centreOf(pit);
    const line = {
      fill: "none",
      stroke: monochrome ? colours.text : colour,
      "stroke-width": 4,
      "stroke-dasharray": dashes,
    };
    return [svg("circle", { cx: x, cy: y, r: RADIUS + 1, ...line })];
  };
  const name = (side: Side): Made => {
    const toMove = !state.gameOver && state.player === side;
    const text = [...String(names[side - 1])].slice(0, 44).join("");
    const y = side === near ? HEIGHT - 9 : 19;
    return svg("text", { x: WIDTH / 2, y, "font-weight": toMove ? 700 : 400 }, `${toMove ? "▶ " : ""}${text}`);
  };
  const slots = [...state.pits.keys()];
  const isCrowded = slots.some((slot) => slot in notes && !isTreasury(slot));
  const edge = monochrome ? { stroke: colours.text, "stroke-width": 1.5 } : undefined;
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, width: WIDTH, height: HEIGHT, role: "img", "aria-label": `${state}` },
    svg("rect", { x: 1, y: 1, width: WIDTH - 2, height: HEIGHT - 2, rx: 22, fill: colours.board, ...edge }),
    svg("path", { d: HOLLOWS, fill: colours.hollow, ...edge }),
    ...ring(played === better ? undefined : played, COLOURS.red, "6 4"),
    ...ring(better, COLOURS.green, "none"),
    svg(
      "g",
      { "font-family": FONT, "text-anchor": "middle", "font-size": isCrowded ? 12 : 15, fill: colours.text },
      svg("g", { fill: colours.count, "font-size": 20, "font-weight": 600 }, ...slots.map(count)),
      ...slots.filter((slot) => !isTreasury(slot) || slot in notes).map(caption),
      name(1),
      name(2),
    ),
  );
}
