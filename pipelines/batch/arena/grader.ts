// `--grade`: proves what each move of a match lost. It waits for the last game, so as to take no time from a clock.
import { join } from "node:path";
import { openingKey } from "../../../analysis/ratings/openings.ts";
import { type Grade, type GradedMove, GradeTally } from "../../../analysis/review/grade.ts";
import { isUsualStart, statesOf } from "../../../engine/notation/game.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import type { Judgement } from "../../../engine/search/judging.ts";
import { tableSize } from "../../host/memory.ts";
import { Dispatcher } from "../../jobs/dispatcher.ts";
import { openRun } from "../../jobs/open_run.ts";
import type { Entrant } from "../../players/entrants.ts";
import { fileSupplies } from "../../players/supplies.ts";
import { writeAtomically } from "../../system/files/atomic.ts";
import { HASH_MEGABYTES, REVIEW_JOB, type ReviewJob } from "../review/review_job.ts";
import type { ArenaGame } from "./arena_game.ts";
import type { ArenaSettings } from "./arena_options.ts";

interface ArenaMove extends GradedMove {
  /** Both count from 1. */
  game: number;
  ply: number;
  /** The moves to its position, in a game that began at the start. */
  line?: number[];
}

export interface PlayerGrade extends Grade<ArenaMove> {
  name: string;
  /** Holds more of the worst positions. Null with no folder, or if no move lost anything. */
  worstFile: string | null;
}

/** `entrants` are P1 and P2, as they were entered. */
type KeptGame = Pick<ArenaGame, "number" | "start" | "moves" | "given"> & { entrants: Entrant[] };

const WORST_IN_RESULT = 10;

/** A side's own moves, leaving out those that were forced. */
function movesOf(game: KeptGame, judgements: Judgement[], side: number): ArenaMove[] {
  const { number, start, moves, given } = game;
  const states = statesOf(game);
  return judgements.flatMap(({ value, best, loss }, index) => {
    const ply = given + index;
    const state = states[ply];
    if (state.player !== side || state.legal.length === 1) return [];
    const line = isUsualStart(start) ? moves.slice(0, ply) : undefined;
    return [{ position: `${state}`, move: moves[ply], best, value, loss, game: number, ply: ply + 1, line }];
  });
}

export class Grader {
  readonly #games: KeptGame[] = [];

  constructor(private readonly settings: ArenaSettings) {}

  add(pairing: Entrant[], games: ArenaGame[]): void {
    games.forEach(({ number, start, moves, given }, index) => {
      this.#games.push({ number, start, moves, given, entrants: index === 0 ? pairing : pairing.toReversed() });
    });
  }

  /** The proofs have a journal of their own, so a finished match can be graded, and a graded one can grow. */
  async #open(folder?: string): Promise<Dispatcher<ReviewJob, Judgement[]>> {
    const { rules, book } = this.settings;
    const needs = { rules, table: tableSize(this.settings), hash: HASH_MEGABYTES.exact };
    const options = { ...this.settings, supplies: await fileSupplies(rules, { book }) };
    if (folder === undefined) return new Dispatcher(REVIEW_JOB, needs, { ...options, keepsWarm: true });
    const question = ({ start, moves }: ReviewJob): unknown => [start, moves];
    const plan = { kind: REVIEW_JOB, command: "grades", title: "", settings: {}, needs, outputs: /^$/, question };
    return await openRun(plan, { ...options, out: join(folder, "grades") });
  }

  /** Undefined if it was stopped. */
  async grade(folder?: string): Promise<PlayerGrade[] | undefined> {
    const { supplies: { entrants } } = this.settings;
    const tallies = new Map(entrants.map((entrant) => [entrant, new GradeTally<ArenaMove>()]));
    const jobs = this.#games.values().map(({ start, moves, given }): ReviewJob => (
      { start: `${start.after(...moves.slice(0, given))}`, moves: moves.slice(given), effort: "exact" }
    ));
    await using dispatcher = await this.#open(folder);
    using progress = dispatcher.progress("Grading", this.#games.length, "games");
    const games = this.#games.values();
    for await (const { result, fresh } of dispatcher.results(jobs)) {
      const game = games.next().value!;
      const opening = openingKey(game, game.given);
      game.entrants.forEach((entrant, seat) => {
        const tally = tallies.get(entrant)!;
        for (const move of movesOf(game, result, seat + 1)) tally.add(move, opening);
      });
      progress.advance(1, fresh);
    }
    if (dispatcher.interrupted) return undefined;
    return [...tallies].map(([{ name }, tally]) => ({ name, ...tally.grade(), worstFile: null }));
  }
}

/** Writes each player's worst positions into the folder, if there is one, and keeps the first few in the grade. */
export function writeWorst(grades: PlayerGrade[], rules: RulesName, folder?: string): PlayerGrade[] {
  const slugs = grades.map(({ name }) => name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60));
  return grades.map((grade, index) => {
    const { name: player, worst } = grade;
    const isShared = slugs.filter((slug) => slug === slugs[index]).length > 1;
    const fileName = `worst-${slugs[index]}${isShared ? `_${index + 1}` : ""}.jsonl`;
    const worstFile = folder !== undefined && worst.length > 0 ? join(folder, fileName) : null;
    const lines = worst.map((move) => `${JSON.stringify({ ...move, player, rules })}\n`);
    if (worstFile) writeAtomically(worstFile, lines.join(""));
    return { ...grade, worst: worst.slice(0, WORST_IN_RESULT), worstFile };
  });
}
