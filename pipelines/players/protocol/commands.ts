// MUI's commands and replies as text: `position`, `go`, `info`, `option` and `setoption`.
import { InputError } from "../../../engine/errors.ts";
import { MAX_DEPTH } from "../../../engine/kernel/exports.ts";
import { isUsualStart, type Line, startSizeOf } from "../../../engine/notation/game.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import { clamp } from "../../../engine/numbers.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { allotTime } from "../../../engine/search/clock.ts";
import type { MoveLimits } from "../../../engine/search/players.ts";
import { oneOf, quote } from "../../../engine/text.ts";

/** MUI 1.0 has only `startpos`, so that is used wherever it can be. */
export function positionCommand({ start, moves }: Line): string {
  const from = isUsualStart(start) ? "startpos" : `fen ${start}`;
  return `position ${from}${moves.length > 0 ? ` moves ${moves.join(" ")}` : ""}`;
}

/** Reads the words after `position`. */
export function parsePositionCommand([kind, ...words]: string[], start: GameState): GameState {
  const split = words.includes("moves") ? words.indexOf("moves") : words.length;
  const text = words.slice(0, split).join(" ");
  if (kind === "startpos" ? text !== "" : kind !== "fen") {
    throw new InputError(
      `expected "position startpos" or "position fen TEXT", not ${quote([kind, ...words].join(" "))}`,
    );
  }
  return words.slice(split + 1).reduce((state, word, index) => {
    if (/^\d+$/.test(word) && state.legal.includes(Number(word))) return state.after(Number(word));
    throw new InputError(`illegal move ${word.slice(0, 20)} at move ${index + 1}`);
  }, kind === "fen" ? parsePosition(text, start.rules, startSizeOf(start)) : start);
}

const LIMITS = ["depth", "nodes", "movetime", "wtime", "btime", "winc", "binc", "movestogo", "seed"] as const;

export type GoLimits = Partial<Record<typeof LIMITS[number], number>> & { infinite?: boolean };

/** Reads the words after `go`. What it cannot read goes to `complain`, and the search goes ahead without it. */
export function parseGo(words: string[], complain: (error: InputError) => void): GoLimits {
  const limits: GoLimits = {};
  for (let at = 0; at < words.length; at++) {
    const limit = LIMITS.find((name) => name === words[at].toLowerCase());
    if (words[at].toLowerCase() === "infinite") limits.infinite = true;
    else if (!limit) complain(new InputError(`go has no limit ${quote(words[at])}`));
    else if (!/^-?\d+(\.\d+)?$/.test(words[at + 1] ?? "")) complain(new InputError(`go ${limit} needs a number`));
    else {
      at++;
      limits[limit] = Math.floor(Number(words[at]));
    }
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

/** What an engine says of its search, in `info` lines. It may leave out any part. */
export interface SearchInfo {
  depth?: number;
  /** In stones, for the mover. */
  value?: number;
  nodes?: number;
  pv?: number[];
}

/** mangala-game adds this to the score of a decided game. */
const DECIDED = 1_000_000;

/** All after the word `string` is free text, and only the first of several lines of play is the engine's choice. */
const fieldsOf = (line: string): string =>
  /^info\s/.test(line) && !/\smultipv (?!1\b)/.test(line) ? line.split(/\sstring\b/)[0].replace(/\s+/g, " ") : "";

function stonesIn(centistones: number): number {
  const isDecided = Math.abs(centistones) > DECIDED / 2;
  return (isDecided ? centistones - Math.sign(centistones) * DECIDED : centistones) / 100;
}

/** Each figure comes from the last line that gives it. */
export function readInfo(lines: string[]): SearchInfo {
  const fields = lines.map(fieldsOf);
  function last<T>(pattern: RegExp, read: (text: string) => T): T | undefined {
    const text = fields.map((line) => pattern.exec(line)?.[1]).findLast(Boolean);
    return text === undefined ? undefined : read(text);
  }
  return {
    depth: last(/ depth (\d{1,4})\b/, Number),
    value: last(/ score cp ([-+]?\d{1,9})\b/, (text) => stonesIn(Number(text))),
    nodes: last(/ nodes (\d{1,15})\b/, Number),
    pv: last(/ pv((?: \d\d?\b)+)/, (text) => text.trim().split(" ").map(Number)),
  };
}

export function infoLine({ depth, value, nodes, pv = [] }: SearchInfo, seconds: number): string {
  const score = value === undefined ? undefined : Math.round(100 * value);
  const fields = { depth, "score cp": score, nodes, time: Math.round(1000 * seconds), pv: pv.join(" ") };
  return ["info", ...Object.entries(fields).filter(([, field]) => field !== undefined).flat()].join(" ");
}

/** What follows each option's name, such as `type spin min 1 max 64`, by the name in lower case. */
export type DeclaredOptions = Map<string, string>;

export function declaredIn(greeting: string[]): DeclaredOptions {
  return new Map(greeting.flatMap((line) => {
    const [, name, declaration = ""] = /^option name (.+?)(?: (type .*))?$/.exec(line.replace(/\s+/g, " ")) ?? [];
    return name === undefined ? [] : [[name.toLowerCase(), declaration]];
  }));
}

/** The list is empty unless the option is a check or a combo. */
export function choicesIn(declaration: string): string[] {
  const type = declaration.split(" ")[1];
  return type === "check" ? ["true", "false"] : type === "combo" ? declaration.split(" var ").slice(1) : [];
}

/** What the value would have to be, if it is not that. */
export function unmetBy(value: string, declaration: string): string | undefined {
  if (declaration.split(" ")[1] === "spin") {
    const [least, most] = [/ min (-?\d+)/, / max (-?\d+)/].map((bound) => bound.exec(declaration)?.[1]);
    const number = /^\s*-?\d+\s*$/.test(value) ? Number(value) : NaN;
    if (number >= Number(least ?? -Infinity) && number <= Number(most ?? Infinity)) return;
    return ["a whole number", least && `from ${least}`, most && `to ${most}`].filter(Boolean).join(" ");
  }
  const choices = choicesIn(declaration);
  if (choices.length > 0 && !choices.some((one) => one.toLowerCase() === value.trim().toLowerCase())) {
    return oneOf(choices);
  }
}

export function comboLine(name: string, chosen: string, choices: readonly string[]): string {
  return `option name ${name} type combo default ${chosen} ${choices.map((one) => `var ${one}`).join(" ")}`;
}

/** Reads the words after `setoption`. */
export function parseSetOption(words: string[]): { name: string; value: string } {
  const text = words.join(" ");
  const [, name, value] = /^name (.+?) value (.+)$/i.exec(text) ?? [];
  if (name === undefined) throw new InputError(`expected "setoption name NAME value VALUE", not ${quote(text)}`);
  return { name, value };
}
