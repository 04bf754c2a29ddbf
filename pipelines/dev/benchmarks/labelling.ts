// Benchmarks of labelling a table of positions.
import { type GameState, randomPositions } from "../../../engine/mod.ts";
import { statesOf } from "../../../engine/notation/game.ts";
import { labelOf } from "../../../engine/rules/sowing.ts";
import { streamCorpus } from "../../batch/datasets/read_dataset.ts";
import { count } from "../../system/terminal/format.ts";
import { type Benchmarks, expectSame, type Measurement } from "./measurement.ts";
import type { Programs } from "./programs.ts";
import { ordinaryGames } from "./samples.ts";

/** Against the release's `solve --moves`, which prints the same values. Each has its tablebase built. */
async function labelSample(programs: Programs, kind: string, states: GameState[]): Promise<Measurement> {
  const words = "solve --file - --moves --threads 2", folder = programs.freshPath();
  const input = states.join("\n");
  await programs.ours("tablebase build");
  const ours = await programs.ours(`${words} --out`, { input, paths: [folder] });
  await programs.release("tablebase build");
  const release = await programs.release(words, { input });

  expectSame("the number of proven positions", ours.lines[0].proven, states.length);
  let row = 0;
  for await (const labels of release ? streamCorpus(folder, "positions") : []) {
    const { position, moves } = release!.lines[row];
    const values = Object.fromEntries(states[row++].legal.map((pit) => [pit, labels[`value${labelOf(pit)}`]]));
    expectSame(`${position}, beside the release`, values, moves);
  }
  const rate = `${count(Math.round(states.length / ours.seconds))} exact labels/s, each with every move's value`;
  const text = `${count(states.length)} ${kind}: ${rate}, whole process`;
  return { text, seconds: ours.seconds, releaseSeconds: release?.seconds };
}

export const LABELLING: Benchmarks = {
  async labels(programs) {
    const states = (await ordinaryGames(programs, 100)).flatMap(statesOf).filter(({ gameOver }) => !gameOver);
    const distinct = new Map(states.map((state) => [`${state}`, state]));
    return await labelSample(programs, "distinct positions of 100 ordinary games", [...distinct.values()]);
  },

  "labels-endgame": (programs) =>
    labelSample(programs, "random positions of 20 stones", [...randomPositions(20).take(200_000)]),
};
