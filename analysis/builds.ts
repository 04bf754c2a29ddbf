// Builds of one engine share a name, but are different players.
import { dayOf } from "../engine/notation/dates.ts";
import { type Game, playerName, type Tags } from "../engine/notation/game.ts";
import type { Side } from "../engine/rules/sowing.ts";
import { levelNamed } from "../engine/search/players.ts";
import { People } from "./names.ts";

export const buildTag = (side: Side): string => `Build${side}`;

/** The tags that a game gets when it is read from the folder of a run with a note. */
export const noteTags = (note: string, started: string): Tags => ({ RunNote: note, RunStarted: started });

export interface Build {
  /** Tells it from every other. It is the bare name where games give no build. */
  key: string;
  name: string;
  id?: string;
  /** The day of its first game, and the note of its first run that has one. */
  day?: string;
  noted?: { started?: string; note: string };
}

const LONGEST_LABEL = 40;

/** A note tells of the user's own work, and not of an opponent that we ship. */
const isShipped = (name: string): boolean =>
  Boolean(levelNamed(name.split(":")[0])) && !/(net|repertoire)=|book=.*[./]/.test(name);

const isEarlier = (day?: string, than?: string): boolean => day !== undefined && (than === undefined || day < than);

function shortNote({ name, noted }: Build): string | undefined {
  if (!noted || isShipped(name)) return undefined;
  const letters = [...noted.note.trim().replace(/\s+/g, " ")];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : letters.join("");
}

/** Every build that has been met. Their labels are known only once all the games are in. */
export class Builds {
  readonly #people = new People();
  readonly #byName = new Map<string, Build[]>();

  meet({ tags }: Pick<Game, "tags">, side: Side): Build {
    const name = this.#people.meet(playerName({ tags }, side));
    // A table's column makes a tag in its own letter case.
    const id = tags[buildTag(side)] || tags[buildTag(side).toLowerCase()] || undefined;
    const namesakes = this.#byName.getOrInsertComputed(name, () => []);
    let build = namesakes.find((other) => other.id === id);
    if (!build) namesakes.push(build = { key: id ? `${name} (build ${id})` : name, name, id });
    if (!id) return build;

    const day = dayOf(tags);
    const { RunNote: note, RunStarted: started } = tags;
    if (isEarlier(day, build.day)) build.day = day;
    if (note && (!build.noted || isEarlier(started, build.noted.started))) build.noted = { started, note };
    return build;
  }

  /** All that play under this name. */
  named(name: string): Build[] {
    return this.#byName.get(this.#people.find(name) ?? name) ?? [];
  }

  get all(): Build[] {
    return [...this.#byName.values()].flat();
  }

  /** An only build keeps the bare name. Any other adds its run's note, and its id where the note does not tell it apart. */
  labelOf(build: Build): string {
    const namesakes = this.named(build.name);
    if (namesakes.length === 1 || !build.id) return build.name;
    const note = shortNote(build);
    const isUnique = note && namesakes.every((other) => other === build || shortNote(other) !== note);
    const details = isUnique ? [note] : [note ?? build.day, `build ${build.id}`];
    return `${build.name} (${details.filter(Boolean).join(", ")})`;
  }
}
