// The files that a person has opened in place of the site's own, as text that was checked when it was opened.
import { Saved } from "./saved.ts";

const NONE = { name: "", text: "" };
const mostCharacters = 1_000_000;

export const ownPuzzles = new Saved("own-puzzles", NONE, { mostCharacters });
export const ownRepertoire = new Saved("own-repertoire", NONE, { mostCharacters });
export const ownBook = new Saved("own-book", NONE, { mostCharacters, perTab: true });
export const ownStatistics = new Saved("own-statistics", NONE, { mostCharacters, perTab: true });
