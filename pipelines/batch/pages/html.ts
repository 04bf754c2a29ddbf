/** Markup that is safe to insert as it is. */
export class Html {
  constructor(readonly text: string) {}
}

export type Content = Html | string | number | false | null | undefined | Content[];

function markupOf(content: Content): string {
  if (content instanceof Html) return content.text;
  if (Array.isArray(content)) return content.map(markupOf).join("");
  return content === false ? "" : String(content ?? "").replace(/[&<>"']/g, (found) => `&#${found.charCodeAt(0)};`);
}

/** A template in which every inserted value is text, unless it is itself `Html`. */
export function markup(strings: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(strings.reduce((text, next, i) => text + markupOf(values[i - 1]) + next));
}

export const drawing = (svg: SVGElement): Html => new Html(svg.outerHTML);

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
