// Each benchmark runs commands as a user would, checks their answers, and reports what it measured.
import { total } from "../../analysis/ratings/elo.ts";
import type { Judgement } from "../../analysis/review/judge.ts";
import { formatGame } from "../../engine/notation/mpgn/writer.ts";
import { GameState } from "../../engine/rules/game_state.ts";
import { Failure } from "../failure.ts";
import { projectPath, readBytes } from "../files/data.ts";
import { compact, count, duration, percent } from "../terminal/format.ts";
import type { Programs, Timed } from "./programs.ts";
import { playInRooms } from "./rooms.ts";
import { BENCH_POSITIONS, signature } from "./signature.ts";

export interface Measurement {
  /** What was done, and what came of it. */
  text: string;
  seconds?: number;
  baselineSeconds?: number;
}

interface PositionCase {
  position: string;
  stones: number;
  value: number;
  moves: Record<number, number>;
}

function readCases<Case>(name: string): Case[] {
  return new TextDecoder().decode(readBytes(projectPath(`tests/cases/${name}`))).trim().split("\n").map((line) =>
    JSON.parse(line)
  );
}

function positionCases(fewest: number, most = 48): { cases: PositionCase[]; input: string } {
  const cases = readCases<PositionCase>("positions.jsonl").filter(({ stones }) => stones >= fewest && stones <= most);
  return { cases, input: cases.map(({ position }) => `${position}\n`).join("") };
}

const sumOf = ({ lines }: Timed, field: string): number => lines.reduce((sum, line) => sum + line[field], 0);

function expectSame(what: string, found: unknown, expected: unknown): void {
  const [a, b] = [found, expected].map((value) => JSON.stringify(value));
  if (a !== b) throw new Failure(`wrong answer for ${what}: ${a}, not ${b}`);
}

async function solveCases(
  programs: Programs,
  fewest: number,
  most: number,
  table: number,
  threads: number,
): Promise<Measurement> {
  const { cases, input } = positionCases(fewest, most);
  const settings = `--table ${table} --hash 512 --threads ${threads}`;
  const ours = await programs.ours(`solve --file - --no-book ${settings}`, { input });
  ours.lines.forEach(({ value, exact }, i) => expectSame(cases[i].position, [value, exact], [cases[i].value, true]));
  const baseline = await programs.baseline(`-t ${table} -m 512 solve`, { input });
  const nodes = [ours, baseline].flatMap((run) => run ? [compact(sumOf(run, "nodes"))] : []).join(" against ");
  return {
    text: `${cases.length} cases of ${fewest} to ${most} stones, ${settings}: ${nodes} nodes`,
    seconds: sumOf(ours, "seconds"),
    baselineSeconds: baseline && sumOf(baseline, "seconds"),
  };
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

interface GameCase {
  moves: number[];
  values: number[];
  losses: number[];
}

const mpgnOf = (games: GameCase[]): string =>
  games.map(({ moves }) => formatGame({ tags: {}, start: GameState.start(), moves, comments: {} })).join("");

async function reviewCases(programs: Programs, effort: string, copies: number): Promise<Measurement> {
  const games = Array(copies).fill(readCases<GameCase>("games.jsonl")).flat();
  await programs.ours("tablebase build");
  const run = await programs.ours(`review - --threads 2 ${effort}--out`, {
    input: mpgnOf(games),
    paths: [programs.freshPath()],
  });
  const moves = run.lines.flatMap(({ moves }, game) =>
    moves.map(({ value, loss, exact }: Judgement, ply: number) => {
      if (exact) {
        expectSame(`game ${game + 1}, move ${ply + 1}`, [value, loss], [
          games[game].values[ply],
          games[game].losses[ply],
        ]);
      }
      return { exact, error: Math.abs(loss - games[game].losses[ply]) };
    })
  );
  const proven = percent(moves.filter(({ exact }) => exact).length / moves.length);
  const error = total(moves.map(({ error }) => error)) / moves.length;
  const text = `${
    (games.length / run.seconds).toFixed(1)
  } games/s, whole process; ${proven} of moves proven; mean error of loss ${error.toFixed(3)}`;
  return { text, seconds: run.seconds };
}

export const BENCHMARKS: Record<string, (programs: Programs) => Promise<Measurement>> = {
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
    for (
      const [name, player] of [["hand-written evaluation", "medium:time=500"], ["net", "expert:depth=16,book=off"]]
    ) {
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
    return {
      text: `1,000 games on two threads take ${(two / one).toFixed(2)} of their ${duration(one)} on one`,
      seconds: two,
    };
  },

  "build-20": (programs) => buildTable(programs, 20),
  "build-24": (programs) => buildTable(programs, 24),
  "solve-middle": (programs) => solveCases(programs, 29, 39, 20, 1),
  "solve-early": (programs) => solveCases(programs, 40, 48, 24, 2),

  async "solve-start"(programs) {
    const ours = await programs.ours("solve start --no-book", { emptyCache: true });
    const [{ value, exact, nodes }] = ours.lines;
    expectSame("the start", [value, exact], [0, true]);
    const baseline = await programs.baseline("-t 24 -m 2048 solve", {
      input: `${GameState.start()}\n`,
      emptyCache: true,
    });
    const text = `solve start --no-book from an empty cache, whole process: a draw, ${compact(nodes)} nodes`;
    return { text, seconds: ours.seconds, baselineSeconds: baseline?.seconds };
  },

  async endgame(programs) {
    const words = `analyze ${positionCases(20, 20).cases[0].position}`;
    await programs.ours(words);
    return {
      text: "a warm analyze of a 20-stone ending, whole process",
      seconds: (await programs.ours(words)).seconds,
    };
  },

  async cases(programs) {
    const { cases, input } = positionCases(0);
    const run = await programs.ours("solve --file - --moves --no-book", { input });
    run.lines.forEach(({ value, exact, moves }, i) =>
      expectSame(cases[i].position, [value, exact, moves], [cases[i].value, true, cases[i].moves])
    );
    return {
      text: `every move of all ${count(run.lines.length)} cases has the right value`,
      seconds: sumOf(run, "seconds"),
    };
  },

  async kalah(programs) {
    const published = { "kalah": [6, 2, 8], "kalah-empty-capture": [10, 2, 10] };
    for (const [rules, values] of Object.entries(published)) {
      const { lines } = await programs.ours(`solve --file - --rules ${rules}`, {
        input: [2, 3, 4].map((stones) => GameState.start("kalah", stones)).join("\n"),
      });
      expectSame(rules, lines.map(({ value, exact }) => exact && value), values);
    }
    return { text: "Kalah with 2, 3 and 4 stones a pit has its published values, in both variants" };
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

  "review-quick": (programs) => reviewCases(programs, "--quick ", 20),
  "review": (programs) => reviewCases(programs, "", 5),
  "review-exact": (programs) => reviewCases(programs, "--exact ", 5),

  async reading(programs) {
    const games = readCases<GameCase>("games.jsonl");
    const copies = 5000;
    const path = programs.freshPath();
    Deno.writeTextFileSync(path, mpgnOf(games).repeat(copies));
    const { seconds } = await programs.ours("games --player nobody", { paths: [path] });
    return {
      text: `reading and checking MPGN: ${count(games.length * copies / seconds)} games/s, whole process`,
      seconds,
    };
  },

  async rooms() {
    const began = performance.now();
    const moves = await playInRooms(200);
    return {
      text: `200 rooms at once on loopback: ${count(moves)} moves, none lost`,
      seconds: (performance.now() - began) / 1000,
    };
  },
};
