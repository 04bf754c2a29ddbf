// Trains the net on its own look-ahead, which the tablebase anchors in exact values.
import { backward, createFloatNet, descend, FLOAT_NET_BYTES, forward, quantise } from "./float_net";
import { lookAhead } from "./look_ahead";
import { EFFORT, output, OUTPUT_STONES, OUTPUTS, RESISTANCE, STONE, VALUE } from "./net";
import { numberOf, scramble, tableStones } from "./numbering";
import { randomBelow, randomPit, seedRandom } from "./random";
import { gain, legalPits, nextMine, nextTheirs, play, sign, stonesIn } from "./rules";
import { chooseStart, recurringStones, startMine, startTheirs } from "./training_games";

/** Games stop here, which is below any table that the net is used with in earnest. */
const FEWEST_STONES = 12;
/** Effort is learned for proofs that end at this many stones. */
const EFFORTLESS_STONES = 18;
/** The effort of a position itself, so that a long proof counts as more than a short one with as few branches. */
const OWN_EFFORT = STONE / 2;
const BATCH = 1024;
const BATCHES_PER_QUANTISING = 16;
/** Errors count in full up to this many stones, and no more beyond. */
const ERROR_CAP: f32 = 1.5;
/** Moves this far behind the best need only be known as bad. */
const HOPELESS = 6 * STONE;

let stonesPerPit = 0;
let targets: usize = 0;
let guesses: usize = 0;
let errors: usize = 0;

// The game in progress. Proofs pair a best player with one who tries everything, so each side slips at its own rate.
let mine: u64 = 0;
let theirs: u64 = 0;
let moverSlips: u32 = 0;
let waiterSlips: u32 = 0;

/** Starts from random weights, for games of so many stones a pit, or with 0 of any. It needs 3 MB of scratch space. */
export function beginTraining(scratch: usize, seed: u32, size: i32): void {
  stonesPerPit = size;
  seedRandom(seed);
  createFloatNet(scratch);
  targets = scratch + FLOAT_NET_BYTES;
  guesses = targets + OUTPUTS * 4;
  errors = guesses + OUTPUTS * 4;
  mine = theirs = 0;
  quantise();
}

/** How far an output is above its target, in stones. */
function excess(index: i32): f32 {
  return load<f32>(guesses + index * 4) * OUTPUT_STONES - <f32>output(targets, index) / <f32>STONE;
}

function setError(index: i32, stones: f32, weight: f32): void {
  store<f32>(errors + index * 4, weight * min(max(stones, -ERROR_CAP), ERROR_CAP) / OUTPUT_STONES);
}

function shortfall(pit: i32): i32 {
  play(mine, theirs, pit);
  return output(targets, VALUE) - gain * STONE - output(targets, pit);
}

function addOwnEffort(): void {
  // The resistance comes just before the efforts.
  for (let index = RESISTANCE; index < EFFORT + 6; index++) {
    store<i32>(targets + index * 4, output(targets, index) + OWN_EFFORT);
  }
}

function learn(): void {
  if (stonesIn(mine + theirs) > EFFORTLESS_STONES) addOwnEffort();
  forward(mine, theirs, guesses);
  for (let x: usize = 0; x < <usize>OUTPUTS * 4; x += 16) v128.store(errors + x, f32x4.splat(0));
  setError(VALUE, excess(VALUE), 1);
  setError(RESISTANCE, excess(RESISTANCE), 0.3);
  for (let pits = legalPits(mine); pits; pits &= pits - 1) {
    const pit = ctz(pits), behind = shortfall(pit);
    const hopeless = min(behind, behind - <i32>(excess(pit) * <f32>STONE)) >= HOPELESS;
    setError(pit, excess(pit), hopeless ? 0.25 : 1);
    setError(EFFORT + pit, excess(EFFORT + pit), hopeless ? 0.1 : 0.3);
  }
  backward(errors);
}

function bestPit(): i32 {
  let pits = legalPits(mine);
  while (shortfall(ctz(pits)) > 0) pits &= pits - 1;
  return ctz(pits);
}

/** One position in 32 is never learned from, so that the net can be tested on those. */
export function isHeldOut(number: f64): bool {
  return scramble(<u64>number) % 32 == 0;
}

/** Plays one move, and returns whether the net learned from its position. */
function playAndLearn(): bool {
  if (stonesIn(mine + theirs) < FEWEST_STONES) {
    chooseStart(stonesPerPit);
    mine = startMine;
    theirs = startTheirs;
    moverSlips = 5 + randomBelow(75);
    waiterSlips = 5 + randomBelow(75);
  }
  // Openings recur in every game, and the tablebase has the endings, so both are sampled less.
  const stones = stonesIn(mine + theirs);
  const sampled = randomBelow(stones >= recurringStones ? 6 : stones <= EFFORTLESS_STONES ? 4 : 1) == 0 &&
    !isHeldOut(<f64>numberOf(mine, theirs));
  const slips = randomBelow(100) < moverSlips;
  if (sampled || !slips) lookAhead(mine, theirs, min(EFFORTLESS_STONES, tableStones), targets, 1);
  if (sampled) learn();
  play(mine, theirs, slips ? randomPit(legalPits(mine)) : bestPit());
  mine = nextMine;
  theirs = nextTheirs;
  if (sign < 0) {
    const moved = moverSlips;
    moverSlips = waiterSlips;
    waiterSlips = moved;
  }
  return sampled;
}

/** Learns from one round of new positions, leaves the quantised net in place, and returns their number. */
export function trainRound(rate: f32): i32 {
  for (let batch = 0; batch < BATCHES_PER_QUANTISING; batch++) {
    for (let samples = 0; samples < BATCH;) samples += <i32>playAndLearn();
    descend(rate);
  }
  quantise();
  return BATCH * BATCHES_PER_QUANTISING;
}
