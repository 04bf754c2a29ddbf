// The net in floats, for training: back-propagation, Adam, and quantising into the net that the kernel runs.
import { thread } from "./addresses";
import {
  ACTIVATION_SCALE, NARROW, NARROW_BIASES, NARROW_WEIGHTS, OUTPUT_BIASES, OUTPUT_WEIGHTS, OUTPUTS,
  WEIGHT_SCALE, WIDE, WIDE_WEIGHTS,
} from "./net";
import { FIRST_COUNT, INPUT_LIST, INPUTS, listInputs } from "./net_inputs";
import { randomBelow } from "./random";

// Offsets of the parameters. Weights are held as [input][output].
const TO_WIDE: usize = 0;
const TO_NARROW: usize = TO_WIDE + INPUTS * WIDE * 4;
const NARROW_BIAS: usize = TO_NARROW + WIDE * NARROW * 4;
const TO_OUTPUT: usize = NARROW_BIAS + NARROW * 4;
const OUTPUT_BIAS: usize = TO_OUTPUT + NARROW * OUTPUTS * 4;
const PARAMETER_BYTES: usize = OUTPUT_BIAS + OUTPUTS * 4;

// Three more arrays of the same shape follow, and then one sample's work space.
const GRADIENT: usize = PARAMETER_BYTES;
const MOMENTUM: usize = 2 * PARAMETER_BYTES;
const VARIANCE: usize = 3 * PARAMETER_BYTES;
const WIDE_UNITS: usize = 4 * PARAMETER_BYTES;
const WIDE_ERRORS: usize = WIDE_UNITS + WIDE * 4;
const NARROW_UNITS: usize = WIDE_ERRORS + WIDE * 4;
const NARROW_ERRORS: usize = NARROW_UNITS + NARROW * 4;
const WIDE_ACTIVE: usize = NARROW_ERRORS + NARROW * 4;
const NARROW_ACTIVE: usize = WIDE_ACTIVE + WIDE * 4 + 4;
export const FLOAT_NET_BYTES: usize = NARROW_ACTIVE + NARROW * 4 + 64 & ~63;

/** A push towards zero on every active wide unit. Inactive units cost nothing to run. */
const SPARSITY: f32 = 0.002;

let net: usize = 0;
let inputsEnd: usize = 0;
let wideActive = 0;
let narrowActive = 0;

function randomise(from: usize, to: usize, size: f32): void {
  for (let at = from; at < to; at += 4) store<f32>(net + at, size * (<f32>randomBelow(1 << 20) / <f32>(1 << 19) - 1));
}

export function createFloatNet(address: usize): void {
  net = address;
  memory.fill(net, 0, FLOAT_NET_BYTES);
  // The other inputs are seldom on, and start with no say.
  randomise(TO_WIDE + FIRST_COUNT * WIDE * 4, TO_NARROW, 0.08);
  randomise(TO_NARROW, NARROW_BIAS, 0.12);
  randomise(TO_OUTPUT, OUTPUT_BIAS, 0.2);
}

/** Sets 16 floats at `to` to `start` plus the listed rows, each times its unit. */
@inline function sumRows(to: usize, start: usize, rows: usize, width: usize, units: usize, list: usize, count: i32): void {
  let a = v128.load(start), b = v128.load(start, 16), c = v128.load(start, 32), d = v128.load(start, 48);
  for (let i = 0; i < count; i++) {
    const unit = load<u32>(list + i * 4), size = v128.load32_splat(units + unit * 4), row = rows + unit * width * 4;
    d = f32x4.add(d, f32x4.mul(size, v128.load(row, 48)));
    c = f32x4.add(c, f32x4.mul(size, v128.load(row, 32)));
    b = f32x4.add(b, f32x4.mul(size, v128.load(row, 16)));
    a = f32x4.add(a, f32x4.mul(size, v128.load(row)));
  }
  v128.store(to, a);
  v128.store(to, b, 16);
  v128.store(to, c, 32);
  v128.store(to, d, 48);
}

/** Lists the units above zero, and returns how many there are. */
function listActive(units: usize, count: i32, list: usize): i32 {
  let active = 0;
  for (let unit = 0; unit < count; unit++) {
    store<u32>(list + active * 4, unit);
    active += <i32>(load<i32>(units + unit * 4) > 0);
  }
  return active;
}

@inline function addTo(to: usize, from: usize, count: usize): void {
  for (let x: usize = 0; x < count * 4; x += 64) {
    const a = to + x, b = from + x;
    v128.store(a, f32x4.add(v128.load(a, 48), v128.load(b, 48)), 48);
    v128.store(a, f32x4.add(v128.load(a, 32), v128.load(b, 32)), 32);
    v128.store(a, f32x4.add(v128.load(a, 16), v128.load(b, 16)), 16);
    v128.store(a, f32x4.add(v128.load(a), v128.load(b)));
  }
}

@inline function weightsOf(input: usize): usize {
  return net + TO_WIDE + load<u32>(input, INPUT_LIST) * WIDE * 4;
}

export function forward(mine: u64, theirs: u64, outputs: usize): void {
  const at = net;
  for (let x: usize = 0; x < <usize>WIDE * 4; x += 16) v128.store(at + x, f32x4.splat(0), WIDE_UNITS);
  inputsEnd = listInputs(mine, theirs);
  for (let input = thread; input < inputsEnd; input += 4) addTo(at + WIDE_UNITS, weightsOf(input), WIDE);
  wideActive = listActive(at + WIDE_UNITS, WIDE, at + WIDE_ACTIVE);
  for (let part = at; part < at + NARROW * 4; part += 64) {
    sumRows(part + NARROW_UNITS, part + NARROW_BIAS, part + TO_NARROW, NARROW, at + WIDE_UNITS, at + WIDE_ACTIVE, wideActive);
  }
  narrowActive = listActive(at + NARROW_UNITS, NARROW, at + NARROW_ACTIVE);
  sumRows(outputs, at + OUTPUT_BIAS, at + TO_OUTPUT, OUTPUTS, at + NARROW_UNITS, at + NARROW_ACTIVE, narrowActive);
}

/** Adds one active unit's share to the gradient of its weights, and returns the unit's own error. */
@inline function backThrough(weights: usize, size: f32, errors: usize, count: usize): f32 {
  const sizes = f32x4.splat(size);
  let sum = f32x4.splat(0);
  for (let x: usize = 0; x < count * 4; x += 16) {
    const error = v128.load(errors + x), at = weights + x;
    v128.store(at, f32x4.add(v128.load(at, GRADIENT), f32x4.mul(sizes, error)), GRADIENT);
    sum = f32x4.add(sum, f32x4.mul(error, v128.load(at)));
  }
  return f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1) + f32x4.extract_lane(sum, 2) + f32x4.extract_lane(sum, 3);
}

/** Adds the gradient for the last `forward`, given the errors of its outputs. */
export function backward(errors: usize): void {
  const at = net;
  for (let x: usize = 0; x < <usize>WIDE * 4; x += 16) v128.store(at + x, f32x4.splat(0), WIDE_ERRORS);
  for (let x: usize = 0; x < <usize>NARROW * 4; x += 16) v128.store(at + x, f32x4.splat(0), NARROW_ERRORS);
  addTo(at + OUTPUT_BIAS + GRADIENT, errors, OUTPUTS);
  for (let i = 0; i < narrowActive; i++) {
    const unit = load<u32>(at + i * 4, NARROW_ACTIVE), size = load<f32>(at + unit * 4, NARROW_UNITS);
    store<f32>(at + unit * 4, backThrough(at + TO_OUTPUT + unit * OUTPUTS * 4, size, errors, OUTPUTS), NARROW_ERRORS);
  }
  addTo(at + NARROW_BIAS + GRADIENT, at + NARROW_ERRORS, NARROW);
  for (let i = 0; i < wideActive; i++) {
    const unit = load<u32>(at + i * 4, WIDE_ACTIVE), size = load<f32>(at + unit * 4, WIDE_UNITS);
    const error = backThrough(at + TO_NARROW + unit * NARROW * 4, size, at + NARROW_ERRORS, NARROW);
    store<f32>(at + unit * 4, error + SPARSITY, WIDE_ERRORS);
  }
  for (let input = thread; input < inputsEnd; input += 4) addTo(weightsOf(input) + GRADIENT, at + WIDE_ERRORS, WIDE);
}

@inline function blend(old: v128, fresh: v128, share: f32): v128 {
  return f32x4.add(old, f32x4.mul(f32x4.sub(fresh, old), f32x4.splat(share)));
}

/** One step of Adam along the summed gradient, which it then clears. */
export function descend(rate: f32): void {
  // Keeps the averages of unused weights clear of subnormal numbers, which are slow.
  const floor = f32x4.splat(1e-10);
  for (let at = net, end = net + PARAMETER_BYTES; at < end; at += 16) {
    const gradient = f32x4.add(v128.load(at, GRADIENT), floor);
    const momentum = blend(v128.load(at, MOMENTUM), gradient, 0.1);
    const variance = blend(v128.load(at, VARIANCE), f32x4.mul(gradient, gradient), 0.003);
    const step = f32x4.div(f32x4.mul(momentum, f32x4.splat(rate)), f32x4.add(f32x4.sqrt(variance), f32x4.splat(0.01)));
    v128.store(at, variance, VARIANCE);
    v128.store(at, momentum, MOMENTUM);
    v128.store(at, f32x4.splat(0), GRADIENT);
    v128.store(at, f32x4.sub(v128.load(at), step));
  }
}

function scaled(offset: usize, index: i32, scale: f32): i32 {
  return <i32>nearest(load<f32>(net + offset + index * 4) * scale);
}

function quantiseLayer(weights: usize, biases: usize, inputs: i32, outputs: i32, toWeights: usize, toBiases: usize): void {
  for (let out = 0; out < outputs; out++) {
    store<i32>(toBiases + out * 4, scaled(biases, out, ACTIVATION_SCALE * WEIGHT_SCALE));
    for (let input = 0; input < inputs; input++) {
      const weight = min(max(scaled(weights, input * outputs + out, WEIGHT_SCALE), -32767), 32767);
      store<i16>(toWeights + ((input >> 1) * outputs + out) * 4 + (input & 1) * 2, weight);
    }
  }
}

export function quantise(): void {
  for (let i = 0; i < INPUTS * WIDE; i++) store<i16>(WIDE_WEIGHTS + i * 2, scaled(TO_WIDE, i, ACTIVATION_SCALE));
  quantiseLayer(TO_NARROW, NARROW_BIAS, WIDE, NARROW, NARROW_WEIGHTS, NARROW_BIASES);
  quantiseLayer(TO_OUTPUT, OUTPUT_BIAS, NARROW, OUTPUTS, OUTPUT_WEIGHTS, OUTPUT_BIASES);
}
