// What reports and worksheets are made of: markup in which users' text stays text, drawings, days and lines of play.
import { DOMParser } from "linkedom/worker";
import { type BoardOptions, drawBoardWith } from "../../analysis/charts/board.ts";
import type { SvgMaker } from "../../analysis/charts/svg.ts";
import { MOST_TURNS_TOLD } from "../../analysis/review/telling.ts";
import type { WholeTurn } from "../../analysis/review/turns.ts";
import type { Language } from "../../analysis/review/words.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { labelOf } from "../../engine/rules/sowing.ts";

/** Markup that is safe to insert as it is. */
export class Html {
  constructor(readonly text: string) {}
}

export type Content = Html | string | number | false | null | undefined | Content[];

function markupOf(content: Content): string {
  if (content instanceof Html) return content.text;
  if (typeof content === "number") return `${content}`;
  if (Array.isArray(content)) return content.map(markupOf).join("");
  return content === false ? "" : String(content ?? "").replace(/[&<>"']/g, (found) => `&#${found.charCodeAt(0)};`);
}

/** A template in which every inserted value is text, unless it is itself `Html`. */
export function markup(strings: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(strings.reduce((text, next, i) => text + markupOf(values[i - 1]) + next));
}

/**
 * A document for drawing outside a browser. It is XML, since linkedom's HTML leaves `&` unescaped in attributes.
 * jsdom would do too, but loading it takes longer than a small review does.
 */
export const document = new DOMParser().parseFromString("<svg/>", "image/svg+xml") as unknown as Document;

export const drawing = (svg: SVGElement): Html => new Html(svg.outerHTML);

const svgMarkup: SvgMaker<Html> = (name, attributes, ...children) => {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${markupOf(value)}"`);
  return new Html(`<${name}${pairs.join("")}>${markupOf(children)}</${name}>`);
};

/** A report has thousands of boards, and writing them straight as text is several times faster than through a document. */
export const boardMarkup = (state: GameState, options: BoardOptions): Html => drawBoardWith(svgMarkup, state, options);

export const styleAt = (url: URL): Html => new Html(Deno.readTextFileSync(url));

/** A whole page. It has no script and loads nothing, so it opens from disk and can be sent as it is. */
export function htmlPage(language: string, title: string, style: Html, body: Content): string {
  return markup`<!doctype html>
<html lang="${language}"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title><style>${style}</style>
<h1>${title}</h1>${body}</html>
`.text;
}

const dayFormats = new Map<string, Intl.DateTimeFormat>();

/** A day such as 2026-03-14, with the month in words, which no reader can take for the day. */
export function dayText(day: string, language: Language, hasYear: boolean): string {
  const parts = { day: "numeric", month: "short", year: hasYear ? "numeric" : undefined, timeZone: "UTC" } as const;
  const create = (): Intl.DateTimeFormat => new Intl.DateTimeFormat(language === "en" ? "en-GB" : language, parts);
  return dayFormats.getOrInsertComputed(`${language} ${hasYear}`, create).format(new Date(day));
}

/** A line of play with whose turn each part is. `names` are for P1 and P2. */
export function turnsMarkup(turns: WholeTurn[], names: string[]): Html {
  const shown = turns.slice(0, MOST_TURNS_TOLD).map((turn, index) => {
    const pits = turn.map(({ pit }) => labelOf(pit)).join(",\u00a0");
    return markup`${index > 0 && " → "}<bdi>${names[turn[0].player - 1]}</bdi>:\u00a0<b>${pits}</b>`;
  });
  return markup`${shown}${turns.length > MOST_TURNS_TOLD && " → …"}`;
}
