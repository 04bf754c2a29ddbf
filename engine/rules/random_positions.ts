import { checkOptions, NUMBER, wholeNumber } from "../checks.ts";
import { DEFAULT_SEED, Random } from "../random.ts";
import { fromMoverPits, type GameState } from "./game_state.ts";
import { RULES, type RulesName } from "./rule_sets.ts";
import { MAX_STONES } from "./sowing.ts";

/** Endless unfinished positions with this many stones in play, empty treasuries and P1 to move, all equally likely. */
export function* randomPositions(
  stones: number,
  options: { rules?: RulesName; seed?: number } = {},
): Generator<GameState, never> {
  const { rules, seed } = checkOptions("randomPositions", { rules: RULES, seed: NUMBER.or(DEFAULT_SEED) }, options);
  stones = wholeNumber("stones", stones, 2, MAX_STONES);
  const random = new Random(seed, stones);
  const places = Array.from({ length: stones + 11 }, (_, place) => place);
  for (;;) {
    // Eleven dividers, placed at random among the stones, make twelve pits.
    const dividers = [-1, ...random.shuffled(places).slice(0, 11).sort((a, b) => a - b), places.length];
    const pits = dividers.slice(1).map((place, pit) => place - dividers[pit] - 1);
    const state = fromMoverPits(pits, rules);
    if (!state.gameOver) yield state;
  }
}
