// A review's annotated games, and its CSV files: a row for each move, game and player.
import { join } from "node:path";
import { sidesOf } from "../../../analysis/names.ts";
import { ANNOTATED_NAME } from "../../../analysis/records/run_files.ts";
import { annotate } from "../../../analysis/review/annotate.ts";
import { type PlayerSummary, sideSummary } from "../../../analysis/review/players.ts";
import { PHASES, type Review, wasChosen } from "../../../analysis/review/review.ts";
import { playerName, statesOf } from "../../../engine/notation/game.ts";
import { formatGame } from "../../../engine/notation/mpgn/writer.ts";
import type { RunOutputs } from "../../jobs/run_outputs.ts";
import { AtomicFile } from "../../system/files/atomic.ts";
import { type Cell, type CsvDialect, CsvFile } from "../../system/files/csv.ts";
import { redactPath } from "../../system/redaction.ts";

type Row = Record<string, Cell>;

const rounded = (x: number | null, digits: number): number | null => x === null ? null : Number(x.toFixed(digits));
const centistones = (stones: number | null): number | null => stones === null ? null : Math.round(100 * stones);

function moveRows(review: Review, number: number): Row[] {
  const { game } = review;
  const states = statesOf(game);
  return review.moves.map((move, ply) => ({
    game: number,
    ply: ply + 1,
    position: `${states[ply]}`,
    side: move.player,
    name: playerName(game, move.player),
    move: move.pit,
    best: move.best,
    line: move.line.join(" "),
    value: move.value,
    loss: move.loss,
    exact: move.exact,
    class: move.class,
    forced: move.forced,
    stones: move.stonesInPlay,
    phase: move.phase,
    chances: rounded(move.chances, 3),
    drop: rounded(move.drop, 3),
    result_change: move.resultChange && `${move.resultChange.from} to ${move.resultChange.to}`,
    miss: move.miss,
    given: move.given,
    refutation: move.refutation?.join(" "),
    reason: move.reason,
    explanation: move.explanation,
    rules: game.start.rules,
  }));
}

function qualityColumns({ accuracy, meanLoss, classes }: PlayerSummary, suffix = ""): Row {
  const columns = { accuracy, mean_loss: rounded(meanLoss, 3), centistones: centistones(meanLoss), ...classes };
  return Object.fromEntries(Object.entries(columns).map(([name, cell]) => [name + suffix, cell]));
}

function gameRow(review: Review, number: number, source: string): Row {
  const { game, moves, score, winner, turningPoint } = review;
  return {
    game: number,
    source: redactPath(source),
    date: game.tags.Date,
    rules: game.start.rules,
    player1: game.tags.Player1,
    player2: game.tags.Player2,
    score1: score[0],
    score2: score[1],
    finished: review.finished,
    winner: winner === "draw" ? 0 : winner,
    plies: moves.length,
    proven_plies: moves.filter(({ exact }) => exact).length,
    turning_ply: turningPoint === null ? null : turningPoint + 1,
    ...qualityColumns(sideSummary(review, 1), "1"),
    ...qualityColumns(sideSummary(review, 2), "2"),
    exact: moves.every((move) => move.exact || !wasChosen(move)),
    start: `${game.start}`,
  };
}

function playerRow(player: PlayerSummary): Row {
  const { name, games, wins, draws, losses, moves, provenMoves, accuracyByPhase, commonestMiss, commonestReason } =
    player;
  const counts = { games, wins, draws, losses, moves, proven_moves: provenMoves };
  const phases = Object.fromEntries(PHASES.map((phase) => [`accuracy_${phase}`, accuracyByPhase[phase]]));
  const habits = { commonest_miss: commonestMiss, commonest_reason: commonestReason };
  return { name, ...counts, ...qualityColumns(player), ...phases, ...habits, exact: player.exact };
}

/** Declare it with `using`. No file appears before `commit`. */
export class ReviewTables implements Disposable {
  readonly #files = new DisposableStack();
  readonly #annotated: AtomicFile;
  readonly #tables: Record<"moves" | "games" | "players", CsvFile>;

  /** With a `player`, only their moves get rows. */
  constructor(private readonly outputs: RunOutputs, dialect: CsvDialect, private readonly player?: string) {
    const { folder } = outputs;
    const table = (name: string): CsvFile => this.#files.use(new CsvFile(join(folder, `${name}.csv`), dialect));
    this.#annotated = this.#files.use(new AtomicFile(join(folder, ANNOTATED_NAME)));
    this.#tables = { moves: table("moves"), games: table("games"), players: table("players") };
  }

  add(review: Review, number: number, source: string): void {
    const sides: unknown[] = sidesOf(review.game, this.player);
    this.#annotated.write(formatGame(annotate(review)));
    for (const row of moveRows(review, number)) if (sides.includes(row.side)) this.#tables.moves.add(row);
    this.#tables.games.add(gameRow(review, number, source));
  }

  commit(players: PlayerSummary[]): void {
    for (const player of players) this.#tables.players.add(playerRow(player));
    for (const file of [this.#annotated, ...Object.values(this.#tables)]) this.outputs.commit(file);
  }

  [Symbol.dispose](): void {
    this.#files.dispose();
  }
}
