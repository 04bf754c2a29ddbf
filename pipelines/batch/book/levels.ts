// Which positions a book holds, one sowing at a time. Each level is chosen by the values of the one before.
import type { Kernel } from "../../../engine/kernel/kernel.ts";
import { positionKey } from "../../../engine/notation/position.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { Book } from "../../../engine/search/book.ts";
import { Traffic } from "../../../engine/search/traffic.ts";
import { plainKernel } from "../../host/open_engine.ts";
import { mostStonesIn } from "../../host/sizes.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { Pacer } from "../../system/waiting.ts";

interface LevelSettings {
  depth: number;
  lines: number;
  slack: number;
  oneIn?: number;
  signal?: AbortSignal;
  onProgress?: (line: string) => void;
}

/** A position, the fewest stones that the players can lose on the way to it, and with `oneIn`, how often they come. */
interface Reached {
  state: GameState;
  lost: number;
  traffic?: Traffic;
}

/** Each stone in play makes a proof about this many times as large. */
const COST_OF_A_STONE = 1.3;

const childrenOf = (state: GameState): GameState[] =>
  state.legal.map((pit) => state.after(pit)).filter((next) => !next.gameOver);

/** Where every move leads, the best lines first. */
async function nextLevel(level: Reached[], book: Book, kernel: Kernel, settings: LevelSettings): Promise<Reached[]> {
  const reached = new Map<string, Reached>(), pacer = new Pacer();
  using progress = new Progress("Choosing positions", level.length, "positions", settings.onProgress);
  for (const { state, lost, traffic } of level) {
    if (pacer.isDue) await pacer.pause();
    if (settings.signal?.aborted) return [];
    const { value } = book.lookUp(state)!;
    const losses = state.legal.map((pit) => Math.max(value - book.lookUpMove(state, pit)!.value, 0));
    const parts = traffic?.divide({ state, losses, kernel });
    state.legal.forEach((pit, move) => {
      const next = { state: state.after(pit), lost: lost + losses[move], traffic: parts?.[move] };
      const key = positionKey(next.state), twin = reached.get(key);
      if (twin?.traffic) next.traffic!.add(twin.traffic);
      reached.set(key, twin && twin.lost <= next.lost ? { ...twin, traffic: next.traffic } : next);
    });
    progress.advance(1);
  }
  return [...reached.values()].filter(({ state }) => !state.gameOver).sort((a, b) => a.lost - b.lost);
}

/** A family is the positions after each move of one. They must all be in the book before the next level is asked for. */
export async function* levelsOf(
  roots: GameState[],
  book: Book,
  settings: LevelSettings,
): AsyncGenerator<{ families: GameState[][]; sowings: number }> {
  const { depth, lines, slack, oneIn = 0 } = settings;
  const mostStones = mostStonesIn(roots);
  function needsMoves({ state, lost, traffic }: Reached, sowings: number): boolean {
    const cost = COST_OF_A_STONE ** (state.stonesInPlay - mostStones);
    const isLikely = traffic !== undefined && traffic.visits * cost * oneIn >= 1;
    return isLikely || sowings <= depth || (sowings <= lines && lost <= slack);
  }

  const kernel = await plainKernel(book.rules);
  let level: Reached[] = roots.map((state) => (
    { state, lost: 0, traffic: oneIn ? Traffic.ofShare(1 / roots.length) : undefined }
  ));
  yield { families: roots.map((state) => [state]), sowings: 0 };
  for (let sowings = 1; !settings.signal?.aborted; sowings++) {
    level = level.filter((reached) => needsMoves(reached, sowings));
    if (level.length === 0) return;
    yield { families: level.map(({ state }) => childrenOf(state)), sowings };
    level = await nextLevel(level, book, kernel, settings);
  }
}
