// Short marks of how the engine plays. A search's mark comes from its choices in some fixed positions, so it changes
// when its play does, and not when only its code or the kernel's bytes do.
import { Engine } from "../../engine/engine.ts";
import type { Kernel } from "../../engine/kernel/kernel.ts";
import { HEADER_BYTES } from "../../engine/kernel/stored_file.ts";
import { Random } from "../../engine/random.ts";
import { GameState } from "../../engine/rules/game_state.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { finish } from "../../engine/search/budget.ts";
import { allotTime } from "../../engine/search/clock.ts";
import { parsePlayer } from "../../engine/search/players.ts";
import { statOrNull } from "../system/files/errors.ts";
import { readBytes, readStored } from "../system/files/stored.ts";
import { shortHash } from "../system/hashes.ts";
import { bareKernel, loadNet } from "./open_engine.ts";
import { bookPath, firstNetPath, netPath } from "./shipped.ts";

type Trial = [player: string, positions: number, stones?: { fewest: number; most: number }];

/** Stones in play at which a proof is within a small budget. */
const PROVABLE = { fewest: 12, most: 19 };

/**
 * Each search is tried with these players, each on so many positions. Runs store the marks, so to change a trial is to
 * strand them all: add one under a new name.
 */
const TRIALS = {
  "random play": [["random", 40]],
  "greedy play": [["greedy", 200]],
  "the plain search": [
    ["easy:depth=2,quiescence=off", 200],
    ["medium:depth=4,quiescence=on", 200],
    ["medium:depth=9,quiescence=on", 8],
  ],
  "the plain search on a budget": [["easy:nodes=300,quiescence=off", 40], ["medium:nodes=5000,quiescence=on", 8]],
  "the net's search": [["hard:depth=2,quiescence=off", 100], ["expert:depth=6,quiescence=on", 8]],
  "the net's search on a budget": [
    ["hard:nodes=200,quiescence=off", 40],
    ["expert:nodes=2000,quiescence=on", 6],
    ["expert:nodes=5000,quiescence=off", 16, PROVABLE],
  ],
  "perfect play": [["perfect", 16, PROVABLE]],
} satisfies Record<string, Trial[]>;

export type SearchName = keyof typeof TRIALS;
export type Part = SearchName | "the net" | "the book" | "the use of the clock";

export const SEARCH_NAMES = Object.keys(TRIALS) as SearchName[];

const TABLE = 6;
const HASH_BYTES = 1 << 16;

/** From random games, in random order. */
function trialPositions(rules: RulesName): GameState[] {
  const random = new Random(1);
  const states: GameState[] = [];
  while (states.length < 400) {
    for (let state = GameState.start(rules); !state.gameOver; state = state.after(random.pick(state.legal))) {
      states.push(state);
    }
  }
  return random.shuffled(states);
}

function choicesOf(search: SearchName, kernel: Kernel, positions: GameState[]): unknown[] {
  const engine = new Engine({ kernel, hash: { ...kernel.regions.proofHash, bytes: HASH_BYTES }, keepsProofs: true });
  const trials: Trial[] = TRIALS[search];
  return trials.flatMap(([name, count, { fewest, most } = { fewest: 0, most: Infinity }]) => {
    const states = positions.filter(({ stonesInPlay }) => stonesInPlay >= fewest && stonesInPlay <= most);
    const player = parsePlayer(name);
    return states.slice(0, count).map((state, seed) => {
      engine.forget();
      const { best, value, exact, nodes } = finish(engine.chooseMove(state, player, { seed }));
      // On a budget, a proof's size decides whether it is found. With no search, the value decides nothing.
      return player.nodes ? [best, value, exact, nodes] : player.depth ? [best, value, exact] : best;
    });
  });
}

/** Of the weights in its file, which stay the same when the kernel's net gains inputs. */
const netMark = (path: string): string => shortHash(readBytes(path).subarray(HEADER_BYTES));

/** Of its entries, so that neither its header nor its blank space counts. */
function bookMark(rules: RulesName): string {
  if (!statOrNull(bookPath(rules))) return "none";
  return readStored(bookPath(rules), (text) => shortHash(text.slice(text.indexOf("}") + 1).replace(/\s/g, "")));
}

function clockMark(positions: GameState[]): string {
  return shortHash(positions.map((state, turn) => allotTime(state, 10 * turn ** 2, 100 * (turn % 3))).join());
}

/** `net` is the path of one to use in place of the shipped one. */
export async function playMarks(rules: RulesName, parts: Part[], net?: string): Promise<Record<string, string>> {
  // A run that has its own net must not be stranded by a new shipped one, so its searches are tried with a fixed net.
  if (!parts.includes("the net")) net ??= firstNetPath(rules);
  const kernel = await bareKernel({ rules, table: TABLE, threads: 1, hash: 1, sharedHash: true });
  loadNet(kernel, net);
  finish(kernel.buildTable());
  const positions = trialPositions(rules);

  function markOf(part: Part): string {
    if (part === "the net") return netMark(net ?? netPath(rules));
    if (part === "the book") return bookMark(rules);
    if (part === "the use of the clock") return clockMark(positions);
    return shortHash(JSON.stringify(choicesOf(part, kernel, positions)));
  }
  return Object.fromEntries([...new Set(parts)].map((part) => [part, markOf(part)]));
}
