// When two spellings are one player.
import { playerName, type Tags } from "../engine/notation/game.ts";
import type { Side } from "../engine/rules/sowing.ts";
import { fold, plain } from "../engine/text.ts";

const tidied = (name: string): string =>
  plain(name).normalize("NFKC").replaceAll("i\u0307", "i").replace(/\s+/g, " ").trim();

/** The same for a name in any letter case, Unicode form and spacing, and whatever the dots on its i's. */
export const nameKey = (name: string): string => tidied(name).replace(/[İı]/g, "i").toLowerCase();

/** The capital I is that of ı in Turkish, and of i elsewhere, so it may stand for either. */
const SAME_LETTER = /^(.)\1$|^(Ii|iI|Iı|ıI|İi|iİ)$/;

/** Letter case, Unicode form and spacing make no difference. Accents do, and so does the dot of Sıla and Sila. */
export function isSameName(first: string, second: string): boolean {
  if (first === second) return true;
  if (nameKey(first) !== nameKey(second)) return false;
  const [ours, theirs] = [first, second].map((name) => tidied(name).match(/[Iİıi]/g) ?? []);
  return ours.every((letter, at) => SAME_LETTER.test(letter + theirs[at]));
}

/** Everyone who has been met, each under the spelling in which they were first seen. */
export class People {
  /** By `nameKey`, each person's spellings. */
  readonly #alike = new Map<string, string[][]>();
  readonly #known = new Map<string, string>();

  #spellingsOf(name: string): string[] | undefined {
    const fitting = this.#alike.get(nameKey(name))?.filter((all) => all.every((other) => isSameName(name, other)));
    const turkish = (text: string): string => tidied(text).toLocaleLowerCase("tr");
    return fitting?.length === 1
      ? fitting[0]
      : fitting?.find(([first]) => turkish(first) === turkish(name)) ?? fitting?.[0];
  }

  find(name: string): string | undefined {
    return this.#known.get(name) ?? this.#spellingsOf(name)?.[0];
  }

  /** Returns the person's first spelling, which for someone new is this one. */
  meet(name: string): string {
    if (this.#known.has(name)) return this.#known.get(name)!;
    const spellings = this.#spellingsOf(name) ?? [];
    if (spellings.length === 0) this.#alike.set(nameKey(name), [...this.#alike.get(nameKey(name)) ?? [], spellings]);
    // Only the dots can rule a spelling out, so one with the same dots adds nothing.
    const dots = (text: string): string => text.replace(/[^Iİıi]/g, "");
    if (!spellings.some((other) => dots(other) === dots(name))) spellings.push(name);
    this.#known.set(name, spellings[0]);
    return spellings[0];
  }

  get names(): string[] {
    return [...new Set(this.#known.values())];
  }
}

/** Groups of names that differ only by accents, punctuation or the order of their words. */
export function similarNames(names: string[]): string[][] {
  const wordsOf = (name: string): string => fold(name).split(/[\s,]+|\.(?!\d)/).filter(Boolean).sort().join(" ");
  return [...Map.groupBy(names, wordsOf).values()].filter((group) => group.length > 1);
}

/** The sides that a player had in a game: both, if no player is named. */
export function sidesOf(game: { tags: Tags }, player?: string): Side[] {
  return ([1, 2] as const).filter((side) => player === undefined || isSameName(playerName(game, side), player));
}

/** Names that tell the sides apart, even where a player met itself. */
export function sideNames(game: { tags: Tags }): string[] {
  const names = [playerName(game, 1), playerName(game, 2)];
  return isSameName(names[0], names[1]) ? names.map((name, seat) => `${name} (${seat + 1})`) : names;
}
