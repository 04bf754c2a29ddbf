// The games of a match or tournament, as MPGN and as a table.
import type { Game } from "../../engine/notation/game.ts";
import { formatGame } from "../../engine/notation/mpgn/writer.ts";
import { deriveSeed } from "../../engine/random.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { AtomicFile } from "../files/atomic.ts";
import { CsvFile } from "../files/csv.ts";
import type { Run } from "../jobs/run.ts";
import type { PairJob, PlayedGame, PlayedPair } from "./pair_job.ts";

export const ARENA_FILES = ["games.mpgn", "games.csv", "summary.json"];

/** 1, 2, or 0 for a draw. */
export const winningSeat = ({ score }: PlayedGame): number => score[0] > score[1] ? 1 : score[0] < score[1] ? 2 : 0;

/** 53 bits of a game's moves, which is enough to count distinct games without keeping them. */
export function movesHash(moves: number[]): number {
  return deriveSeed(1, ...moves) * 2 ** 21 + (deriveSeed(2, ...moves) >>> 11);
}

export class GameFiles implements Disposable {
  readonly #mpgn: AtomicFile;
  readonly #csv: CsvFile;
  readonly #distinct = new Set<number>();
  #pairs = 0;

  constructor(private readonly run: Run, private readonly event: string, private readonly start: GameState) {
    this.#mpgn = new AtomicFile(run.path("games.mpgn"));
    this.#csv = new CsvFile(run.path("games.csv"));
  }

  get distinctGames(): number {
    return this.#distinct.size;
  }

  add({ players, opening }: PairJob, games: PlayedPair): void {
    const pair = ++this.#pairs;
    games.forEach((played, index) => {
      const { moves, score, nodes, seconds } = played, player1 = players[index].name, player2 = players[1 - index].name;
      const tags = { Event: this.event, Site: "mangala", Date: this.run.date, Round: `${pair}.${index + 1}` };
      const game: Game = {
        tags: { ...tags, Player1: player1, Player2: player2 },
        start: this.start,
        moves,
        comments: {},
      };
      this.#mpgn.write(formatGame(game));
      this.#distinct.add(movesHash(moves));
      this.#csv.add({
        game: 2 * pair - 1 + index,
        pair,
        player1,
        player2,
        score1: score[0],
        score2: score[1],
        winner: winningSeat(played),
        plies: moves.length,
        opening: opening.join(" "),
        moves: moves.join(" "),
        nodes1: nodes[0],
        nodes2: nodes[1],
        seconds1: seconds[0],
        seconds2: seconds[1],
      });
    });
  }

  commit(): void {
    this.#mpgn.commit();
    this.#csv.commit();
  }

  [Symbol.dispose](): void {
    this.#mpgn[Symbol.dispose]();
    this.#csv[Symbol.dispose]();
  }
}
