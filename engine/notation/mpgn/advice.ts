// What to tell someone whose game is not legal: the flag or tag that would make it so, if there is one.
import type { Message } from "../../messages/coded.ts";
import { message } from "../../messages/message.ts";
import { total } from "../../numbers.ts";
import { GameState, stonesInGame } from "../../rules/game_state.ts";
import { ALL_RULES, type RulesName } from "../../rules/rule_sets.ts";
import { MAX_STONES, START_SIZES } from "../../rules/sowing.ts";
import { isOwnRecord, type Tags } from "../game.ts";
import { stonesOf } from "../results.ts";
import { type TaggedAccount, trialsOf } from "./account.ts";
import { NUMBERINGS, type Trial, withMover } from "./numberings.ts";

type Reading = [setting: Message, change: Partial<TaggedAccount>];

const stonesSetting = (stones: number, tags: Tags): Message =>
  isOwnRecord(tags)
    ? message("tag", "Position", `${GameState.start("mangala", stones)}`)
    : message("stonesSetting", stones);

const under = ({ pits, player }: GameState, rules: RulesName): GameState => GameState.from(pits, player, rules);

/** How the game goes under other rules, if it is legal there. */
export const trialUnder = (account: TaggedAccount, rules: RulesName): Trial | undefined =>
  trialsOf({ ...account, start: under(account.start, rules) }).find(({ fault }) => !fault);

/** Each other way to read the game, with what the user would say to get it. The likeliest come first. */
function* otherReadings({ start, tags, numberings, eitherMayBegin }: TaggedAccount): Generator<Reading> {
  for (const numbering of NUMBERINGS.filter((numbering) => !numberings.includes(numbering))) {
    yield [message("pitNumbersSetting", numbering, Boolean(tags.PitNumbers)), { numberings: [numbering] }];
  }
  if (eitherMayBegin) yield [message("secondBegins"), { start: withMover(start, 2) }];
  for (const rules of ALL_RULES.filter((rules) => rules !== start.rules)) {
    yield [message("rulesSetting", rules, Boolean(tags.Rules)), { start: under(start, rules) }];
  }
  for (const stones of START_SIZES.filter((stones) => !tags.Position && 12 * stones !== stonesInGame(start))) {
    yield [stonesSetting(stones, tags), { start: withMover(GameState.start(start.rules, stones), start.player) }];
  }
}

/** A final score tells how many stones a game had, which is the likeliest cause if they are not the start's. */
function otherStart({ start, results, tags }: TaggedAccount): Message | undefined {
  const sums = results.map((result) => total(stonesOf(result) ?? []));
  const stones = sums.find((sum) => sum % 12 === 0 && sum > 0 && sum <= MAX_STONES && sum !== stonesInGame(start));
  return stones && !tags.Position ? message("otherStones", stones, stonesSetting(stones / 12, tags)) : undefined;
}

/** What to add to the cause of a rejection, and whether a slip of the pen may be to blame. */
export function adviceOn(account: TaggedAccount): { sentences: Message[]; mayBeSlip: boolean } {
  const size = otherStart(account);
  if (account.entries.length === 0) return { sentences: size ? [size] : [], mayBeSlip: false };
  const legal = [...otherReadings(account)].flatMap(([setting, change]) => {
    const fitting = trialsOf({ ...account, ...change }).find(({ fault }) => !fault);
    return fitting ? [{ setting, isWhole: fitting.last.gameOver }] : [];
  });
  // A game that is played to its very end is no accident, but an unfinished one with a slip may be legal by chance.
  const whole = legal.find(({ isWhole }) => isWhole);
  if (whole) return { sentences: [size ?? message("legalWith", whole.setting)], mayBeSlip: false };
  const otherwise = legal.length > 0 ? message("legalButForSlip", legal[0].setting) : size;
  return { sentences: [message("earlierSlip"), ...otherwise ? [otherwise] : []], mayBeSlip: true };
}
