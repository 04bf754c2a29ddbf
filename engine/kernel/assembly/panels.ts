// Transposes lines into the panels that `table_build.ts` draws, a tile of 16 by 16 bytes at a time.

/** Lines per panel, and so bytes per panel row: one cache line. */
export const LANES = 64;

/** The bytes of a panel, which is rounded up to whole tiles of 16 rows. */
@inline export function panelBytes(rows: u32): usize {
  return <usize>((rows + 15) & ~15) * LANES;
}

@inline function low(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

@inline function high(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/** Two rounds of interleaving, on vectors a quarter of a tile apart. Doing it twice transposes the tile. */
@inline function interleave(a: v128, b: v128, c: v128, d: v128, to: usize, stride: usize): void {
  const acLow = low(a, c), acHigh = high(a, c), bdLow = low(b, d), bdHigh = high(b, d);
  v128.store(to, low(acLow, bdLow));
  v128.store(to + stride, high(acLow, bdLow));
  v128.store(to + stride * 2, low(acHigh, bdHigh));
  v128.store(to + stride * 3, high(acHigh, bdHigh));
}

/** Transposes 16 bytes at `offset` in each of 16 lines, whose addresses are listed at `lines`. */
@inline function transposeTile(lines: usize, offset: usize, to: usize, stride: usize, tile: usize): void {
  for (let i: usize = 0; i < 4; i++) {
    const line = lines + i * 4;
    interleave(
      v128.load(load<usize>(line) + offset),
      v128.load(load<usize>(line, 16) + offset),
      v128.load(load<usize>(line, 32) + offset),
      v128.load(load<usize>(line, 48) + offset),
      tile + i * 64,
      16,
    );
  }
  for (let i: usize = 0; i < 4; i++) {
    const from = tile + i * 16;
    interleave(
      v128.load(from),
      v128.load(from, 64),
      v128.load(from, 128),
      v128.load(from, 192),
      to + i * 4 * stride,
      stride,
    );
  }
}

/** Bytes that `transposeLines` needs at `lines`: the list of addresses, then a tile to work in. */
export const LINE_LIST_BYTES: usize = LANES * 4 + 256;

/**
 * Writes byte x of the listed line i to `to + x * stride + i`. It works in whole tiles, so it may read 15
 * bytes past each line, and write 15 spare rows and lanes.
 */
export function transposeLines(lines: usize, count: u32, length: u32, to: usize, stride: usize): void {
  for (let lane = count; lane & 15; lane++) store<usize>(lines + lane * 4, load<usize>(lines));
  for (let x: usize = 0; x < length; x += 16) {
    for (let lane: usize = 0; lane < count; lane += 16) {
      transposeTile(lines + lane * 4, x, to + x * stride + lane, stride, lines + LANES * 4);
    }
  }
}

/** Transposes a matrix, with the same overshoot. */
export function transposeMatrix(
  from: usize,
  fromStride: usize,
  height: u32,
  width: u32,
  to: usize,
  toStride: usize,
  lines: usize,
): void {
  for (let first: u32 = 0; first < height; first += LANES) {
    const count = min<u32>(LANES, height - first);
    for (let lane: u32 = 0; lane < count; lane++) store<usize>(lines + lane * 4, from + (first + lane) * fromStride);
    transposeLines(lines, count, width, to + first, toStride);
  }
}
