import { InputError } from "../../../engine/errors.ts";
import { MAX_DEPTH } from "../../../engine/kernel/exports.ts";
import { clamp } from "../../../engine/numbers.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { allotTime } from "../../../engine/search/clock.ts";
import type { MoveLimits } from "../../../engine/search/players.ts";
import { quote } from "../../../engine/text.ts";

const LIMITS = ["depth", "nodes", "movetime", "wtime", "btime", "winc", "binc", "movestogo", "seed"] as const;

export type GoLimits = Partial<Record<typeof LIMITS[number], number>> & { infinite?: boolean };

/** Reads the words after `go`. What it cannot read goes to `complain`, and the search goes ahead without it. */
export function parseGo(words: string[], complain: (error: InputError) => void): GoLimits {
  const limits: GoLimits = {};
  for (let at = 0; at < words.length; at++) {
    const limit = LIMITS.find((name) => name === words[at].toLowerCase());
    if (words[at].toLowerCase() === "infinite") limits.infinite = true;
    else if (!limit) complain(new InputError(`go has no limit ${quote(words[at])}`));
    else if (/^-?\d+(\.\d+)?$/.test(words[at + 1] ?? "")) limits[limit] = Math.floor(Number(words[++at]));
    else complain(new InputError(`go ${limit} needs a number`));
  }
  return limits;
}

/** A player's own limits, under those of `go`. Zero, or less, means as little as possible. */
export function limitsFor(own: MoveLimits, limits: GoLimits, state: GameState): MoveLimits {
  const [left, increment = 0] = state.player === 1 ? [limits.wtime, limits.winc] : [limits.btime, limits.binc];
  const onClock = left === undefined ? Infinity : allotTime(state, left, Math.max(increment, 0));
  const time = Math.max(Math.min(limits.movetime ?? Infinity, onClock), 1);
  if (time === Infinity && limits.depth === undefined && limits.nodes === undefined && !limits.infinite) return own;
  return {
    depth: limits.depth === undefined ? own.depth : clamp(limits.depth, 1, MAX_DEPTH),
    nodes: limits.nodes === undefined ? undefined : Math.max(limits.nodes, 1),
    time: time < Infinity ? time : undefined,
  };
}
