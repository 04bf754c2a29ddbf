// Who plays in a match or tournament: our own players, and other engines.
import { TEXT } from "../../engine/checks.ts";
import { InputError, oneOf, quote } from "../../engine/errors.ts";
import { LEVEL_NAMES, parsePlayer, parseSettings, type Player } from "../../engine/search/players.ts";
import type { EngineSpec } from "./engine_spec.ts";

/** A job names an engine, but never says how to start it. */
export interface ExternalEntrant extends Pick<Player, "name" | "depth" | "nodes" | "time"> {
  engine: string;
}

export type Entrant = Player | ExternalEntrant;

export const isExternal = (entrant: Entrant): entrant is ExternalEntrant => "engine" in entrant;

export function parseEntrant(text: string, engines: EngineSpec[]): Entrant {
  const [engine, settings] = TEXT.read("a player", text).trim().split(/:(.*)/s);
  const names = engines.map(({ name }) => name);
  if (names.includes(engine)) {
    const limits = settings === undefined ? {} : parseSettings(engine, settings, ["depth", "nodes", "time"]);
    return { name: text.trim(), engine, ...limits };
  }
  if (names.length > 0 && !LEVEL_NAMES.some((level) => level === engine.toLowerCase())) {
    throw new InputError(`unknown player ${quote(engine)}: choose ${oneOf([...LEVEL_NAMES, ...names])}`);
  }
  return parsePlayer(text);
}
