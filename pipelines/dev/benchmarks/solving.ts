// Benchmarks of the tablebase, the solver and the players that use them.
import { signed } from "../../../analysis/figures.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import { compact, count, percent } from "../../system/terminal/format.ts";
import {
  type Benchmarks,
  expectAgreement,
  expectSame,
  type Measurement,
  type Programs,
  sumOf,
  type Timed,
} from "./programs.ts";
import { earlyPositions, lumpyBoards, positionCases, sampleGames } from "./samples.ts";

const nodesOf = (...runs: (Timed | undefined)[]): string =>
  `${runs.flatMap((run) => run ? [compact(sumOf(run, "nodes"))] : []).join(" against ")} nodes`;

async function solveCases(programs: Programs, stones: number[], table: number, threads: number): Promise<Measurement> {
  const [fewest, most] = stones;
  const { cases, input } = positionCases(fewest, most);
  const settings = `--table ${table} --hash 512 --threads ${threads}`;
  const ours = await programs.ours(`solve --file - --no-book ${settings}`, { input });
  ours.lines.forEach(({ value, exact }, i) => expectSame(cases[i].position, [value, exact], [cases[i].value, true]));
  const baseline = await programs.baseline(`-t ${table} -m 512 solve`, { input });
  const release = await programs.release(`solve --file - --no-book ${settings}`, { input });
  expectAgreement(ours, release);
  return {
    text: `${cases.length} cases of ${fewest} to ${most} stones, ${settings}: ${nodesOf(ours, baseline, release)}`,
    seconds: sumOf(ours, "seconds"),
    baselineSeconds: baseline && sumOf(baseline, "seconds"),
    releaseSeconds: release && sumOf(release, "seconds"),
  };
}

/** A proof that is cut short counts with the time that it had. */
async function solveSamples(
  programs: Programs,
  kind: string,
  positions: string[],
  rules = "mangala",
): Promise<Measurement> {
  const words = `solve --file - --rules ${rules} --no-book --table 20 --hash 512 --threads 1 --time 30000`;
  const input = positions.join("\n");
  const ours = await programs.ours(words, { input });
  const release = await programs.release(words, { input });
  expectAgreement(ours, release);
  const proven = [ours, release].flatMap((run) => run ? [sumOf(run, "exact")] : []).join(" against ");
  return {
    text: `${positions.length} ${kind} on one thread, 30 s at most each: ${proven} proven, ${nodesOf(ours, release)}`,
    seconds: sumOf(ours, "seconds"),
    releaseSeconds: release && sumOf(release, "seconds"),
  };
}

const baselineStart = (programs: Programs): Promise<Timed> | undefined =>
  programs.baseline("-t 24 -m 2048 solve", { input: `${GameState.start()}\n`, emptyCache: true });

/** From an empty cache, and against the baseline's time for Mangala's start. */
async function solveKalah(programs: Programs, rules: string, published: number): Promise<Measurement> {
  const ours = await programs.ours(`solve start --stones 5 --rules ${rules}`, { emptyCache: true });
  expectSame(rules, ours.lines.map(({ value, exact }) => exact && value), [published]);
  const text = `${rules} with 5 stones from an empty cache, whole process: +${published}, ${nodesOf(ours)}`;
  return { text, seconds: ours.seconds, baselineSeconds: (await baselineStart(programs))?.seconds };
}

async function solveHoard(programs: Programs, row: string): Promise<Measurement> {
  const position = `${row}/0/${row}/0/1`;
  const ours = await programs.ours(`solve ${position}`, { emptyCache: true });
  const text = `${position} from an empty cache, whole process: ${signed(ours.lines[0].value)}, ${nodesOf(ours)}`;
  return { text, seconds: ours.seconds };
}

async function buildTable(programs: Programs, stones: number): Promise<Measurement> {
  const ours = await programs.ours(`tablebase build --table ${stones} --threads 2`, { emptyCache: true });
  const baseline = await programs.baseline(`-t ${stones} table`, { emptyCache: true });
  return {
    text: `building ${stones} stones on two threads, ours saved to disk too`,
    seconds: sumOf(ours, "seconds"),
    baselineSeconds: baseline && Number(/in ([\d.]+) s/.exec(baseline.stderr)![1]),
  };
}

export const SOLVING: Benchmarks = {
  "build-20": (programs) => buildTable(programs, 20),
  "build-24": (programs) => buildTable(programs, 24),
  "solve-middle": (programs) => solveCases(programs, [29, 39], 20, 1),
  "solve-early": (programs) => solveCases(programs, [40, 48], 24, 2),

  async "solve-start"(programs) {
    const ours = await programs.ours("solve start --no-book", { emptyCache: true });
    const [{ value, exact, nodes }] = ours.lines;
    expectSame("the start", [value, exact], [0, true]);
    const baseline = await baselineStart(programs);
    const release = await programs.release("solve start --no-book", { emptyCache: true });
    expectAgreement(ours, release);
    const text = `solve start --no-book from an empty cache, whole process: a draw, ${compact(nodes)} nodes`;
    return { text, seconds: ours.seconds, baselineSeconds: baseline?.seconds, releaseSeconds: release?.seconds };
  },

  async ordinary(programs) {
    const positions = earlyPositions(await sampleGames(programs, "ordinary", 100), 40);
    return solveSamples(programs, "positions of 40 stones or more from ordinary games", positions);
  },

  "lumpy": (programs) => solveSamples(programs, "random boards of 48 stones", lumpyBoards(100)),
  "hoard-19": (programs) => solveHoard(programs, "1,1,1,1,1,19"),
  "hoard-14": (programs) => solveHoard(programs, "2,2,2,2,2,14"),
  "kalah-4": (programs) => solveSamples(programs, "start of Kalah", ["start"], "kalah"),
  "kalah-4-empty": (programs) =>
    solveSamples(programs, "start of Kalah with empty capture", ["start"], "kalah-empty-capture"),
  "kalah-5": (programs) => solveKalah(programs, "kalah", 10),
  "kalah-5-empty": (programs) => solveKalah(programs, "kalah-empty-capture", 12),

  async endgame(programs) {
    const words = `analyze ${positionCases(20, 20).cases[0].position}`;
    await programs.ours(words);
    const { seconds } = await programs.ours(words);
    return { text: "a warm analyze of a 20-stone ending, whole process", seconds };
  },

  async cases(programs) {
    const { cases, input } = positionCases(0);
    const run = await programs.ours("solve --file - --moves --no-book", { input });
    run.lines.forEach(({ value, exact, moves }, i) =>
      expectSame(cases[i].position, [value, exact, moves], [cases[i].value, true, cases[i].moves])
    );
    const seconds = sumOf(run, "seconds");
    return { text: `every move of all ${count(run.lines.length)} cases has the right value`, seconds };
  },

  async kalah(programs) {
    const published = { "kalah": [6, 2, 8, 10], "kalah-empty-capture": [10, 2, 10, 12] };
    for (const [rules, values] of Object.entries(published)) {
      const { lines } = await programs.ours(`solve --file - --rules ${rules}`, {
        input: [2, 3, 4, 5].map((stones) => GameState.start("kalah", stones)).join("\n"),
      });
      expectSame(rules, lines.map(({ value, exact }) => exact && value), values);
    }
    return { text: "Kalah with 2 to 5 stones a pit has its published values, in both variants" };
  },

  async expert(programs) {
    const { cases, input } = positionCases(29);
    const player = "expert:time=100,book=off";
    const { lines } = await programs.ours(`analyze --file - --threads 1 --player ${player}`, { input });
    const right = lines.filter(({ best }, i) => cases[i].moves[best] === cases[i].value).length;
    return {
      text: `${player} picks a best move in ${right} of ${cases.length} cases (${percent(right / cases.length)})`,
    };
  },
};
