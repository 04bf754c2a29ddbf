// What happened in real games after each opening position and move.
import * as v from "valibot";
import { InputError } from "../../engine/errors.ts";
import {
  finalState,
  freshBoardSize,
  type Game,
  givenMoves,
  type Line,
  replay,
  unusualStones,
} from "../../engine/notation/game.ts";
import { standingKey } from "../../engine/notation/position.ts";
import { winnerOf } from "../../engine/notation/results.ts";
import { rounded } from "../../engine/numbers.ts";
import { GameState, marginFor } from "../../engine/rules/game_state.ts";
import { parseRules, type RulesName } from "../../engine/rules/rule_sets.ts";
import { labelOf, opponentOf, type Side, SLOTS, USUAL_STONES_PER_PIT } from "../../engine/rules/sowing.ts";
import { sidesOf } from "../names.ts";
import { finiteOrNull } from "../ratings/elo.ts";
import { shareInterval } from "../ratings/intervals.ts";
import { listFormat, STORED_STONES } from "../stored_json.ts";
import {
  type Appearance,
  type Appearances,
  BACKGROUND,
  type Background,
  contextOf,
  type MoveContext,
  WhoPlayed,
} from "./who_played.ts";

/** For the player to move. Games whose winner is unknown count only in `games`, and only finished ones in `margin`. */
export interface Results {
  games: number;
  wins: number;
  draws: number;
  losses: number;
  /** 0 to 1, with its 95% interval. */
  score: number | null;
  scoreLow: number | null;
  scoreHigh: number | null;
  margin: number | null;
}

/** Games, wins, draws, losses, finished games, and the sum of those games' margins. */
const TALLY = v.pipe(v.array(v.pipe(v.number(), v.integer())), v.length(6));

const ENTRY = v.object({
  /** The pits as the mover sees them, and the mover's lead, on which results depend. */
  key: v.string(),
  /** Moves that reach it, as the first game to do so played them. */
  line: v.array(v.number()),
  reached: TALLY,
  /** By the pit's label, 1-6. */
  played: v.record(v.string(), TALLY),
  backgrounds: v.optional(v.record(v.string(), BACKGROUND)),
});

type Tally = v.InferInput<typeof TALLY>;
/** While games are being added, it knows who made each move. */
type Entry = v.InferInput<typeof ENTRY> & { appearances?: Record<string, Appearances> };

/** A player, in the games where they moved first (side 1) or second. */
const CHOOSER = v.object({ player: v.string(), side: v.picklist([1, 2]) });
export type Chooser = v.InferInput<typeof CHOOSER>;

const FIELDS = {
  rules: v.string(),
  stones: STORED_STONES,
  depth: v.number(),
  minGames: v.optional(v.number()),
  chooser: v.optional(CHOOSER),
  positions: v.array(ENTRY),
};
export const STATISTICS_FORMAT = listFormat("mangala-opening-statistics", FIELDS);
const MOST_POSITIONS = 2_000_000;

const emptyTally = (): Tally => [0, 0, 0, 0, 0, 0];
function turned([games, wins, draws, losses, finished, margins]: Tally): Tally {
  return [games, losses, draws, wins, finished, -margins];
}

function resultsOf([games, wins, draws, losses, finished, margins]: Tally = emptyTally()): Results {
  const decided = wins + draws + losses;
  const { estimate, low, high } = shareInterval((wins + draws / 2) / decided, decided);
  const [score, scoreLow, scoreHigh, margin] = [estimate, low, high, margins / finished]
    .map((figure) => finiteOrNull(rounded(figure, 4)));
  return { games, wins, draws, losses, score, scoreLow, scoreHigh, margin };
}

/** The moves of a game from a fresh board, as they would be if P1 had begun. */
export const asIfP1Began = ({ start, moves }: Line): number[] =>
  start.player === 1 ? moves : moves.map((pit) => (pit + SLOTS / 2) % SLOTS);

/** The seat in which they sat, if this is one of their games on that side. */
export function seatOf(game: Game, { player, side }: Chooser): Side | undefined {
  const seat = side === 1 ? game.start.player : opponentOf(game.start.player);
  return sidesOf(game, player).includes(seat) ? seat : undefined;
}

function noteMover(entry: Entry, label: number, appearance: Appearance, wasGiven: boolean): void {
  const appearances = (entry.appearances ??= {})[label] ??= new Map();
  appearances.set(appearance, (appearances.get(appearance) ?? 0) + 1);
  if (!wasGiven) return;
  const background = (entry.backgrounds ??= {})[label] ??= {};
  background.given = (background.given ?? 0) + 1;
}

export class OpeningStatistics {
  readonly #entries = new Map<string, Entry>();
  readonly #who = new WhoPlayed();

  /** Positions that fewer games reached were left out. */
  minGames = 1;

  /** Where its games and lines begin. */
  readonly start: GameState;

  /** Only each game's first `depth` sowings count. With a `chooser`, only their games do, and only their own moves. */
  constructor(
    readonly rules: RulesName,
    readonly depth: number,
    readonly stones: number = USUAL_STONES_PER_PIT,
    readonly chooser?: Chooser,
  ) {
    this.start = GameState.start(rules, stones);
  }

  static parse(text: string): OpeningStatistics {
    const { rules, stones, depth, minGames, chooser, positions } = STATISTICS_FORMAT.parse(text);
    const statistics = new OpeningStatistics(parseRules(rules), depth, stones, chooser);
    for (const entry of positions) statistics.#entries.set(entry.key, entry);
    // Older files lack it.
    statistics.minGames = minGames ??
      positions.reduce((least, { reached }) => Math.min(least, reached[0]), positions[0]?.reached[0] ?? 1);
    return statistics;
  }

  #entryOf(state: GameState): Entry | undefined {
    if (state.rules !== this.rules) throw new InputError(`these statistics are for ${this.rules}, not ${state.rules}`);
    return this.#entries.get(standingKey(state));
  }

  get hasTooManyToRate(): boolean {
    return this.#who.hasTooManyToRate;
  }

  /** Counts a game only towards its players' ratings. */
  addToRatings(game: Game, last: GameState): void {
    this.#who.rate(game, last);
  }

  /** A game that has no moves, or begins on anything but a fresh board, has no opening, and only rates its players. */
  add(game: Game, last: GameState = finalState(game)): this {
    this.addToRatings(game, last);
    if (freshBoardSize(game.start) !== this.stones || game.moves.length === 0) return this;
    const seat = this.chooser && seatOf(game, this.chooser);
    if (this.chooser && !seat) return this;
    const line = asIfP1Began(game);
    const moves = replay({ start: game.start, moves: game.moves.slice(0, this.depth) });
    const winner = winnerOf(game, last);
    const appearances = ([1, 2] as const).map((side) => this.#who.appearanceOf(game, winner, side));
    const finished = Number(last.gameOver);
    const outcomes = [1, "draw", 2].map((outcome) => Number(winner === outcome));
    const forP1: Tally = [1, ...outcomes, finished, finished * marginFor({ player: 1 }, last, last.lead)];
    [game.start, ...moves.map(({ state }) => state)].forEach((state, ply) => {
      const entry: Entry = this.#entryOf(state) ??
        { key: standingKey(state), line: line.slice(0, ply), reached: emptyTally(), played: {} };
      const tallies = [entry.reached];
      const result = state.player === 1 ? forP1 : turned(forP1);
      const counts = !seat || (state.player === seat && ply >= givenMoves(game));
      if (counts && ply < this.depth && ply < game.moves.length) {
        const label = labelOf(game.moves[ply]);
        tallies.push(entry.played[label] ??= emptyTally());
        noteMover(entry, label, appearances[state.player - 1], ply < givenMoves(game));
      }
      for (const tally of tallies) result.forEach((amount, i) => tally[i] += amount);
      this.#entries.set(entry.key, entry);
    });
    if (this.#entries.size > MOST_POSITIONS) {
      throw new InputError(`there are over ${MOST_POSITIONS} positions: lower --depth`);
    }
    return this;
  }

  /** Forgets positions that fewer games reached. */
  prune(fewestGames: number): this {
    for (const [key, { reached }] of this.#entries) if (reached[0] < fewestGames) this.#entries.delete(key);
    this.minGames = Math.max(this.minGames, fewestGames);
    return this;
  }

  /** A line of moves to each position, the most reached first. */
  lines(): number[][] {
    return [...this.#entries.values()].sort((a, b) => b.reached[0] - a.reached[0]).map(({ line }) => line);
  }

  /** Of the games that reached a position, by whatever moves. */
  reached(state: GameState): Results {
    return resultsOf(this.#entryOf(state)?.reached);
  }

  /** Of the games in which this move was played in this position. */
  played(state: GameState, pit: number): Results {
    return resultsOf(this.#entryOf(state)?.played[labelOf(pit)]);
  }

  #backgroundOf(entry: Entry | undefined, label: number | string): Background {
    const appearances = entry?.appearances?.[label];
    const background = { ...entry?.backgrounds?.[label], ...appearances && this.#who.backgroundOf(appearances) };
    // A chooser is meant to have made every move.
    return this.chooser ? { ...background, mostlyBy: undefined } : background;
  }

  /** As `context` has it, but with no ratings to fit. */
  given(state: GameState, pit: number): number {
    return this.#entryOf(state)?.backgrounds?.[labelOf(pit)]?.given ?? 0;
  }

  context(state: GameState, pit: number): MoveContext {
    return contextOf(this.#backgroundOf(this.#entryOf(state), labelOf(pit)));
  }

  /** Whether a move with no games here was really never played. `sowings` is how far in it is, if that is known. */
  countsMovesOf(state: GameState, sowings = Infinity): boolean {
    const entry = this.#entryOf(state);
    if (entry) return entry.line.length < this.depth || Object.keys(entry.played).length > 0;
    return sowings < this.depth && this.minGames === 1;
  }

  #stored(entry: Entry): Entry {
    const { key, line, reached, played } = entry;
    const backgrounds = Object.keys(played).map((label) => [label, this.#backgroundOf(entry, label)] as const)
      .filter(([, background]) => Object.values(background).some(Boolean));
    return {
      key,
      line,
      reached,
      played,
      ...backgrounds.length > 0 && { backgrounds: Object.fromEntries(backgrounds) },
    };
  }

  toString(): string {
    const positions = [...this.#entries.values()].map((entry) => this.#stored(entry)).sort((a, b) =>
      a.key < b.key ? -1 : 1
    );
    const { rules, stones, depth, minGames, chooser } = this;
    return STATISTICS_FORMAT.write({ rules, stones: unusualStones(stones), depth, minGames, chooser, positions });
  }
}
