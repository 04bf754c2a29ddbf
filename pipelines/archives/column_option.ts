// The option `column`, as in `--column Result=Skor`.
import type { ColumnChoice, Vocabulary } from "../../analysis/tables/columns.ts";
import { Check, listOf, refuse, TEXT } from "../../engine/checks.ts";
import { headingKey } from "../../engine/notation/mpgn/tags.ts";
import { oneOf } from "../../engine/text.ts";

const CHOICE = new Check((name, given) => {
  const text = TEXT.read(name, given);
  return /^[^=]+=(?!0+$)/.test(text)
    ? text
    : refuse("--column", "a role, = and a column's name or number from 1", text);
});

/** Each is a role, `=`, and a column's name or its number from 1. With neither, no column has the role. */
export const COLUMN: Check<string[]> = listOf(CHOICE);

/** A role may be given by any name that a column for it could have. */
export function choicesFor(vocabulary: Vocabulary, given: string[] = []): ColumnChoice[] {
  return given.map((text) => {
    const [name, column] = text.split(/=(.*)/s).map((part) => part.trim()), { roles } = vocabulary;
    const role = roles.find((role) => headingKey(role) === headingKey(name)) ?? vocabulary.roleOf(name);
    return role && roles.includes(role) ? { role, column } : refuse("the role in --column", oneOf(roles), name);
  });
}
