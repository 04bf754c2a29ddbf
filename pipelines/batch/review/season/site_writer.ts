// A season's site: the standings, a page for each game, a page and a worksheet for each player, and the viewer.
import { Baseline } from "../../../../analysis/coaching/baseline.ts";
import { sidesOf } from "../../../../analysis/names.ts";
import type { ExerciseAnswer } from "../../../../analysis/puzzles/exercise.ts";
import { easiestFirst } from "../../../../analysis/puzzles/puzzle.ts";
import type { Standings } from "../../../../analysis/ratings/standings.ts";
import type { PlayerSummary } from "../../../../analysis/review/players.ts";
import { variedMoments } from "../../../../analysis/review/ranking.ts";
import type { Review } from "../../../../analysis/review/review.ts";
import { runJobs } from "../../../jobs/run_jobs.ts";
import { Progress } from "../../../system/terminal/progress.ts";
import { ANSWER_JOB } from "../../engine_jobs.ts";
import { worksheetOf } from "../../puzzles/worksheet.ts";
import { SINGLE_FILE } from "../../site/build.ts";
import { cachedSingleFile } from "../../site/cached_site.ts";
import type { ReviewWriter, WriterSettings } from "../review_writer.ts";
import { gamePage, listedGameOf } from "./game_page.ts";
import { indexPage, standingsCsv } from "./index_page.ts";
import { INDEX_PAGE, playerPath, STANDINGS_TABLE } from "./page_names.ts";
import { type ListedGame, type SiteStyle, siteStyle } from "./page_parts.ts";
import { PlayerSeason } from "./player_season.ts";
import { SiteFolder } from "./site_folder.ts";

const MOMENTS_SHOWN = 5;

export class SiteWriter implements ReviewWriter {
  readonly #folder: SiteFolder;
  /** For the pages in the site's subfolders. */
  readonly #style: SiteStyle;
  readonly #baseline = new Baseline();
  readonly #players = new Map<string, PlayerSeason>();
  readonly #games: ListedGame[] = [];
  /** By position. */
  readonly #answers = new Map<string, ExerciseAnswer | null>();

  /** `standings` has all the games already. */
  constructor(private readonly settings: WriterSettings, private readonly standings: Standings) {
    this.#folder = new SiteFolder(settings.jobs.journal.folder, settings.items);
    this.#style = siteStyle(settings.language, "../", settings.viewer);
  }

  add(given: Review, number: number): void {
    // Every page calls a player what the standings do, whatever the spelling in this game.
    const names = sidesOf(given.game).map((side) => this.standings.nameOf(given.game, side));
    const { tags } = given.game, [Player1 = tags.Player1, Player2 = tags.Player2] = names;
    const review = { ...given, game: { ...given.game, tags: { ...tags, Player1, Player2 } } };
    const players = [...new Set(names.filter((name) => name !== undefined))];
    const listed = listedGameOf(review, number, this.#style);
    this.#games.push(listed);
    this.#baseline.add(review);
    this.#folder.write(listed.path, gamePage(review, listed, players, this.#style));
    for (const name of players) {
      this.#players.getOrInsertComputed(name, () => new PlayerSeason(name, this.#style)).add(review, listed);
    }
  }

  /** Each position is proven once, however many players went wrong in it. */
  async runOwnJobs(): Promise<void> {
    const { jobs } = this.settings;
    const errors = new Map(this.#players.values().flatMap(({ errors }) => errors));
    const asked = errors.values().map(({ position, best, wrong }) => (
      { position, value: best.value, best: best.moves[0], played: wrong.moves[0] }
    ));
    // These are proofs, so they hold beside the results of a read-only run too, though it cannot keep them.
    const options = { ...jobs, journal: jobs.journal.readOnly ? undefined : jobs.journal };
    using progress = new Progress("Making worksheets", errors.size, "positions", jobs.onProgress);
    for await (const { job, result, fresh } of runJobs(ANSWER_JOB, asked, options)) {
      this.#answers.set(job.position, result);
      progress.advance(1, fresh);
    }
  }

  #worksheetOf({ name, errors }: PlayerSeason): string {
    const { jobs: { size: { rules } }, language } = this.settings;
    const exercises = [...errors.values()].flatMap((error) => {
      const answer = this.#answers.get(error.position);
      return answer ? [{ ...error, ...answer }] : [];
    });
    return worksheetOf(exercises.sort(easiestFirst), { rules, language, player: name, viewer: this.#style.viewer });
  }

  async finish(players: PlayerSummary[]): Promise<void> {
    const { jobs, language, csv, viewer } = this.settings, folder = this.#folder;
    // The standings are those of the whole season, so pages for only a part of it would contradict them.
    if (jobs.signal?.aborted) return;
    const standings = this.standings.rows();
    for (const standing of standings) {
      const { name } = standing, player = this.#players.get(name)!;
      const summary = players.find((other) => other.name === name)!;
      folder.write(playerPath(name, "page"), player.page(standing, summary, this.#baseline));
      folder.write(playerPath(name, "worksheet"), this.#worksheetOf(player));
    }
    const moments = variedMoments([...this.#players.values()].map(({ moments }) => moments.items), MOMENTS_SHOWN);
    const season = { standings, players, moments, games: this.#games };
    folder.write(SINGLE_FILE, await cachedSingleFile());
    folder.write(STANDINGS_TABLE, standingsCsv(season, csv));
    // The first page comes last, so that it never links to one that is not there yet.
    folder.write(INDEX_PAGE, indexPage(season, siteStyle(language, "", viewer)));
    folder.commit();
  }

  [Symbol.dispose](): void {
    this.#folder[Symbol.dispose]();
  }
}
