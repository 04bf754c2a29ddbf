// What holds for a whole file where its games do not say: the pit numbering, the rules and the order of a date's parts.
// It is settled once, from all the first games together, so that one odd game is never read in a way of its own.
import { InputError } from "../../errors.ts";
import type { Message } from "../../messages/coded.ts";
import { message } from "../../messages/message.ts";
import { ALL_RULES, type RulesName } from "../../rules/rule_sets.ts";
import { DATE_ORDERS, type DateOrder, dateReadings, parseDate } from "../dates.ts";
import type { ReadOptions, TaggedAccount } from "./account.ts";
import { trialUnder } from "./advice.ts";
import { NUMBERINGS, type PitNumbers, type Trial } from "./numberings.ts";

/** One game, as far as each numbering gets with it. */
export interface Evidence {
  account: TaggedAccount;
  trials: Trial[];
  /** As it was written. */
  date?: string;
}

/** No slip makes so many moves legal in a numbering that they were not written in. */
const TELLING_MOVES = 12;

export const isTelling = ({ moves, last }: Trial): boolean => last.gameOver || moves.length >= TELLING_MOVES;

const legalTrials = ({ trials }: Evidence): Trial[] => trials.filter(({ fault }) => !fault);

/** Those that fit the most games, and any other that a long game needs, since files may have been joined. */
function numberingsOf(games: Evidence[]): PitNumbers[] {
  const legal = games.map(legalTrials);
  const fitted = NUMBERINGS.map((name) =>
    legal.filter((some) => some.some((trial) => trial.numbering === name)).length
  );
  const needed = new Set(legal.filter((some) => some.length === 1 && isTelling(some[0])).map(([one]) => one.numbering));
  return NUMBERINGS.filter((name, at) => fitted[at] === Math.max(1, ...fitted) || needed.has(name));
}

/** The rules under which the most games are whole that are not legal as they stand, and the first of those games. */
function rivalOf(games: Evidence[]): { rules: RulesName; line: number } | undefined {
  const misfits = games.filter((game) => !game.account.tags.Rules && legalTrials(game).length === 0);
  const whole = ALL_RULES.map((rules) => misfits.filter(({ account }) => trialUnder(account, rules)?.last.gameOver));
  const most = Math.max(...whole.map(({ length }) => length)), at = whole.findIndex(({ length }) => length === most);
  return most > 0 ? { rules: ALL_RULES[at], line: whole[at][0].account.line } : undefined;
}

/** What parts a date of numbers alone. Each such form has its own order, since each comes from its own program. */
const formOf = (date: string): string | undefined => /(?<!\d)\d\d?([./ -])\d\d?\1\d\d/.exec(date)?.[1];

/** For each form, the orders that read all its dates. */
function ordersOf(dates: string[]): Map<string, DateOrder[]> {
  const orders = new Map<string, DateOrder[]>();
  for (const date of new Set(dates)) {
    const form = formOf(date), readings = dateReadings(date);
    if (!form || readings.size === 0) continue;
    orders.set(form, (orders.get(form) ?? DATE_ORDERS).filter((order) => readings.has(order)));
  }
  // Dots are day first, so a date that says otherwise is likelier a slip than proof for the rest.
  if (!orders.get(".")?.includes("dmy") && orders.has(".")) orders.set(".", []);
  return orders;
}

export class Conventions {
  readonly #played: Evidence[];
  readonly #numberings: PitNumbers[];
  readonly #rival?: { rules: RulesName; line: number };
  readonly #dateOrders: Map<string, DateOrder[]>;

  constructor(readonly evidence: Evidence[], private readonly options: ReadOptions) {
    this.#played = evidence.filter(({ account }) => account.entries.length > 0);
    this.#numberings = numberingsOf(this.#played);
    this.#rival = options.rules ? undefined : rivalOf(this.#played);
    this.#dateOrders = ordersOf(evidence.flatMap(({ date }) => date ?? []));
  }

  /** Those of a game's trials that are in the file's numbering, or all if none is. */
  inOwnNumbering(trials: Trial[]): Trial[] {
    const own = trials.filter(({ numbering }) => this.#numberings.includes(numbering));
    return own.length > 0 ? own : trials;
  }

  /** Refuses a game that could be under the other rules that some of the file's games need. */
  checkRules(account: TaggedAccount): void {
    if (!this.#rival || account.tags.Rules || account.entries.length === 0) return;
    const { rules, line } = this.#rival;
    const [rival, usual] = [rules, account.start.rules].map((name) => message("rulesSetting", name, false));
    if (trialUnder(account, rules)) throw new InputError(message("rivalRules", line, rules, rival, usual));
  }

  /** As YYYY-MM-DD. A date that nothing settles stays as it is, and is refused if the file has it both ways. */
  dateOf(text: string): string {
    if (/^\d{4}-\d\d-\d\d$/.test(text)) return text;
    const orders = this.#dateOrders.get(formOf(text) ?? "");
    const order = this.options.dateOrder ?? (orders?.length === 1 ? orders[0] : undefined);
    if (!order && orders?.length === 0 && new Set(dateReadings(text).values()).size > 1) {
      throw new InputError(message("mixedDates", text, message("dateSetting")));
    }
    return parseDate(text, order) ?? text;
  }

  #onDates(): Message[] {
    const { dateOrder } = this.options;
    if (dateOrder) return [message("dateOrder", dateOrder, false)];
    return [...this.#dateOrders].flatMap(([form, orders]) => {
      if (orders.length === 1) return message("dateOrder", orders[0], false);
      if (form === "." && orders.length > 1) return message("dateOrder", "dmy", true);
      const isInDoubt = this.evidence.some(({ date = "" }) => formOf(date) === form && !parseDate(date));
      return isInDoubt || orders.length === 0 ? message("datesInDoubt", message("dateSetting")) : [];
    });
  }

  /** What was settled, and what was only assumed. */
  describe(): Message[] {
    const played = this.#played, { pitNumbers, rules } = this.options;
    const anyLacks = (tag: string): boolean => played.some(({ account }) => !account.tags[tag]);
    const ruleSets = [...new Set(played.map(({ account }) => account.start.rules))];
    const isSecondSeen = played.some((game) => legalTrials(game)[0]?.start.player === 2);
    const isFirstAssumed = this.evidence.some(({ account: { eitherMayBegin, entries, tags } }) =>
      eitherMayBegin && (entries.length > 0 || !tags.Set) && !entries[0]?.side &&
      entries.every(({ number, isLabel }) => number < 7 && !isLabel)
    );
    return [
      this.#numberings.length > 0 && message("numberedAs", this.#numberings, !pitNumbers && anyLacks("PitNumbers")),
      ruleSets.length > 0 && message("playedUnder", ruleSets, !rules && anyLacks("Rules")),
      (isFirstAssumed || (played.length > 0 && !isSecondSeen)) && message("firstBegins", isFirstAssumed),
      isSecondSeen && message("secondBeginsSome"),
      ...this.#onDates(),
    ].filter((clause) => clause !== false);
  }
}
