// Benchmarks of reading and reviewing archives.
import { formatGame } from "../../../engine/notation/mpgn/writer.ts";
import { total } from "../../../engine/numbers.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import type { Judgement } from "../../../engine/search/judging.ts";
import { count, percent } from "../../system/terminal/format.ts";
import { type GameCase, gameCases } from "./cases.ts";
import { type Benchmarks, expectSame, type Measurement } from "./measurement.ts";
import type { Programs } from "./programs.ts";
import { ordinaryGames } from "./samples.ts";

const mpgnOf = (games: GameCase[]): string =>
  games.map(({ moves }) => formatGame({ tags: {}, start: GameState.start(), moves, comments: {} })).join("");

async function reviewCases(programs: Programs, effort: string, copies: number): Promise<Measurement> {
  const games = Array(copies).fill(gameCases()).flat();
  await programs.ours("tablebase build");
  const run = await programs.ours(`review - --threads 2 ${effort}--out`, {
    input: mpgnOf(games),
    paths: [programs.freshPath()],
  });
  const moves = run.lines.flatMap(({ moves }, game) =>
    moves.map(({ value, loss, exact }: Judgement, ply: number) => {
      const { values, losses } = games[game];
      if (exact) expectSame(`game ${game + 1}, move ${ply + 1}`, [value, loss], [values[ply], losses[ply]]);
      return { exact, error: Math.abs(loss - losses[ply]) };
    })
  );
  const proven = percent(moves.filter(({ exact }) => exact).length / moves.length);
  const error = total(moves.map(({ error }) => error)) / moves.length;
  const rate = (games.length / run.seconds).toFixed(1);
  const text = `${rate} games/s, whole process; ${proven} of moves proven; mean error of loss ${error.toFixed(3)}`;
  return { text, seconds: run.seconds };
}

/** Our default against the release's `--exact`, each with its tablebase built. */
async function reviewArchive(programs: Programs): Promise<Measurement> {
  const games = await ordinaryGames(programs, 400);
  const call = (count: number): { input: string; paths: string[] } => ({
    input: games.slice(0, count).map((game) => formatGame(game)).join(""),
    paths: [programs.freshPath()],
  });
  await programs.ours("review - --threads 2 --out", call(1));
  const ours = await programs.ours("review - --threads 2 --out", call(games.length));
  await programs.release("review - --threads 2 --exact --out", call(1));
  const release = await programs.release("review - --threads 2 --exact --out", call(games.length));

  const proofsIn = (moves: Judgement[]): unknown[] => moves.map(({ value, loss, exact }) => [value, loss, exact]);
  expectSame("the number of games", ours.lines.length, games.length);
  ours.lines.forEach(({ moves }, i) => {
    if (release) expectSame(`game ${i + 1}, beside the release`, proofsIn(moves), proofsIn(release.lines[i].moves));
  });
  const moves: Judgement[] = ours.lines.flatMap(({ moves }) => moves);
  const proven = `${count(moves.filter(({ exact }) => exact).length)} of ${count(moves.length)} moves proven`;
  const text = `${games.length} ordinary games: ${(games.length / ours.seconds).toFixed(1)} games/s, ${proven}`;
  return { text, seconds: ours.seconds, releaseSeconds: release?.seconds };
}

export const REVIEWING: Benchmarks = {
  "review-quick": (programs) => reviewCases(programs, "--quick ", 20),
  "review": (programs) => reviewCases(programs, "", 5),
  "review-exact": (programs) => reviewCases(programs, "--exact ", 5),
  "archive": reviewArchive,

  async reading(programs) {
    const games = gameCases();
    const copies = 5000;
    const path = programs.freshPath();
    Deno.writeTextFileSync(path, mpgnOf(games).repeat(copies));
    const { seconds } = await programs.ours("games --player nobody", { paths: [path] });
    const rate = count(games.length * copies / seconds);
    return { text: `reading and checking MPGN: ${rate} games/s, whole process`, seconds };
  },
};
