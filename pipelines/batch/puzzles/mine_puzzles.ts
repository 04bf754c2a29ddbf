// Mines games for puzzles on the job runner, and writes a spread of them.
import { sidesOf } from "../../../analysis/names.ts";
import { exerciseOfPuzzle, originOf } from "../../../analysis/puzzles/exercise.ts";
import { type Puzzle, PuzzlePicker, PUZZLES_FORMAT } from "../../../analysis/puzzles/puzzle.ts";
import { checkOptions, type OptionsFor, SWITCH, whole } from "../../../engine/checks.ts";
import { type Game, givenMoves } from "../../../engine/notation/game.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { ownerOf } from "../../../engine/rules/sowing.ts";
import { Archive, ARCHIVE_OPTIONS, type GameSource, type InputCounts } from "../../archives/archive.ts";
import { type SourcedGame, Spool } from "../../archives/spool.ts";
import { sizeOfRun } from "../../jobs/open_run.ts";
import { commandOfCall } from "../../jobs/run_command.ts";
import { RUN_OPTIONS, runJobsFor } from "../../jobs/run_jobs.ts";
import { RunOutputs } from "../../jobs/run_outputs.ts";
import { loadResources } from "../../players/resources.ts";
import { PATH } from "../../system/errors.ts";
import { redactPath } from "../../system/redaction.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { archiveWords, openArchiveRun, sourcedGames } from "../archive_run.ts";
import { jobLineOf, PUZZLE_JOB } from "../engine_jobs.ts";

export const PUZZLE_OPTIONS = {
  ...RUN_OPTIONS,
  ...ARCHIVE_OPTIONS,
  /** The most to keep. */
  count: whole(1, 10_000).or(1000),
  /** Takes every move by which `player`, or else anyone, spoilt a win or a draw. */
  missed: SWITCH,
  /** The path of a net to use in place of the shipped one. */
  net: PATH,
};

type PuzzleOptions = OptionsFor<typeof PUZZLE_OPTIONS>;

interface MinedPuzzles {
  rules: RulesName;
  puzzles: Puzzle[];
  /** The file that holds them. None is written without games, or by a run that stopped short of what it holds. */
  out: string | null;
  /** The same puzzles, to print. */
  worksheet: string | null;
  /** Those that the filters kept. */
  games: number;
  /** Those of them whose puzzles the folder already held. */
  resumedGames: number;
  input: InputCounts;
}

const FILE_NAME = "puzzles.json";
const WORKSHEET_NAME = "worksheet.html";

/** Those of a game's missed puzzles that were the player's own choices, each with where it came from. */
function missedBy(
  player: string | undefined,
  puzzles: Puzzle[],
  game: Game,
  place: Pick<Puzzle, "game" | "source">,
): Puzzle[] {
  return puzzles.flatMap((puzzle) => {
    const side = ownerOf(puzzle.played!);
    if (!sidesOf(game, player).includes(side) || puzzle.ply! <= givenMoves(game)) return [];
    return [{ ...puzzle, ...place, ...originOf(game, side) }];
  });
}

/** Finds positions where exactly one move keeps a win or a draw, or those that players got wrong, as `puzzles` does. */
export async function minePuzzles(source: GameSource, options: PuzzleOptions = {}): Promise<MinedPuzzles> {
  const settings = checkOptions("minePuzzles", PUZZLE_OPTIONS, options);
  const { rules = "mangala", count, net, lang, signal } = settings;
  const missed = settings.missed || undefined;
  const resources = await loadResources(rules, missed ? { net } : { net, book: false });
  const archive = new Archive(source, { ...settings, needsPlayer: missed });
  const player = settings.player && await archive.nameFor(settings.player);
  const input = archive.counts;
  using spool = new Spool();
  if (!await spool.fill(sourcedGames(archive), signal)) {
    return { rules, puzzles: [], out: null, worksheet: null, games: 0, resumedGames: 0, input };
  }

  const jobOptions = { ...settings, size: sizeOfRun("puzzles", { ...settings, rules }), resources };
  using journal = await openArchiveRun(archive, spool, {
    command: "puzzles",
    commandLine: commandOfCall("puzzles", archiveWords(archive), PUZZLE_OPTIONS, settings),
    title: missed ? `missed ${player ?? ""}` : "",
    settings: { missed, ownNet: net },
    onlyProofs: true,
    outputs: /^(puzzles\.json|worksheet\.html)$/,
  }, jobOptions);

  using progress = new Progress("Mining", spool.size, "games", settings.onProgress);
  const picker = new PuzzlePicker(count);
  const jobFor = ({ game }: SourcedGame) => ({ ...jobLineOf(game), missed });
  let number = 0;
  let resumedGames = 0;
  for await (const { item, result, fresh } of runJobsFor(PUZZLE_JOB, spool, jobFor, { ...jobOptions, journal })) {
    number++;
    if (!fresh) resumedGames++;
    const place = { game: number, source: item.source && redactPath(item.source) };
    for (const puzzle of missed ? missedBy(player, result, item.game, place) : result) picker.add(puzzle);
    progress.advance(1, fresh);
  }

  const puzzles = picker.pick();
  const mined = { rules, puzzles, games: spool.size, resumedGames, input };
  if (signal?.aborted && !journal.isCoveredBy(resumedGames)) return { ...mined, out: null, worksheet: null };
  // Drawing takes a library that is slow to load.
  const { worksheetOf } = await import("./worksheet.ts");
  const outputs = new RunOutputs(journal.folder, puzzles.map(({ id, player }) => [id, player]), "puzzle");
  outputs.write(FILE_NAME, PUZZLES_FORMAT.write({ rules, puzzles }));
  outputs.write(WORKSHEET_NAME, worksheetOf(puzzles.map(exerciseOfPuzzle), { rules, language: lang }));
  if (!signal?.aborted) journal.finish();
  return { ...mined, out: journal.path(FILE_NAME), worksheet: journal.path(WORKSHEET_NAME) };
}
