// Each benchmark runs commands as a user would, checks their answers, and reports what it measured.
import { quantile } from "simple-statistics";
import { InputError } from "../../../engine/errors.ts";
import { total } from "../../../engine/numbers.ts";
import { randomPositions } from "../../../engine/rules/random_positions.ts";
import { oneOf, quote } from "../../../engine/text.ts";
import { runMatch } from "../../batch/arena/match.ts";
import { openEngine } from "../../host/open_engine.ts";
import { requireCheckout } from "../../system/project.ts";
import { compact, count, duration } from "../../system/terminal/format.ts";
import { showStatus } from "../../system/terminal/output.ts";
import { LABELLING, REVIEWING } from "./archives.ts";
import { type Benchmarks, expectSame, type Measurement, Programs, sumOf } from "./programs.ts";
import { shareProof } from "./shared_proof.ts";
import { SOLVING } from "./solving.ts";

const BENCH_POSITIONS = [
  "start",
  "4 11 5",
  "3 4 12 0 12 10 12 9 1 4 2 9",
  "2,2,7,2,1,1/5/1,1,2,1,1,1/21/1",
  "0,1,15,0,3,1/6/2,0,6,1,4,1/8/2",
];

/** Node counts that change whenever the search or the solver does. A test pins them to the version of how we play. */
export async function signature(net?: string): Promise<Record<"handSearch" | "netSearch" | "solver" | "race", number>> {
  using engine = await openEngine({ table: 14, hash: 8, book: false, net });
  const nodesOf = (player: string): number =>
    BENCH_POSITIONS.reduce((sum, position) => sum + engine.analyze(position, { player }).nodes, 0);
  const proofNodes = (nodes?: number): number => {
    engine.forget();
    return BENCH_POSITIONS.slice(3).reduce((sum, position) => sum + engine.solve(position, { nodes }).nodes, 0);
  };
  return {
    handSearch: nodesOf("medium:depth=12"),
    netSearch: nodesOf("expert:depth=10"),
    solver: proofNodes(1e9),
    race: proofNodes(),
  };
}

const PIPE_STONES = 18;
const PIPE_POSITIONS = 2000;

const BENCHMARKS: Benchmarks = {
  async signature() {
    return { text: Object.entries(await signature()).map(([name, nodes]) => `${name} ${nodes}`).join(", ") };
  },

  async perft(programs) {
    const [ours] = (await programs.ours("perft 11")).lines;
    const baseline = (await programs.baseline("perft 11"))?.lines[0];
    if (baseline) expectSame("perft 11", ours.lines, baseline.lines);
    const text = `perft 11 on one thread: ${compact(ours.lines / ours.seconds)} lines/s`;
    return { text, seconds: ours.seconds, baselineSeconds: baseline?.seconds };
  },

  async search(programs) {
    const input = BENCH_POSITIONS.join("\n"), rates = [];
    const players = { "hand-written evaluation": "medium:time=500", "net": "expert:depth=16,book=off" };
    for (const [name, player] of Object.entries(players)) {
      const run = await programs.ours(`analyze --file - --table 16 --player ${player}`, { input });
      rates.push(`${compact(sumOf(run, "nodes") / sumOf(run, "seconds"))} nodes/s with the ${name}`);
    }
    return { text: `search on one thread: ${rates.join(", ")}` };
  },

  async clock(programs) {
    const { lines } = await programs.ours("analyze --file - --player expert:time=20,book=off", {
      input: "start\n".repeat(50),
    });
    const late = Math.max(...lines.map(({ seconds }) => seconds * 1000 - 20));
    return { text: `the latest of ${lines.length} searches of 20 ms ended ${late.toFixed(1)} ms past its limit` };
  },

  async match(programs) {
    const play = async (threads: number): Promise<number> => {
      const words = `selfplay --games 1000 --p1 medium:depth=9 --p2 medium:depth=8 --threads ${threads} --out`;
      return (await programs.ours(words, { paths: [programs.freshPath()] })).seconds;
    };
    const one = await play(1), two = await play(2);
    const text = `1,000 games on two threads take ${(two / one).toFixed(2)} of their ${duration(one)} on one`;
    return { text, seconds: two };
  },

  async tuning() {
    const times = [];
    for (let seed = 0; seed < 200; seed++) {
      const began = performance.now();
      const { games, forfeits } = await runMatch((state) => state.legal[0], "easy", { games: 2, seed });
      expectSame("games played out", games - forfeits.length, 2);
      times.push((performance.now() - began) / 1000);
    }
    const [first, ...later] = times;
    const median = later.sort((a, b) => a - b)[later.length >> 1];
    const text = `a two-game match of a function takes ${(1000 * median).toFixed(1)} ms, ${
      (median / first).toFixed(2)
    } of the first`;
    return { text, seconds: median };
  },

  async pipe(programs) {
    const endings = [...randomPositions(PIPE_STONES).take(PIPE_POSITIONS)].map(String);
    const alone = await programs.ours("solve --file - --moves", { input: endings[0] });
    const together = await programs.ours("solve --file - --moves", { input: endings.join("\n") });
    await using solver = programs.dialogue("solve --file - --moves");
    const times = [];
    for (const [index, position] of endings.entries()) {
      const began = performance.now();
      const { moves } = await solver.ask(position);
      times.push(performance.now() - began);
      expectSame(position, moves, together.lines[index].moves);
    }
    const [median, slow] = quantile(times, [0.5, 0.99]);
    const text =
      `every move of an ending with ${PIPE_STONES} stones comes back through a pipe in ${median.toFixed(2)} ms ` +
      `(99% within ${slow.toFixed(2)} ms): 1/${count(1000 * alone.seconds / median)} of the time of a new process`;
    return { text, seconds: total(times) / 1000 };
  },

  ...SOLVING,
  "shared-proof": shareProof,
  ...REVIEWING,
  ...LABELLING,

  async rooms() {
    const { playInRooms } = await import("./rooms.ts");
    const began = performance.now();
    const moves = await playInRooms(200);
    const seconds = (performance.now() - began) / 1000;
    return { text: `200 rooms at once on loopback: ${count(moves)} moves, none lost`, seconds };
  },
};

export const BENCHMARK_NAMES = Object.keys(BENCHMARKS);

/** With no names, it runs them all. */
export async function* runBenchmarks(
  names: string[],
  { baseline, release }: { baseline?: boolean; release?: boolean },
): AsyncGenerator<Measurement & { name: string }> {
  requireCheckout("bench");
  const unknown = names.find((name) => !BENCHMARK_NAMES.includes(name));
  if (unknown) throw new InputError(`unknown benchmark ${quote(unknown)}: choose ${oneOf(BENCHMARK_NAMES)}`);
  using programs = new Programs();
  if (baseline) await programs.compileBaseline();
  if (release) await programs.checkOutRelease();
  for (const name of names.length > 0 ? names : BENCHMARK_NAMES) {
    showStatus(`Running ${name}`);
    yield { name, ...await BENCHMARKS[name](programs) };
  }
}
