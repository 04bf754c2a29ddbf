// The two pieces of linear algebra that a fit needs, for symmetric, positive definite matrices. A general library takes
// twenty times as long over a thousand players, since it factors the whole matrix at each step of the fit.

function dot(a: Float64Array, b: Float64Array, from = 0, to = a.length): number {
  let sum = 0;
  for (let i = from; i < to; i++) sum += a[i] * b[i];
  return sum;
}

/** Solves Ax = b by conjugate gradients, scaled by A's diagonal. `times` multiplies by A, which may be sparse. */
export function solveSparse(
  times: (x: Float64Array) => Float64Array,
  diagonal: Float64Array,
  b: Float64Array,
): Float64Array {
  const x = new Float64Array(b.length), residual = b.slice();
  const scaled = (): Float64Array => residual.map((r, i) => r / diagonal[i]);
  let direction = scaled(), size = dot(residual, direction);
  const smallEnough = 1e-20 * size;
  for (let round = 0; round < 5 * b.length && size > smallEnough; round++) {
    const product = times(direction), stepLength = size / dot(direction, product);
    for (let i = 0; i < x.length; i++) {
      x[i] += stepLength * direction[i];
      residual[i] -= stepLength * product[i];
    }
    const next = scaled(), nextSize = dot(residual, next);
    direction = next.map((r, i) => r + nextSize / size * direction[i]);
    size = nextSize;
  }
  return x;
}

/** By Cholesky's factor L, which takes the matrix's place: the inverse is the transpose of 1/L, times 1/L. */
export function inverseOf(rows: Float64Array[]): Float64Array[] {
  const size = rows.length;
  rows.forEach((row, i) => {
    for (let j = 0; j < i; j++) row[j] = (row[j] - dot(row, rows[j], 0, j)) / rows[j][j];
    row[i] = Math.sqrt(row[i] - dot(row, row, 0, i));
  });
  const columns = rows.map((_, j) => {
    const column = new Float64Array(size);
    for (let i = j; i < size; i++) column[i] = (Number(i === j) - dot(rows[i], column, j, i)) / rows[i][i];
    return column;
  });
  columns.forEach((column, i) => {
    for (let j = 0; j <= i; j++) rows[i][j] = rows[j][i] = dot(column, columns[j], i);
  });
  return rows;
}
