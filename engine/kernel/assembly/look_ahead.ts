// The net's outputs for a position, improved by looking ahead. They are what the net is trained towards, and what
// orders the moves of a large proof. Past the first sowing, only the moves that a proof might choose are followed.
//
// Effort models the size of a proof as exp((effort - slack) / SOFTNESS), where slack is how far the value
// exceeds what must be proven. The prover needs one move, so takes the best value less effort. The defender's
// moves must all be refuted, so their sizes add up: a soft maximum of value plus effort, called resistance.
import { NET_OUTPUT, SEARCH_WORK, thread } from "./addresses";
import { EFFORT, output, RESISTANCE, runNet, STONE, VALUE } from "./net";
import { numberOf, tableStones, tableValue } from "./numbering";
import { gain, legalPits, MAX_STONES, nextMine, nextTheirs, play, sign, stonesIn } from "./rules";

const SOFTNESS: f32 = 4 * <f32>STONE;
const WORST = -2 * MAX_STONES * STONE;

export const MOST_SOWINGS = 6;
/** A move is followed if its value less its effort is within this of the best. */
const RIVALRY = 2 * STONE;
/** Sixteenths of the way from the net's outputs to the look-ahead's. A best of noisy estimates deserves no more. */
const TRUST = 10;

// Each number of sowings left has a level of work space. It begins with the outputs for the child in hand.
/** That child's outputs by its own look-ahead. */
const DEEPER_AT: usize = 64;
/** For each pit, its gain and value together. */
const WORTHS_AT: usize = 128;
/** For each pit, the score of the work to refute it. */
const REFUTATIONS_AT: usize = 160;
const LEVEL_BYTES: usize = 192;

// The results of `judge`, for the position's mover.
let value = 0;
let proverScore = 0;
let defenderScore = 0;

@inline function levelOf(sowings: i32): usize {
  return thread + NET_OUTPUT + <usize>sowings * LEVEL_BYTES;
}

/** Looks `further` sowings ahead of the position, in the work space of `level` and those below it. */
function judge(mine: u64, theirs: u64, effortless: i32, level: usize, further: i32): void {
  const stones = stonesIn(mine + theirs), outputs = level;
  if (stones <= effortless) {
    value = proverScore = defenderScore = tableValue(numberOf(mine, theirs)) * STONE;
    return;
  }
  runNet(mine, theirs, outputs);
  if (further && stones > tableStones) {
    lookAhead(mine, theirs, effortless, level + DEEPER_AT, further);
    for (let at = outputs; at < outputs + DEEPER_AT; at += 4) {
      const direct = load<i32>(at);
      store<i32>(at, direct + ((load<i32>(at, DEEPER_AT) - direct) * TRUST >> 4));
    }
  }
  let best = WORST, easiest = WORST;
  for (let pits = legalPits(mine); pits; pits &= pits - 1) {
    const pit = ctz(pits);
    play(mine, theirs, pit);
    const worth = gain * STONE + (sign ? output(outputs, pit) : 0);
    best = max(best, worth);
    easiest = max(easiest, worth - output(outputs, EFFORT + pit));
  }
  // The best of several noisy estimates runs high, and the direct one is blunter.
  value = stones <= tableStones ? tableValue(numberOf(mine, theirs)) * STONE : (best + output(outputs, VALUE)) >> 1;
  proverScore = value - (best - easiest);
  defenderScore = value + output(outputs, RESISTANCE);
}

/** Writes one pit's outputs, and its notes in the level. */
function judgeMove(mine: u64, theirs: u64, pit: i32, effortless: i32, outputs: usize, level: usize, further: i32): void {
  play(mine, theirs, pit);
  const gained = gain * STONE, sowsAgain = sign > 0;
  judge(nextMine, nextTheirs, effortless, level, further);
  const rest = sowsAgain ? value : -value;
  store<i32>(outputs + pit * 4, rest);
  store<i32>(outputs + pit * 4, sowsAgain ? value - proverScore : defenderScore - value, EFFORT * 4);
  store<i32>(level + pit * 4, gained + rest, WORTHS_AT);
  store<i32>(level + pit * 4, gained + (sowsAgain ? defenderScore : -proverScore), REFUTATIONS_AT);
}

@inline function easeOf(pit: i32, outputs: usize, level: usize): i32 {
  return output(level + WORTHS_AT, pit) - output(outputs, EFFORT + pit);
}

/** Writes outputs as the net would, for legal pits. Up to `effortless` stones, a proof is a table probe. */
export function lookAhead(mine: u64, theirs: u64, effortless: i32, outputs: usize, sowings: i32): void {
  const level = levelOf(sowings);
  assert(sowings >= 1 && level + LEVEL_BYTES <= thread + SEARCH_WORK);
  let easiest = WORST;
  for (let pits = legalPits(mine); pits; pits &= pits - 1) {
    judgeMove(mine, theirs, ctz(pits), effortless, outputs, level, 0);
    easiest = max(easiest, easeOf(ctz(pits), outputs, level));
  }
  let best = WORST, refutations: f32 = 0;
  for (let pits = legalPits(mine); pits; pits &= pits - 1) {
    const pit = ctz(pits);
    if (sowings > 1 && easeOf(pit, outputs, level) >= easiest - RIVALRY) {
      judgeMove(mine, theirs, pit, effortless, outputs, level, sowings - 1);
    }
    best = max(best, output(level + WORTHS_AT, pit));
    refutations += Mathf.exp(<f32>output(level + REFUTATIONS_AT, pit) / SOFTNESS);
  }
  store<i32>(outputs, best, VALUE * 4);
  store<i32>(outputs, <i32>(SOFTNESS * Mathf.log(refutations)) - best, RESISTANCE * 4);
}
