// People's text: made safe to show, or levelled for comparing.

/** Text that cannot move the cursor, change colours or reorder a line. */
export function plain(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, (found) => /\s/.test(found) ? " " : "\ufffd");
}

/** The same, for text that may have several lines. */
export const plainLines = (text: string): string => text.split(/\r?\n/).map(plain).join("\n");

/** Text with letter case, accents, dotless i and spacing levelled. */
export function fold(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ı", "i").replace(/\s+/g, " ").trim();
}

/** Someone's text as it appears in a message: quoted, on one line, and cut short. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

/** Joins choices for a message: "a, b or c". */
export function oneOf(choices: readonly (string | number)[], or = "or"): string {
  return choices.length < 2 ? choices.join("") : `${choices.slice(0, -1).join(", ")} ${or} ${choices.at(-1)}`;
}
