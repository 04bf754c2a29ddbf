// Benchmarks of reading, reviewing and labelling.
import type { ReviewedMove } from "../../../analysis/review/review.ts";
import { randomPositions } from "../../../engine/mod.ts";
import { statesOf } from "../../../engine/notation/game.ts";
import { formatGame } from "../../../engine/notation/mpgn/writer.ts";
import { total } from "../../../engine/numbers.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import { labelOf, pitsOf } from "../../../engine/rules/sowing.ts";
import type { Judgement } from "../../../engine/search/judging.ts";
import { streamCorpus } from "../../batch/datasets/read_dataset.ts";
import { count, percent } from "../../system/terminal/format.ts";
import { sampleSeason } from "../sample_season.ts";
import { type Benchmarks, expectSame, type Measurement, type Programs } from "./programs.ts";
import { type GameCase, gameCases, type GameKind, sampleGames } from "./samples.ts";

const mpgnOf = (games: GameCase[]): string =>
  games.map(({ moves }) => formatGame({ tags: {}, start: GameState.start(), moves, comments: {} })).join("");

async function reviewCases(programs: Programs, effort: string): Promise<Measurement> {
  const games = gameCases();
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
  const text = `${games.length} games, whole process: ${proven} of moves proven; mean error of loss ${
    error.toFixed(3)
  }`;
  return { text, seconds: run.seconds };
}

/** A default review beside the release's, each with its tablebase built. */
async function reviewArchive(programs: Programs, kind: GameKind): Promise<Measurement> {
  const games = await sampleGames(programs, kind, 400);
  const call = (count: number): { input: string; paths: string[] } => ({
    input: games.slice(0, count).map((game) => formatGame(game)).join(""),
    paths: [programs.freshPath()],
  });
  await programs.ours("review - --threads 2 --out", call(1));
  const ours = await programs.ours("review - --threads 2 --out", call(games.length));
  await programs.release("review - --threads 2 --out", call(1));
  const release = await programs.release("review - --threads 2 --out", call(games.length));

  const proofsIn = (moves: ReviewedMove[]): unknown[] =>
    moves.map(({ value, loss, exact, explanation }) => [value, loss, exact, explanation]);
  expectSame("the number of games", ours.lines.length, games.length);
  ours.lines.forEach(({ moves }, i) => {
    if (release) expectSame(`game ${i + 1}, beside the release`, proofsIn(moves), proofsIn(release.lines[i].moves));
  });
  const moves: Judgement[] = ours.lines.flatMap(({ moves }) => moves);
  const proven = `${count(moves.filter(({ exact }) => exact).length)} of ${count(moves.length)} moves proven`;
  const text = `${games.length} ${kind} games: ${(games.length / ours.seconds).toFixed(1)} games/s, ${proven}`;
  return { text, seconds: ours.seconds, releaseSeconds: release?.seconds };
}

export const REVIEWING: Benchmarks = {
  "review-quick": (programs) => reviewCases(programs, "--quick "),
  "review": (programs) => reviewCases(programs, ""),
  "review-exact": (programs) => reviewCases(programs, "--exact "),
  "archive": (programs) => reviewArchive(programs, "ordinary"),
  "archive-unforeseen": (programs) => reviewArchive(programs, "unforeseen"),

  async season(programs) {
    const input = await sampleSeason(Array.from({ length: 60 }, (_, i) => `Engine ${i + 1}`), 67);
    const review = (flags: string, out: string) =>
      programs.ours(`review - --threads 2 ${flags}--out`, { input, paths: [out] });
    // The tablebase and the viewer are built once, and are no part of either time.
    await programs.ours("review - --threads 2 --out", {
      input: mpgnOf(gameCases().slice(0, 1)),
      paths: [programs.freshPath()],
    });
    const folder = programs.freshPath();
    const plain = await review("", programs.freshPath());
    const site = await review("--site ", folder);
    const again = await review("--site ", folder);
    const share = ({ seconds }: { seconds: number }): string => (seconds / plain.seconds).toFixed(2);
    const text =
      `a site for ${count(site.lines.length)} games among 60 players: ${share(site)} of the plain review's time, ` +
      `and ${share(again)} with no new game`;
    return { text, seconds: site.seconds };
  },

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

async function moveValuesIn(folder: string): Promise<string[]> {
  const rows = await Array.fromAsync(streamCorpus(folder, "positions"));
  return rows.map((row) => `${row.position} ${pitsOf(1).map((pit) => row[`value${labelOf(pit)}`])}`);
}

/** Each program has its tablebase built. */
async function labelSample(programs: Programs, kind: string, states: GameState[]): Promise<Measurement> {
  const words = "solve --file - --moves --threads 2 --out", folders = [programs.freshPath(), programs.freshPath()];
  const input = states.join("\n");
  await programs.ours("tablebase build");
  const ours = await programs.ours(words, { input, paths: [folders[0]] });
  await programs.release("tablebase build");
  const release = await programs.release(words, { input, paths: [folders[1]] });

  expectSame("the number of proven positions", ours.lines[0].proven, states.length);
  const [rows, released] = release ? await Promise.all(folders.map(moveValuesIn)) : [];
  rows?.forEach((row, i) => expectSame(`row ${i + 1}, beside the release`, row, released[i]));
  const rate = `${count(Math.round(states.length / ours.seconds))} exact labels/s, each with every move's value`;
  const text = `${count(states.length)} ${kind}: ${rate}, whole process`;
  return { text, seconds: ours.seconds, releaseSeconds: release?.seconds };
}

async function labelGames(programs: Programs, kind: GameKind): Promise<Measurement> {
  const states = (await sampleGames(programs, kind, 100)).flatMap(statesOf).filter(({ gameOver }) => !gameOver);
  const distinct = new Map(states.map((state) => [`${state}`, state]));
  return await labelSample(programs, `distinct positions of 100 ${kind} games`, [...distinct.values()]);
}

export const LABELLING: Benchmarks = {
  "labels": (programs) => labelGames(programs, "ordinary"),
  "labels-unforeseen": (programs) => labelGames(programs, "unforeseen"),
  "labels-random": (programs) => labelGames(programs, "random"),
  "labels-endgame": (programs) =>
    labelSample(programs, "random positions of 20 stones", [...randomPositions(20).take(200_000)]),
};
