// The files of a plain review: the report, the tables, the annotated games and the viewer that the report links to.
import type { Baseline } from "../../../analysis/coaching/baseline.ts";
import { PortraitTally } from "../../../analysis/coaching/portrait.ts";
import type { PlayerSummary } from "../../../analysis/review/players.ts";
import type { Review } from "../../../analysis/review/review.ts";
import type { Game } from "../../../engine/notation/game.ts";
import { RunOutputs } from "../../jobs/run_outputs.ts";
import { SINGLE_FILE } from "../site/build.ts";
import { cachedSingleFile } from "../site/cached_site.ts";
import { reviewPeers } from "./peers.ts";
import { Report } from "./report/report.ts";
import { ReviewTables } from "./review_tables.ts";
import type { ReviewWriter, WriterSettings } from "./review_writer.ts";

/** For a report on one player. */
export interface Subject {
  player: string;
  baseline: Baseline;
  peers: Game[];
}

/** Building the viewer starts a program, which a script may not be allowed to do. Its report then has no links. */
const canBuildViewer = (): boolean => Deno.permissions.querySync({ name: "run" }).state === "granted";

export class ReportWriter implements ReviewWriter {
  readonly #outputs: RunOutputs;
  readonly #tables: ReviewTables;
  readonly #report: Report;
  readonly #portrait?: PortraitTally;
  readonly #viewer?: string;

  constructor(private readonly settings: WriterSettings, private readonly subject?: Subject) {
    const { jobs, games, items, language, csv } = settings, player = subject?.player;
    this.#viewer = settings.viewer ?? (canBuildViewer() ? SINGLE_FILE : undefined);
    this.#outputs = new RunOutputs(jobs.journal.folder, items, "game");
    this.#tables = new ReviewTables(this.#outputs, csv, player);
    this.#report = new Report(this.#outputs, games, { language, player, viewer: this.#viewer });
    this.#portrait = subject && new PortraitTally(subject.player);
  }

  add(review: Review, number: number, source: string): void {
    this.subject?.baseline.add(review);
    this.#portrait?.add(review, number);
    this.#tables.add(review, number, source);
    this.#report.add(review);
  }

  async runOwnJobs(): Promise<void> {
    const { subject, settings: { jobs } } = this;
    if (subject) await reviewPeers(subject.peers, subject.baseline, jobs);
  }

  async finish(players: PlayerSummary[]): Promise<void> {
    const { subject, settings: { jobs } } = this;
    // Trends and averages of only the first games would mislead.
    const portrait = subject && !jobs.signal?.aborted
      ? this.#portrait!.portrait(players[0], subject.baseline)
      : undefined;
    this.#tables.commit(players);
    this.#report.finish(players, portrait);
    if (this.#viewer === SINGLE_FILE) this.#outputs.write(SINGLE_FILE, await cachedSingleFile());
  }

  [Symbol.dispose](): void {
    this.#tables[Symbol.dispose]();
  }
}
