// What a game's tags and the reader's options say about how to play its moves.
import { choice, refuse, SWITCH, wholeNumber } from "../../checks.ts";
import { InputError } from "../../errors.ts";
import { message } from "../../messages/message.ts";
import { GameState, STONES } from "../../rules/game_state.ts";
import { isRules, parseRules, RULES, type RulesName } from "../../rules/rule_sets.ts";
import type { Side } from "../../rules/sowing.ts";
import { fold, oneOf } from "../../text.ts";
import { DATE_ORDERS, type DateOrder } from "../dates.ts";
import { isOwnRecord, type Tags } from "../game.ts";
import { parsePosition } from "../position.ts";
import { stonesOf, VERDICTS } from "../results.ts";
import {
  type Account,
  NUMBERINGS,
  type PitNumbers,
  type Trial,
  tryNumbering,
  USUAL_NUMBERINGS,
  withMover,
} from "./numberings.ts";
import { meaningOf, meaningWith } from "./tags.ts";
import { forfeitResult, usualResult } from "./tokens.ts";
import { LIMITS, type WrittenGame } from "./written.ts";

export interface ReadOptions {
  /** For games that have no `PitNumbers` tag. */
  pitNumbers?: PitNumbers;
  /** For games that have no `Rules` tag. A game whose tag says otherwise is rejected. */
  rules?: RulesName;
  /** In each pit at the start, for games that have no `Position` tag and that we did not write. The default is 4. */
  stones?: number;
  /** Of day, month and year, where a date such as 03/04/2026 could be read in more than one. */
  dateOrder?: DateOrder;
  /** Cuts a game short where its moves stop being legal, instead of rejecting it. */
  keepLegal?: boolean;
}

export const READ_OPTIONS = {
  pitNumbers: choice(NUMBERINGS),
  rules: RULES,
  stones: STONES,
  dateOrder: choice(DATE_ORDERS),
  keepLegal: SWITCH,
};

export interface AccountOptions extends ReadOptions {
  /** Rejects games under other rules than `mangala`, though `rules` was not given. */
  needsOneRuleSet?: boolean;
}

export interface TaggedAccount extends Account {
  tags: Tags;
  /** Those that it may be in. */
  numberings: readonly PitNumbers[];
}

/** What people and chess programs put in `Variant` when there is nothing to say. */
export const isNoVariant = (text: string): boolean =>
  /^(standar[dt]|normal|from position|turk(ish)? mangala(si)?|[?-]?)$/.test(fold(text));

/** `FEN` and `Variant` give way to `Position` and `Rules`, since a tag that is left over would soon be out of date. */
function moveTag(tags: Tags, name: string, usual: "Position" | "Rules"): void {
  const [value, known] = [tags[name], tags[usual]];
  const meaning = (text: string): string => usual === "Rules" ? parseRules(text) : `${parsePosition(text)}`;
  if (known && meaning(known) !== meaning(value)) throw new InputError(message("tagsDisagree", usual, name));
  tags[usual] = value;
  delete tags[name];
}

/** "Federation rules" or just "Mangala" is only a note, once something else has said which rules those are. */
const isNoteOn = (rules: string | undefined, value: string): boolean =>
  rules !== undefined && (!isRules(value) || fold(rules).startsWith(fold(value)));

/** `White` gives `Player1` its value, unless it has one, and stays too. */
function withUsualNames(written: Tags, options: ReadOptions): Tags {
  const tags = { ...written };
  if (tags.Rules !== undefined && isNoVariant(tags.Rules)) delete tags.Rules;
  for (const [name, value] of Object.entries(written)) {
    const meaning = meaningWith(name, value);
    if (!meaning || meaning === name) continue;
    if (meaning === "Rules" || meaning === "Position") {
      const isNote = isNoVariant(value) || (meaning === "Rules" && isNoteOn(tags.Rules ?? options.rules, value));
      if (!isNote) moveTag(tags, name, meaning);
    } else if (meaning !== "Result") tags[meaning] ??= value;
    else if ((tags.Result ?? "*") === "*" && (usualResult(value) || forfeitResult(value))) tags.Result = value;
  }
  const forfeit = tags.Result && forfeitResult(tags.Result);
  if (forfeit) Object.assign(tags, { Result: forfeit, Termination: tags.Termination ?? "forfeit" });
  if (/\p{L}/u.test(tags.FirstMove ?? "") && sideNamed(tags.FirstMove, tags)) tags.Starter ??= tags.FirstMove;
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

function startOf(tags: Tags, options: AccountOptions): GameState {
  const rules = tags.Rules ? parseRules(tags.Rules) : options.rules ?? "mangala";
  const asked = options.rules ?? (options.needsOneRuleSet ? "mangala" : rules);
  if (rules !== asked) throw new InputError(message("otherRules", rules, asked));
  if (tags.Position) return parsePosition(tags.Position, rules, options.stones);
  const stones = isOwnRecord(tags) ? undefined : options.stones;
  const key = `${rules} ${stones}`;
  if (!starts.has(key)) starts.set(key, GameState.start(rules, stones));
  return tags.Starter && sideNamed(tags.Starter, tags) === 2 ? withMover(starts.get(key)!, 2) : starts.get(key)!;
}

function numberingsFor({ PitNumbers: tag }: Tags, options: ReadOptions): readonly PitNumbers[] {
  if (!tag) return options.pitNumbers ? [options.pitNumbers] : USUAL_NUMBERINGS;
  const named = NUMBERINGS.filter((name) => name === fold(tag).replaceAll(" ", "").replace("–", "-"));
  if (named.length === 0) refuse("PitNumbers", oneOf(NUMBERINGS), tag);
  return named;
}

/** What the tags and the end of the moves say, leaving out `*`. */
function statedResults(tags: Tags, written: WrittenGame): string[] {
  const { entries } = written, bracketed = /\(([^():]*)\)$/.exec(entries.at(-1)?.comment ?? "")?.[1];
  const ending = written.ending ?? (bracketed && usualResult(bracketed));
  const tag = /^[\s?-]*$/.test(tags.Result ?? "") ? "*" : usualResult(tags.Result);
  if (!tag) throw new InputError(message("badResult", tags.Result));
  if (entries.length === 0 && !ending && tag === "*") throw new InputError(message("nothingPlayed"));
  const results = [...new Set([tag, ending || "*"])].filter((result) => result !== "*");
  const impossible = results.find((result) => !VERDICTS.has(result) && !stonesOf(result));
  if (impossible) throw new InputError(message("badResult", impossible));
  if (results.filter((result) => VERDICTS.has(result)).length > 1) {
    throw new InputError(message("otherEnding", tag, ending!));
  }
  return results;
}

/** Throws an `InputError` if the tags make no sense. */
export function accountOf(written: WrittenGame, options: AccountOptions): TaggedAccount {
  const { entries, line } = written, tags = withUsualNames(written.tags, options);
  const start = startOf(tags, options);
  if (tags.GivenMoves) wholeNumber("GivenMoves", tags.GivenMoves, 0, LIMITS.sowings);
  const eitherMayBegin = !tags.Position && !(tags.Starter && sideNamed(tags.Starter, tags));
  const results = statedResults(tags, written);
  return { entries, start, eitherMayBegin, results, line, tags, numberings: numberingsFor(tags, options) };
}

/** How far each numbering that it may be in gets. */
export const trialsOf = (account: TaggedAccount): Trial[] =>
  account.numberings.map((numbering) => tryNumbering(account, numbering));
