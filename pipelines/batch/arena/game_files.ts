// The games of a match or tournament, as MPGN and as a table, and the dialogue with its engines.
import { join } from "node:path";
import type { Game } from "../../../engine/notation/game.ts";
import { formatGame } from "../../../engine/notation/mpgn/writer.ts";
import { plainLines } from "../../../engine/text.ts";
import { commitWithBackup } from "../../system/backups.ts";
import { AtomicFile } from "../../system/files/atomic.ts";
import { CsvFile } from "../../system/files/csv.ts";
import { statOrNull } from "../../system/files/errors.ts";
import type { OutputKind } from "../../system/files/output_guard.ts";
import { type ArenaGame, roundOf, winningSeat } from "./arena_game.ts";

export const ARENA_FILES = /^(games\.mpgn|games\.csv|summary\.json|dialogue\.log|worst-.*\.jsonl)$/;
export const LOG_NAME = "dialogue.log";
export const DIALOGUE: OutputKind = { name: "a dialogue with engines", start: /^# Round / };

export class GameFiles implements Disposable {
  readonly #mpgn: AtomicFile;
  readonly #csv: CsvFile;

  constructor(folder: string) {
    this.#mpgn = new AtomicFile(join(folder, "games.mpgn"));
    this.#csv = new CsvFile(join(folder, "games.csv"));
  }

  add(game: ArenaGame, record: Game): void {
    const { number, pair, players, start, moves, given, score, nodes, seconds } = game;
    this.#mpgn.write(formatGame(record));
    this.#csv.add({
      game: number,
      pair,
      player1: players[0].name,
      player2: players[1].name,
      score1: score[0],
      score2: score[1],
      winner: winningSeat(game),
      termination: record.tags.Termination,
      plies: moves.length,
      opening: moves.slice(0, given).join(" "),
      moves: moves.join(" "),
      nodes1: nodes[0],
      nodes2: nodes[1],
      seconds1: seconds[0],
      seconds2: seconds[1],
      start: `${start}`,
      rules: start.rules,
    });
  }

  commit(): void {
    commitWithBackup(this.#mpgn);
    commitWithBackup(this.#csv);
  }

  [Symbol.dispose](): void {
    this.#mpgn[Symbol.dispose]();
    this.#csv[Symbol.dispose]();
  }
}

export class DialogueFile extends AtomicFile {
  #isEmpty = true;

  add(game: ArenaGame): void {
    const { players: [p1, p2], dialogue } = game;
    if (!dialogue) return;
    this.#isEmpty = false;
    this.write(`# Round ${roundOf(game)}: ${p1.name} vs ${p2.name}\n${plainLines(dialogue)}\n`);
  }

  /** Games that were played without a log have no dialogue to put in place of another's. */
  override commit(): void {
    if (!this.#isEmpty || !statOrNull(this.path)) super.commit();
  }
}
