// What to tell someone whose game is not legal: the flag or tag that would make it so, if there is one.
import { total } from "../../numbers.ts";
import { GameState, stonesInGame } from "../../rules/game_state.ts";
import { ALL_RULES } from "../../rules/rule_sets.ts";
import { MAX_STONES, START_SIZES } from "../../rules/sowing.ts";
import { isOwnRecord } from "../game.ts";
import { stonesOf } from "../results.ts";
import { type TaggedAccount, trialsOf } from "./account.ts";
import { NUMBERINGS, withMover } from "./numberings.ts";

const positionTag = (stones: number): string => `[Position "${GameState.start("mangala", stones)}"]`;

/** Each other way to read the game, with what the user would say to get it. The likeliest come first. */
function otherReadings({ start, tags, numberings, eitherMayBegin }: TaggedAccount): [string, Partial<TaggedAccount>][] {
  const inPlaceOf = (tag: string): string => tags[tag] ? `, in place of its ${tag} tag` : "";
  const size = stonesInGame(start) / 12;
  return [
    ...NUMBERINGS.filter((numbering) => !numberings.includes(numbering)).map((
      numbering,
    ) => [`--pit-numbers ${numbering}${inPlaceOf("PitNumbers")}`, { numberings: [numbering] }]),
    ...eitherMayBegin ? [[`P2 moving first: say so with the tag [Starter "P2"]`, { start: withMover(start, 2) }]] : [],
    ...ALL_RULES.filter((rules) => rules !== start.rules).map((
      rules,
    ) => [`--rules ${rules}${inPlaceOf("Rules")}`, { start: GameState.from(start.pits, start.player, rules) }]),
    ...START_SIZES.filter((stones) => !tags.Position && stones !== size).map((
      stones,
    ) => [isOwnRecord(tags) ? `the tag ${positionTag(stones)}` : `--stones ${stones}`, {
      start: withMover(GameState.start(start.rules, stones), start.player),
    }]),
  ] as [string, Partial<TaggedAccount>][];
}

/** A final score tells how many stones a game had, which is the likeliest cause if they are not the start's. */
function otherStart({ start, results, tags }: TaggedAccount): string | undefined {
  const sums = results.map((result) => total(stonesOf(result) ?? []));
  const stones = sums.find((sum) => sum % 12 === 0 && sum > 0 && sum <= MAX_STONES && sum !== stonesInGame(start));
  if (!stones || tags.Position) return undefined;
  const how = isOwnRecord(tags) ? `the tag ${positionTag(stones / 12)}` : "--stones";
  return `Its result counts ${stones} stones: if it began with ${stones / 12} a pit, say so with ${how}`;
}

/** What to add to the cause of a rejection, and whether a slip of the pen may be to blame. */
export function adviceOn(account: TaggedAccount): { sentences: string[]; mayBeSlip: boolean } {
  const size = otherStart(account);
  if (account.entries.length === 0) return { sentences: size ? [size] : [], mayBeSlip: false };
  const legal = otherReadings(account).flatMap(([how, change]) => {
    const fitting = trialsOf({ ...account, ...change }).find(({ fault }) => !fault);
    return fitting ? [{ how, isWhole: fitting.last.gameOver }] : [];
  });
  // A game that is played to its very end is no accident, but an unfinished one with a slip may be legal by chance.
  const whole = legal.find(({ isWhole }) => isWhole);
  if (whole) return { sentences: [size ?? `It is legal with ${whole.how}`], mayBeSlip: false };
  const otherwise = legal.length > 0 ? `With no slip, it would be legal with ${legal[0].how}` : size;
  const slip = "The slip may be in an earlier move: `games --repair` looks for it";
  return { sentences: otherwise ? [slip, otherwise] : [slip], mayBeSlip: true };
}
