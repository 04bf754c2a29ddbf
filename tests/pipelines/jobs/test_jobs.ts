import process from "node:process";

/** Kills its thread the first time that it is asked to, in the way that it is told. */
export const CRASHING_JOB = {
  name: "crashing",
  module: import.meta.url,
  run({ how, tries }) {
    if (Atomics.add(tries, 0, 1) > 0) return how;
    if (how === "exit") process.exit(3);
    return new Promise(() => setTimeout(() => JSON.parse(how)));
  },
};

/** Squares `n`, the later numbers sooner. A job fails until it has been tried more than `failures` times. */
export const SQUARE_JOB = {
  name: "square",
  module: import.meta.url,
  question: ({ n }) => n,
  async run({ n, failures = 0, tries }) {
    await new Promise((resolve) => setTimeout(resolve, 3 - n % 4));
    if (failures > 0 && Atomics.add(tries, 0, 1) < failures) throw new Error("no square");
    return n * n;
  },
};

/** Stands in for a match's job on a worker whose every job fails. */
export const FAILING_JOB = {
  name: "pair",
  module: import.meta.url,
  run: () => Promise.reject(new Error("a bad disk")),
};
