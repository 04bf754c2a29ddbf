// The single slips of copying that would explain why a game is not legal.
import { total } from "../../numbers.ts";
import type { GameState } from "../../rules/game_state.ts";
import { treasuryOf } from "../../rules/sowing.ts";
import { stonesOf } from "../results.ts";
import type { TaggedAccount } from "./account.ts";
import { type PitNumbers, pitOf, type Trial, tryNumbering } from "./numberings.ts";
import type { WrittenMove } from "./written.ts";

export interface Repair {
  /** The whole game after the edit, as slots. */
  moves: number[];
  /** In words, with the file's own pit numbers. */
  edit: string;
  /** Where in the file to make it. */
  line: number;
  /** Its share of the likelihood, among the game's repairs. */
  likelihood: number;
  score: [number, number];
  finished: boolean;
}

interface Edit {
  words: string;
  entries: WrittenMove[];
  /** How likely a copyist is to make the slip that it undoes, beside the others. */
  chance: number;
}

/** Each kind of slip is taken to be as common as another, and a wrong pit is most often the next one. */
const CHANCES = { neighbour: 0.3, otherPit: 0.13, missing: 1, doubled: 1, swapped: 1 };
/** Without a score to go by, a game is far more likely to have been played out than to stop just where it does. */
const UNFINISHED = 0.01;
const HIGHEST_NUMBER = 13;

/** Moves count from 1. A missing pit has a side if the file writes sides, and no move if it is at the end. */
export const EDIT_WORDS = {
  missing: (pit: number, move?: number, side?: number) =>
    `${side ? `P${side} ` : ""}pit ${pit} is missing ${move ? `before move ${move}` : "at the end"}`,
  changed: (move: number, pit: number, written: number) => `move ${move} is pit ${pit}, not ${written}`,
  doubled: (move: number, pit: number) => `move ${move}, pit ${pit}, is written twice`,
  swapped: (move: number, pit: number, next: number) =>
    `moves ${move} and ${move + 1}, pits ${pit} and ${next}, are swapped`,
};

/** Each edit of one entry, which was written for this position. */
function* editsAt(
  entries: WrittenMove[],
  at: number,
  state: GameState,
  numbering: PitNumbers,
  say: typeof EDIT_WORDS,
): Generator<Edit> {
  const entry = entries[at], next = entries[at + 1], { line, isLabel, side } = entry ?? entries[at - 1];
  const move = at + 1;
  for (let number = 0; number <= HIGHEST_NUMBER; number++) {
    const added = { number, line, isLabel, side: side && state.player };
    if (!state.legal.includes(pitOf(added, numbering, state.player))) continue;
    const words = say.missing(number, entry && move, added.side);
    yield { words, entries: entries.toSpliced(at, 0, added), chance: CHANCES.missing };
    if (!entry || number === entry.number) continue;
    const chance = Math.abs(number - entry.number) === 1 ? CHANCES.neighbour : CHANCES.otherPit;
    const changed = entries.with(at, { ...entry, number });
    yield { words: say.changed(move, number, entry.number), entries: changed, chance };
  }
  if (next && next.number === entry.number && next.side === entry.side) {
    const words = say.doubled(move, entry.number);
    yield { words, entries: entries.toSpliced(at, 1), chance: CHANCES.doubled };
  } else if (next) {
    const words = say.swapped(move, entry.number, next.number);
    yield { words, entries: entries.toSpliced(at, 2, next, entry), chance: CHANCES.swapped };
    if (entry.side === next.side) return;
    // The sides may have been printed on the sheet, with only the numbers to fill in.
    const numbers = entries.toSpliced(at, 2, { ...entry, number: next.number }, { ...next, number: entry.number });
    yield { words, entries: numbers, chance: CHANCES.swapped };
  }
}

/** How much a player likes a move: people take stones, and extra turns most of all. */
function appeal(state: GameState, pit: number): number {
  const { state: next, extraTurn } = state.play(pit), treasury = treasuryOf(state.player);
  return Math.exp(0.3 * Math.min(next.pits[treasury] - state.pits[treasury], 8) + Number(extraTurn));
}

/** The logarithm of the chance that such players would play this very game. */
function plausibility({ start, moves }: Trial, known: Map<string, number>): number {
  let state = start;
  return total(moves.map((pit) => {
    const before = state, key = `${state} ${pit}`;
    state = state.after(pit);
    if (!known.has(key)) {
      known.set(
        key,
        Math.log(appeal(before, pit) / total(before.legal.map((other) => appeal(before, other)))),
      );
    }
    return known.get(key)!;
  }));
}

/** Every single edit that makes a game legal and agree with its recorded result, the likeliest first. */
export function repairsFor(account: TaggedAccount, say = EDIT_WORDS): Repair[] {
  const hasScore = account.results.some((result) => stonesOf(result));
  const found = new Map<string, Repair>(), known = new Map<string, number>();
  for (const numbering of account.entries.length > 0 ? account.numberings : []) {
    // The slip is no later than the first illegal move.
    const { start, moves } = tryNumbering(account, numbering);
    for (let at = 0, state = start; at <= moves.length; state = state.after(...moves.slice(at, ++at))) {
      for (const { words, entries, chance } of editsAt(account.entries, at, state, numbering, say)) {
        const trial = tryNumbering({ ...account, entries }, numbering);
        if (trial.fault) continue;
        const { score, gameOver: finished } = trial.last, { line } = account.entries[at] ?? account.entries[at - 1];
        const repair = found.get(`${trial.moves}`) ??
          { moves: trial.moves, edit: words, line, likelihood: 0, score, finished };
        repair.likelihood += chance * Math.exp(plausibility(trial, known)) * (finished || hasScore ? 1 : UNFINISHED);
        found.set(`${trial.moves}`, repair);
      }
    }
  }
  const repairs = [...found.values()].sort((a, b) => b.likelihood - a.likelihood);
  const all = total(repairs.map(({ likelihood }) => likelihood));
  return repairs.map((repair) => ({ ...repair, likelihood: repair.likelihood / all }));
}
