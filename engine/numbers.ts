export const clamp = (x: number, least: number, most: number): number => Math.min(Math.max(x, least), most);

export const total = (numbers: readonly number[]): number => numbers.reduce((sum, x) => sum + x, 0);

/** JavaScript has a -0, which users' tests tell from 0 and consoles print with its sign. */
export const unsignedZero = (x: number): number => x === 0 ? 0 : x;

export const rounded = (x: number, digits: number): number => unsignedZero(Math.round(x * 10 ** digits) / 10 ** digits);
