// Moves that a player has learnt by heart, read from MPGN with variations.
import { InputError } from "../errors.ts";
import { message } from "../messages/message.ts";
import { freshBoardSize, type Game, SIDE_TAG, statesOf, type Variation } from "../notation/game.ts";
import { parseGames } from "../notation/mpgn/reader.ts";
import { standingKey } from "../notation/position.ts";
import type { GameState } from "../rules/game_state.ts";
import type { RulesName } from "../rules/rule_sets.ts";
import { firstPitOf, type Side } from "../rules/sowing.ts";

export function repertoireSide({ tags }: Game): Side | undefined {
  const side = tags[SIDE_TAG];
  if (side !== undefined && !/^P?[12]$/i.test(side)) throw new InputError(message("badRepertoireTag"));
  return side === undefined ? undefined : Number(side.at(-1)) as Side;
}

/** The glyphs of a mistake and a blunder. Such a move is shown as a warning, and is not to be learnt. */
const MISTAKE = /(^| )(\?\??|\$[24])( |$)/;

export class Repertoire {
  /** From the mover's first pit, so that it serves with the board turned round. */
  readonly #offsets = new Map<string, number>();

  /** Every position in which it has a move of either side. */
  readonly #positions = new Set<string>();
  /** The fewest stones in play at the beginning of a line that does not begin on a fresh board. */
  #latestRoot = Infinity;

  static parse(text: string, rules: RulesName): Repertoire {
    return Repertoire.of(parseGames(text, { rules }));
  }

  /** Where a position has several moves, the first counts, and a main line comes before its variations. */
  static of(games: Game[]): Repertoire {
    const repertoire = new Repertoire();
    for (const game of games) {
      repertoire.#learn(game.start, game, repertoireSide(game));
      if (!freshBoardSize(game.start)) {
        repertoire.#latestRoot = Math.min(repertoire.#latestRoot, game.start.stonesInPlay);
      }
    }
    if (repertoire.#offsets.size === 0) throw new InputError(message("noMoves"));
    return repertoire;
  }

  #learn(start: GameState, { moves, glyphs = {}, variations = {} }: Variation, side?: Side): void {
    const states = statesOf({ start, moves });
    for (const [ply, pit] of moves.entries()) {
      const state = states[ply], isOwn = state.player === (side ?? state.player);
      this.#positions.add(standingKey(state));
      if (isOwn && !MISTAKE.test(glyphs[ply + 1] ?? "") && !this.#offsets.has(standingKey(state))) {
        this.#offsets.set(standingKey(state), pit - firstPitOf(state.player));
      }
    }
    for (const [ply, lines] of Object.entries(variations)) {
      for (const line of lines) this.#learn(states[Number(ply) - 1], line, side);
    }
  }

  /** Whether the position is on one of its lines, or may come before one. */
  mayApplyFrom(state: GameState): boolean {
    return this.#positions.has(standingKey(state)) || state.stonesInPlay >= this.#latestRoot;
  }

  moveIn(state: GameState): number | undefined {
    const offset = this.#offsets.get(standingKey(state));
    return offset === undefined ? undefined : firstPitOf(state.player) + offset;
  }
}
