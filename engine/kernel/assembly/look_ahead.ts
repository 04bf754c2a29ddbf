// The net's outputs for a position, improved by looking one move ahead. They are what the net is trained
// towards, and what orders the moves of a large proof.
//
// Effort models the size of a proof as exp((effort - slack) / SOFTNESS), where slack is how far the value
// exceeds what must be proven. The prover needs one move, so takes the best value less effort. The defender's
// moves must all be refuted, so their sizes add up: a soft maximum of value plus effort, called resistance.
import { NET_OUTPUT, thread } from "./addresses";
import { EFFORT, output, RESISTANCE, runNet, STONE, VALUE } from "./net";
import { numberOf, tableStones, tableValue } from "./numbering";
import { gain, legalPits, MAX_STONES, nextMine, nextTheirs, play, sign, stonesIn } from "./rules";

const SOFTNESS: f32 = 4 * <f32>STONE;
const WORST = -2 * MAX_STONES * STONE;

// The results of `judge`, for the position's mover.
let value = 0;
let proverScore = 0;
let defenderScore = 0;

function judge(mine: u64, theirs: u64, effortless: i32): void {
  const stones = stonesIn(mine + theirs), outputs = thread + NET_OUTPUT;
  if (stones <= effortless) {
    value = proverScore = defenderScore = tableValue(numberOf(mine, theirs)) * STONE;
    return;
  }
  runNet(mine, theirs, outputs);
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

/** Writes outputs as the net would, for legal pits. Up to `effortless` stones, a proof is a table probe. */
export function lookAhead(mine: u64, theirs: u64, effortless: i32, outputs: usize): void {
  let best = WORST, refutations: f32 = 0;
  for (let pits = legalPits(mine); pits; pits &= pits - 1) {
    const pit = ctz(pits);
    play(mine, theirs, pit);
    const gained = gain * STONE, sowsAgain = sign > 0;
    judge(nextMine, nextTheirs, effortless);
    const rest = sowsAgain ? value : -value;
    store<i32>(outputs + pit * 4, rest);
    store<i32>(outputs + pit * 4, sowsAgain ? value - proverScore : defenderScore - value, EFFORT * 4);
    best = max(best, gained + rest);
    refutations += Mathf.exp(<f32>(gained + (sowsAgain ? defenderScore : -proverScore)) / SOFTNESS);
  }
  store<i32>(outputs, best, VALUE * 4);
  store<i32>(outputs, <i32>(SOFTNESS * Mathf.log(refutations)) - best, RESISTANCE * 4);
}
