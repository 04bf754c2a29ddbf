// The games of a match or tournament, as MPGN and as a table.
import { formatGame } from "../../../engine/notation/mpgn/writer.ts";
import { deriveSeed } from "../../../engine/random.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { opponentOf } from "../../../engine/rules/sowing.ts";
import { type TimeControl, timeControlText } from "../../../engine/search/clock.ts";
import type { Run } from "../../jobs/run.ts";
import { AtomicFile } from "../../system/files/atomic.ts";
import { CsvFile } from "../../system/files/csv.ts";
import { statOrNull } from "../../system/files/errors.ts";
import type { OutputKind } from "../../system/files/output_guard.ts";
import { plain } from "../../system/terminal/output.ts";
import { LOST_ON_TIME, type PairJob, type PlayedGame, type PlayedPair } from "./pair_job.ts";

export const ARENA_FILES = /^(games\.mpgn|games\.csv|summary\.json|dialogue\.log)$/;
export const LOG_NAME = "dialogue.log";
export const DIALOGUE: OutputKind = { name: "a dialogue with engines", start: /^# Round / };

/** 1, 2, or 0 for a draw. */
export function winningSeat({ score, forfeit }: PlayedGame): number {
  return forfeit ? opponentOf(forfeit.side) : score[0] > score[1] ? 1 : score[0] < score[1] ? 2 : 0;
}

/** The games that a player forfeited in one way, with the first one's cause. */
export interface Forfeits {
  player: string;
  games: number;
  cause: string;
}

function terminationOf({ forfeit }: PlayedGame): string | undefined {
  return forfeit &&
    `P${forfeit.side} ${forfeit.cause === LOST_ON_TIME ? LOST_ON_TIME : `forfeited: ${plain(forfeit.cause)}`}`;
}

/** 53 bits of a game's moves, which is enough to count distinct games without keeping them. */
function movesHash(moves: number[]): number {
  return deriveSeed(1, ...moves) * 2 ** 21 + (deriveSeed(2, ...moves) >>> 11);
}

export class GameFiles implements Disposable {
  readonly #mpgn: AtomicFile;
  readonly #csv: CsvFile;
  readonly #distinct = new Set<number>();
  readonly #forfeits = new Map<string, Forfeits>();
  readonly #log?: AtomicFile;
  #pairs = 0;
  #hasDialogue = false;

  constructor(
    private readonly run: Run<PairJob, PlayedPair>,
    private readonly event: string,
    private readonly start: GameState,
    private readonly settings: { clock?: TimeControl; log?: string | boolean },
  ) {
    if (settings.log) this.#log = new AtomicFile(settings.log === true ? run.path(LOG_NAME) : settings.log);
    this.#mpgn = new AtomicFile(run.path("games.mpgn"));
    this.#csv = new CsvFile(run.path("games.csv"));
  }

  get distinctGames(): number {
    return this.#distinct.size;
  }

  get forfeits(): Forfeits[] {
    return [...this.#forfeits.values()];
  }

  #noteForfeit(player: string, cause: string): void {
    const key = `${player} ${cause.split(/\W/)[0]}`;
    const forfeits = this.#forfeits.get(key) ?? { player, games: 0, cause };
    this.#forfeits.set(key, { ...forfeits, games: forfeits.games + 1 });
  }

  add(players: PairJob["players"], opening: number[], games: PlayedPair): void {
    const pair = ++this.#pairs;
    games.forEach((played, index) => {
      const { moves, score, nodes, seconds, forfeit, dialogue } = played;
      const player1 = players[index].name;
      const player2 = players[1 - index].name;
      const { clock } = this.settings;
      const termination = terminationOf(played);
      const round = `${pair}.${index + 1}`;
      const tags = {
        Event: this.event.slice(0, 200),
        Site: "mangala",
        Date: this.run.date,
        Round: round,
        Player1: player1,
        Player2: player2,
        Result: score.join("-"),
        ...clock && { TimeControl: timeControlText(clock) },
        ...termination && { Termination: termination },
      };
      this.#mpgn.write(formatGame({ tags, start: this.start, moves, comments: {} }));
      if (dialogue) {
        this.#hasDialogue = true;
        this.#log?.write(`# Round ${round}: ${player1} vs ${player2}\n${dialogue.split("\n").map(plain).join("\n")}\n`);
      }
      if (forfeit) this.#noteForfeit([player1, player2][forfeit.side - 1], forfeit.cause);
      this.#distinct.add(movesHash(moves));
      this.#csv.add({
        game: 2 * pair - 1 + index,
        pair,
        player1,
        player2,
        score1: score[0],
        score2: score[1],
        winner: winningSeat(played),
        termination,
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
    // Games that were played without a log have no dialogue to put in place of another's.
    if (this.#log && (this.#hasDialogue || !statOrNull(this.#log.path))) this.#log.commit();
  }

  [Symbol.dispose](): void {
    this.#mpgn[Symbol.dispose]();
    this.#csv[Symbol.dispose]();
    this.#log?.[Symbol.dispose]();
  }
}
