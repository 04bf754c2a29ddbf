// Theory beside practice: the book's values and the statistics of games, for a position and its moves.
import { total } from "../../engine/numbers.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { Book } from "../../engine/search/book.ts";
import type { Value } from "../../engine/search/value.ts";
import type { ProvenLoss } from "./player_openings.ts";
import type { OpeningStatistics, Results } from "./statistics.ts";
import type { MoveContext } from "./who_played.ts";

/** `value` is null outside the book. The results are present only if there are statistics. */
interface Theory extends Partial<Results> {
  value: number | null;
  exact: boolean;
}

/** Its results are those of the games in which this move was played here, for the player who made it. */
export interface OpeningMove extends Theory, Partial<MoveContext> {
  pit: number;
  /** Games that reached the position after this move, by any order of moves. */
  reached?: number;
}

/** Its results are those of the games that reached it. */
export interface OpeningView extends Theory {
  position: string;
  /** False past the depth that was counted, and where rare positions were left out. Its moves' zeros then say nothing. */
  counted?: boolean;
  moves: OpeningMove[];
}

interface OpeningSources {
  book?: Book;
  statistics?: OpeningStatistics;
}

/** `sowings` is how far the position is from the start, if that is known. */
export function exploreOpening(state: GameState, sources: OpeningSources, sowings?: number): OpeningView {
  const { book = new Book(state.rules), statistics } = sources;
  const theory = (entry?: Value): Theory => entry ?? { value: null, exact: false };
  const moves = state.legal.map((pit) => ({
    pit,
    ...theory(book.lookUpMove(state, pit)),
    ...statistics && { ...statistics.played(state, pit), reached: statistics.reached(state.after(pit)).games },
    ...statistics?.context(state, pit),
  }));
  const practice = statistics && { ...statistics.reached(state), counted: statistics.countsMovesOf(state, sowings) };
  return { position: `${state}`, ...theory(book.lookUp(state)), ...practice, moves };
}

/** For JSON and CSV, where a figure that does not exist is null. */
export function withoutUncounted(view: OpeningView): OpeningView {
  if (view.counted !== false) return view;
  const none = { games: null, wins: null, draws: null, losses: null } as unknown as Results;
  const moves = view.moves.map((move) => ({ ...move, ...none, ...!move.reached && { reached: null }, given: null }));
  return { ...view, ...!view.games && none, moves: moves as unknown as OpeningMove[] };
}

const provenBest = ({ value, moves }: OpeningView): number | undefined =>
  moves.find((move) => move.exact && move.value === value)?.pit;

/** What a move loses by the book's proofs, and a move that loses nothing. */
export function lossByBook(book: Book, state: GameState, pit: number): ReturnType<ProvenLoss> {
  const view = exploreOpening(state, { book }), best = provenBest(view);
  const played = view.moves.find((move) => move.pit === pit)!;
  return view.exact && played.exact && best !== undefined ? { loss: view.value! - played.value!, best } : undefined;
}

/** A move that people like, and that provably loses a game that was not lost. */
export interface Trap extends Results, Partial<MoveContext> {
  /** The moves that lead to it. */
  line: number[];
  pit: number;
  /** The position's value, the move's, and a move that holds the position's. */
  before: number;
  value: number;
  best: number;
  /** How often it was chosen here, 0 to 1. Games in which the move here was given are no one's choice. */
  share: number;
}

const POPULAR_SHARE = 0.1;

/** The most played first. */
export function findTraps(book: Book, statistics: OpeningStatistics): Trap[] {
  return statistics.lines().flatMap((line) => {
    const view = exploreOpening(statistics.start.after(...line), { book, statistics });
    const before = view.value!;
    const best = provenBest(view);
    if (!view.exact || before < 0 || best === undefined) return [];
    const choices = view.games! - total(view.moves.map(({ given }) => given!));
    return view.moves.filter(({ value, exact }) => exact && value! < 0)
      .map(({ exact: _exact, reached: _reached, ...move }) =>
        ({ line, ...move, before, best, share: (move.games! - move.given!) / choices }) as Trap
      ).filter(({ share }) => share >= POPULAR_SHARE);
  }).sort((a, b) => b.games - a.games);
}
