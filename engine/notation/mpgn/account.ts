// What a game's tags and the reader's options say about how to play its moves.
import { choice, SWITCH, wholeNumber } from "../../checks.ts";
import { InputError, oneOf, quote } from "../../errors.ts";
import { GameState, STONES } from "../../rules/game_state.ts";
import { parseRules, RULES, type RulesName } from "../../rules/rule_sets.ts";
import type { Side } from "../../rules/sowing.ts";
import { fold } from "../../text.ts";
import { isOwnRecord, type Tags } from "../game.ts";
import { parsePosition } from "../position.ts";
import { VERDICTS } from "../results.ts";
import {
  type Account,
  NUMBERINGS,
  type PitNumbers,
  type Trial,
  tryNumbering,
  USUAL_NUMBERINGS,
  withMover,
} from "./numberings.ts";
import { meaningOf, parseDate } from "./tags.ts";
import { usualResult } from "./tokens.ts";
import { LIMITS, type WrittenGame } from "./written.ts";

export interface ReadOptions {
  /** For games that have no `PitNumbers` tag. */
  pitNumbers?: PitNumbers;
  /** For games that have no `Rules` tag. A game whose tag says otherwise is rejected. */
  rules?: RulesName;
  /** In each pit at the start, for games that have no `Position` tag and that we did not write. The default is 4. */
  stones?: number;
  /** Cuts a game short where its moves stop being legal, instead of rejecting it. */
  keepLegal?: boolean;
}

export const READ_OPTIONS = { pitNumbers: choice(NUMBERINGS), rules: RULES, stones: STONES, keepLegal: SWITCH };

export interface TaggedAccount extends Account {
  tags: Tags;
  /** Those that it may be in. */
  numberings: readonly PitNumbers[];
}

/** `White` gives `Player1` its value, unless it has one, and stays too. */
function withUsualNames(written: Tags): Tags {
  const tags = { ...written };
  for (const [name, value] of Object.entries(written)) {
    const meaning = meaningOf(name);
    if (meaning === "Result" && (tags.Result ?? "*") === "*" && usualResult(value)) tags.Result = value;
    else if (meaning && meaning !== "Result") tags[meaning] ??= value;
  }
  if (/\p{L}/u.test(tags.FirstMove ?? "") && sideNamed(tags.FirstMove, tags)) tags.Starter ??= tags.FirstMove;
  if (tags.Date) tags.Date = parseDate(tags.Date) ?? tags.Date;
  return tags;
}

/** The side that a name, `2`, `P2` or `Black` stands for. */
export function sideNamed(text: string, tags: Tags): Side | undefined {
  const sides = [1, 2] as const;
  const byName = sides.filter((side) => fold(tags[`Player${side}`] ?? "") === fold(text));
  return byName.length === 1
    ? byName[0]
    : sides.find((side) => [text.trim(), meaningOf(text)?.at(-1)].includes(`${side}`));
}

const starts = new Map<string, GameState>();

function startOf(tags: Tags, options: ReadOptions): GameState {
  const rules = tags.Rules ? parseRules(tags.Rules) : options.rules ?? "mangala";
  if (options.rules && rules !== options.rules) {
    throw new InputError(`the game's rules are ${rules}, not ${options.rules}: use --rules ${rules}`);
  }
  if (tags.Position) return parsePosition(tags.Position, rules, options.stones);
  const stones = isOwnRecord(tags) ? undefined : options.stones;
  const key = `${rules} ${stones}`;
  if (!starts.has(key)) starts.set(key, GameState.start(rules, stones));
  return tags.Starter && sideNamed(tags.Starter, tags) === 2 ? withMover(starts.get(key)!, 2) : starts.get(key)!;
}

function numberingsFor({ PitNumbers: tag }: Tags, options: ReadOptions): readonly PitNumbers[] {
  if (!tag) return options.pitNumbers ? [options.pitNumbers] : USUAL_NUMBERINGS;
  const named = NUMBERINGS.filter((name) => name === fold(tag).replaceAll(" ", "").replace("–", "-"));
  if (named.length === 0) throw new InputError(`PitNumbers must be ${oneOf(NUMBERINGS)}, not ${quote(tag)}`);
  return named;
}

/** What the tags and the end of the moves say, leaving out `*`. */
function statedResults(tags: Tags, written: WrittenGame): string[] {
  const { entries } = written, bracketed = /\(([^():]*)\)$/.exec(entries.at(-1)?.comment ?? "")?.[1];
  const ending = written.ending ?? (bracketed && usualResult(bracketed));
  const tag = /^[\s?-]*$/.test(tags.Result ?? "") ? "*" : usualResult(tags.Result);
  if (!tag) throw new InputError(`cannot read the result ${quote(tags.Result)}`);
  if (entries.length === 0 && !ending && tag === "*") throw new InputError("the game has no moves and no result");
  const results = [...new Set([tag, ending || "*"])].filter((result) => result !== "*");
  if (results.filter((result) => VERDICTS.has(result)).length > 1) {
    throw new InputError(`the Result tag says ${tag}, but ${ending} follows the moves`);
  }
  return results;
}

/** Throws an `InputError` if the tags make no sense. */
export function accountOf(written: WrittenGame, options: ReadOptions): TaggedAccount {
  const { entries, line } = written, tags = withUsualNames(written.tags);
  const start = startOf(tags, options);
  if (tags.GivenMoves) wholeNumber("GivenMoves", tags.GivenMoves, 0, LIMITS.sowings);
  const eitherMayBegin = !tags.Position && !(tags.Starter && sideNamed(tags.Starter, tags));
  const results = statedResults(tags, written);
  return { entries, start, eitherMayBegin, results, line, tags, numberings: numberingsFor(tags, options) };
}

/** How far each numbering that it may be in gets. */
export const trialsOf = (account: TaggedAccount): Trial[] =>
  account.numberings.map((numbering) => tryNumbering(account, numbering));
