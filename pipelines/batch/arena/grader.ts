// `--grade`: proves what each move of a match lost. It waits for the last game, so as to take no time from a clock.
import { join } from "node:path";
import { openingKey } from "../../../analysis/ratings/openings.ts";
import { type ExplainedMove, type Grade, type LossSplit, SplitTally } from "../../../analysis/review/grade.ts";
import { reviewOf } from "../../../analysis/review/review.ts";
import { isUsualStart, type Line, statesOf } from "../../../engine/notation/game.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import type { Side } from "../../../engine/rules/sowing.ts";
import type { Judgement } from "../../../engine/search/judging.ts";
import { sizeFor } from "../../host/sizes.ts";
import { openRun } from "../../jobs/open_run.ts";
import { runJobsFor } from "../../jobs/run_jobs.ts";
import type { Entrant } from "../../players/entrants.ts";
import { loadResources } from "../../players/resources.ts";
import { writeAtomically } from "../../system/files/atomic.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { jobLineOf, REVIEW_JOB } from "../engine_jobs.ts";
import type { ArenaGame } from "./arena_files.ts";
import type { ArenaSettings } from "./arena_options.ts";

interface ArenaMove extends ExplainedMove {
  /** Both count from 1. */
  game: number;
  ply: number;
  /** The moves to its position, in a game that began at the start. */
  line?: number[];
}

export interface PlayerGrade extends Grade<ArenaMove>, LossSplit {
  name: string;
  /** Holds more of the worst positions. Null with no folder, or if no move lost anything. */
  worstFile: string | null;
}

/** `entrants` are P1 and P2, as they were entered. */
type KeptGame = Pick<ArenaGame, "number" | "start" | "moves" | "given"> & { entrants: Entrant[] };

const WORST_IN_RESULT = 10;

/** The part of a game that its players played. */
const afterOpening = ({ start, moves, given }: KeptGame): Line => (
  { start: start.after(...moves.slice(0, given)), moves: moves.slice(given) }
);

/** The players' own moves, leaving out those that were forced. */
function chosenMoves(game: KeptGame, judgements: Judgement[]): { side: Side; move: ArenaMove }[] {
  const { number, start, moves, given } = game;
  const states = statesOf(game);
  const review = reviewOf({ tags: {}, comments: {}, ...afterOpening(game) }, judgements);
  return review.moves.flatMap(({ player, forced, pit, best, value, loss, phase, reason }, index) => {
    if (forced) return [];
    const ply = given + index;
    const place = { game: number, ply: ply + 1, line: isUsualStart(start) ? moves.slice(0, ply) : undefined };
    const graded = { position: `${states[ply]}`, move: pit, best, value, loss };
    return [{ side: player, move: { ...graded, phase, reason: loss > 0 ? reason ?? "minor" : null, ...place } }];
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

  /** Gives undefined if it was stopped. */
  async grade(folder?: string): Promise<PlayerGrade[] | undefined> {
    const { settings } = this;
    const { rules, book, signal, resources: { entrants } } = settings;
    const options = { ...settings, size: sizeFor("proofs", settings), resources: await loadResources(rules, { book }) };
    // The proofs have a journal of their own, so a finished match can be graded, and a graded one can grow.
    const plan = { command: "grades", title: "", settings: {}, onlyProofs: true };
    using journal = folder === undefined ? undefined : await openRun(plan, { ...options, out: join(folder, "grades") });
    using progress = new Progress("Grading", this.#games.length, "games", settings.onProgress);
    const tallies = new Map(entrants.map((entrant) => [entrant, new SplitTally<ArenaMove>()]));
    const jobFor = (game: KeptGame) => ({ ...jobLineOf(afterOpening(game)), effort: "exact" as const });
    const reviews = runJobsFor(REVIEW_JOB, this.#games, jobFor, { ...options, journal });
    for await (const { item: game, result, fresh } of reviews) {
      const opening = openingKey(game, game.given);
      for (const { side, move } of chosenMoves(game, result)) tallies.get(game.entrants[side - 1])!.add(move, opening);
      progress.advance(1, fresh);
    }
    if (signal?.aborted) return undefined;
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
