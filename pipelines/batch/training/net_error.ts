// How far the net is from exact values, on positions that training never learns from.
import { Engine } from "../../../engine/engine.ts";
import type { Kernel } from "../../../engine/kernel/kernel.ts";
import { isHeldOut } from "../../../engine/kernel/training.ts";
import { positionKey } from "../../../engine/notation/position.ts";
import { clamp, total } from "../../../engine/numbers.ts";
import { Random } from "../../../engine/random.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { Progress } from "../../system/terminal/progress.ts";

export interface NetError {
  /** The range of stones in play. */
  fromStones: number;
  toStones: number;
  positions: number;
  /** In stones. */
  meanError: number;
  rootMeanSquareError: number;
  /** The share of positions in which the estimate is nearer the exact value than any other possible one. */
  nearest: number;
}

const FEWEST_STONES = 12;
const BAND = 4;
/** Beyond this, there are few positions, and exact values take long. */
const MOST_STONES = 43;
const SLIPS = 0.25;
/** The first bands of a small game may not have enough positions. */
const GAMES_PER_POSITION = 100;

function heldOutPositions(
  kernel: Kernel,
  engine: Engine,
  start: GameState,
  bands: number,
  each: number,
  seed: number,
): GameState[][] {
  const random = new Random(seed);
  const found = Array.from({ length: bands }, () => new Map<string, GameState>());
  const mostGames = GAMES_PER_POSITION * (each + 10);
  for (let games = 0; games < mostGames && found.some((band) => band.size < each); games++) {
    for (let state = start; state.stonesInPlay >= FEWEST_STONES;) {
      const band = found[Math.floor((state.stonesInPlay - FEWEST_STONES) / BAND)];
      if (band?.size < each && isHeldOut(kernel, state)) band.set(positionKey(state), state);
      const player = random.fraction() < SLIPS ? "random" : "easy";
      state = state.after(engine.analyze(state, { player, seed: random.below(2 ** 32) }).best!);
    }
  }
  return found.map((band) => [...band.values()]);
}

/** Measures on games of `easy` with one move in four made at random. A smaller table reaches fewer stones. */
export function measureNet(kernel: Kernel, start: GameState, positionsPerBand: number, seed: number): NetError[] {
  const engine = new Engine({ kernel });
  const reach = clamp(2 * engine.tableStones - 3, FEWEST_STONES + BAND, MOST_STONES);
  const bands = Math.max(Math.floor((Math.min(reach, start.stonesInPlay - 1) + 1 - FEWEST_STONES) / BAND), 0);
  using progress = new Progress("Proving test positions", bands * positionsPerBand, "positions");
  return heldOutPositions(kernel, engine, start, bands, positionsPerBand, seed).map((states, band) => {
    const errors = states.map((state) => {
      progress.advance(1);
      return Math.abs(engine.estimate(state) - engine.solve(state).value);
    });
    const mean = (of: (error: number) => number): number => total(errors.map(of)) / errors.length;
    return {
      fromStones: FEWEST_STONES + band * BAND,
      toStones: FEWEST_STONES + band * BAND + BAND - 1,
      positions: errors.length,
      meanError: mean((error) => error),
      rootMeanSquareError: Math.sqrt(mean((error) => error ** 2)),
      nearest: mean((error) => error < 1 ? 1 : 0),
    };
  }).filter(({ positions }) => positions > 0);
}
