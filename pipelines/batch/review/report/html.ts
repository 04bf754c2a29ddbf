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
