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
