// The quantised net: the inputs of `net_inputs.ts` -> 256 units -> 32 units -> 16 outputs, with ReLU between.
// It estimates and orders moves. It never enters a proof, so it can change a proof's size but not its result.
import { NET, thread } from "./addresses";
import { INPUT_LIST, INPUT_LIST_BYTES, INPUTS, listInputs } from "./net_inputs";

export const WIDE = 256;
export const NARROW = 32;
export const OUTPUTS = 16;

// Outputs, as 32-bit integers. The first six are each pit's value, less the move's own gain.
/** The position's value. */
export const VALUE = 6;
/** How much work it is to refute every move here. See `look_ahead.ts`. */
export const RESISTANCE = 7;
/** The first of six: how much work it is to prove each pit's value. */
export const EFFORT = 8;

/** Estimates count in 64ths of a stone. */
export const STONE = 64;
/** An output of 1.0 in the float net is this many stones. */
export const OUTPUT_STONES: f32 = 4;
export const ACTIVATION_SCALE: f32 = 512;
export const WEIGHT_SCALE: f32 = 2048;
const WEIGHT_SHIFT = 11;
const OUTPUT_SHIFT = 12;

// Later layers hold their weights as [pair of inputs][output][input of the pair], to suit a dot product.
export const WIDE_WEIGHTS: usize = NET;
export const NARROW_WEIGHTS: usize = WIDE_WEIGHTS + INPUTS * WIDE * 2;
export const NARROW_BIASES: usize = NARROW_WEIGHTS + WIDE * NARROW * 2;
export const OUTPUT_WEIGHTS: usize = NARROW_BIASES + NARROW * 4;
export const OUTPUT_BIASES: usize = OUTPUT_WEIGHTS + NARROW * OUTPUTS * 2;
export const NET_BYTES: usize = OUTPUT_BIASES + OUTPUTS * 4 - NET;

// Within the thread's work space.
const ACTIVE_PAIRS: usize = INPUT_LIST + INPUT_LIST_BYTES;
const NARROW_UNITS: usize = ACTIVE_PAIRS + 64;
const WIDE_UNITS: usize = NARROW_UNITS + NARROW * 2;

/** How far past `NET` the weights in use lie. A player with a net of its own has it in its thread's area. */
let shift: usize = 0;

export function useNet(address: usize): void {
  shift = address - NET;
}

/** Stores 16 units after ReLU, and returns a bit for each pair of them that is not all zero. */
@inline function activate(at: usize, a: v128, b: v128): u32 {
  const zero = i32x4.splat(0);
  a = i16x8.max_s(a, zero);
  b = i16x8.max_s(b, zero);
  v128.store(at, a, WIDE_UNITS);
  v128.store(at, b, WIDE_UNITS + 16);
  return i16x8.bitmask(i16x8.gt_s(i16x8.narrow_i32x4_s(a, b), zero));
}

@inline function runWideLayer(mine: u64, theirs: u64, work: usize): void {
  const end = listInputs(mine, theirs);
  for (let part: usize = 0; part < <usize>WIDE * 2; part += 128) {
    const partOfNet = shift + part;
    let a = i32x4.splat(0), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
    for (let input = work; input < end; input += 4) {
      const weights = load<u32>(input, INPUT_LIST) * WIDE * 2 + partOfNet;
      h = i16x8.add(h, v128.load(weights, WIDE_WEIGHTS + 112));
      g = i16x8.add(g, v128.load(weights, WIDE_WEIGHTS + 96));
      f = i16x8.add(f, v128.load(weights, WIDE_WEIGHTS + 80));
      e = i16x8.add(e, v128.load(weights, WIDE_WEIGHTS + 64));
      d = i16x8.add(d, v128.load(weights, WIDE_WEIGHTS + 48));
      c = i16x8.add(c, v128.load(weights, WIDE_WEIGHTS + 32));
      b = i16x8.add(b, v128.load(weights, WIDE_WEIGHTS + 16));
      a = i16x8.add(a, v128.load(weights, WIDE_WEIGHTS));
    }
    const at = work + part;
    const active = activate(at, a, b) | activate(at + 32, c, d) << 8 | activate(at + 64, e, f) << 16 |
      activate(at + 96, g, h) << 24;
    store<u32>(work + (part >> 5), active, ACTIVE_PAIRS);
  }
}

@inline function addProducts(sums: v128, pair: v128, weights: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(pair, weights));
}

@inline function narrowUnits(a: v128, b: v128): v128 {
  return i16x8.max_s(i16x8.narrow_i32x4_s(i32x4.shr_s(a, WEIGHT_SHIFT), i32x4.shr_s(b, WEIGHT_SHIFT)), i32x4.splat(0));
}

/** Training keeps most wide units at zero, and this layer skips them. */
@inline function runNarrowLayer(work: usize): void {
  const net = shift;
  let a = v128.load(net, NARROW_BIASES), b = v128.load(net, NARROW_BIASES + 16);
  let c = v128.load(net, NARROW_BIASES + 32), d = v128.load(net, NARROW_BIASES + 48);
  let e = v128.load(net, NARROW_BIASES + 64), f = v128.load(net, NARROW_BIASES + 80);
  let g = v128.load(net, NARROW_BIASES + 96), h = v128.load(net, NARROW_BIASES + 112);
  for (let first: usize = 0; first < <usize>WIDE / 2; first += 64) {
    for (let active = load<u64>(work + (first >> 3), ACTIVE_PAIRS); active; active &= active - 1) {
      const index = first + <usize>ctz(active), weights = net + index * NARROW * 4;
      const pair = v128.load32_splat(work + index * 4, WIDE_UNITS);
      h = addProducts(h, pair, v128.load(weights, NARROW_WEIGHTS + 112));
      g = addProducts(g, pair, v128.load(weights, NARROW_WEIGHTS + 96));
      f = addProducts(f, pair, v128.load(weights, NARROW_WEIGHTS + 80));
      e = addProducts(e, pair, v128.load(weights, NARROW_WEIGHTS + 64));
      d = addProducts(d, pair, v128.load(weights, NARROW_WEIGHTS + 48));
      c = addProducts(c, pair, v128.load(weights, NARROW_WEIGHTS + 32));
      b = addProducts(b, pair, v128.load(weights, NARROW_WEIGHTS + 16));
      a = addProducts(a, pair, v128.load(weights, NARROW_WEIGHTS));
    }
  }
  v128.store(work, narrowUnits(g, h), NARROW_UNITS + 48);
  v128.store(work, narrowUnits(e, f), NARROW_UNITS + 32);
  v128.store(work, narrowUnits(c, d), NARROW_UNITS + 16);
  v128.store(work, narrowUnits(a, b), NARROW_UNITS);
}

/** Writes the net's outputs for a position. */
export function runNet(mine: u64, theirs: u64, outputs: usize): void {
  const work = thread;
  runWideLayer(mine, theirs, work);
  runNarrowLayer(work);
  const net = shift;
  let a = v128.load(net, OUTPUT_BIASES), b = v128.load(net, OUTPUT_BIASES + 16);
  let c = v128.load(net, OUTPUT_BIASES + 32), d = v128.load(net, OUTPUT_BIASES + 48);
  for (let index: usize = 0; index < <usize>NARROW / 2; index++) {
    const pair = v128.load32_splat(work + index * 4, NARROW_UNITS), weights = net + index * OUTPUTS * 4;
    d = addProducts(d, pair, v128.load(weights, OUTPUT_WEIGHTS + 48));
    c = addProducts(c, pair, v128.load(weights, OUTPUT_WEIGHTS + 32));
    b = addProducts(b, pair, v128.load(weights, OUTPUT_WEIGHTS + 16));
    a = addProducts(a, pair, v128.load(weights, OUTPUT_WEIGHTS));
  }
  v128.store(outputs, i32x4.shr_s(d, OUTPUT_SHIFT), 48);
  v128.store(outputs, i32x4.shr_s(c, OUTPUT_SHIFT), 32);
  v128.store(outputs, i32x4.shr_s(b, OUTPUT_SHIFT), 16);
  v128.store(outputs, i32x4.shr_s(a, OUTPUT_SHIFT));
}

@inline export function output(outputs: usize, index: i32): i32 {
  return load<i32>(outputs + <usize>index * 4);
}
