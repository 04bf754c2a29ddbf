// Summaries of the tablebase's bytes: a checksum for its files, and the sums that other programs can compare.

/** A 64-bit checksum of a run of bytes. Each step is reversible, so a change in one word always shows. */
export function checksum(start: usize, length: usize): u64 {
  const ODD: u64 = 0x9e3779b97f4a7c15, end = start + length;
  let a: u64 = length, b: u64 = 1, c: u64 = 2, d: u64 = 3, at = start;
  for (; at + 32 <= end; at += 32) {
    a = rotl((a ^ load<u64>(at)) * ODD, 29);
    b = rotl((b ^ load<u64>(at, 8)) * ODD, 29);
    c = rotl((c ^ load<u64>(at, 16)) * ODD, 29);
    d = rotl((d ^ load<u64>(at, 24)) * ODD, 29);
  }
  for (; at < end; at++) a = rotl((a ^ load<u8>(at)) * ODD, 29);
  return ((a * ODD + b) * ODD + c) * ODD + d;
}

/** The sum of a run of values, each raised to the power 1 or 2. */
export function sumOfValues(start: usize, length: usize, power: i32): f64 {
  let sum: i64 = 0;
  for (let at = start; at < start + length; at++) {
    const value = <i32>load<i8>(at);
    sum += power == 1 ? value : value * value;
  }
  return <f64>sum;
}
