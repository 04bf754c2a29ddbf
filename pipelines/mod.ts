/**
 * All that touches files, processes and the network: an engine with its cached tablebase, and the batch pipelines.
 * A pipeline's options are its command's flags, and a call that was stopped or made before carries on from its journal.
 * @module
 */
export { type GameSource, readGames } from "./archives/archive.ts";
export { type MatchOptions, type MatchResult, runMatch } from "./batch/arena/match.ts";
export { runTournament, type TournamentOptions, type TournamentResult } from "./batch/arena/tournament.ts";
export { type BookRow, bookRows, exportBook } from "./batch/book/export_book.ts";
export { gatherStatistics, type Openings, readOpenings } from "./batch/book/gather_statistics.ts";
export { solveBook } from "./batch/book/solve_book.ts";
export { checkCertificate, makeCertificate } from "./batch/certificate.ts";
export { runCorpus } from "./batch/corpus/corpus.ts";
export type { CorpusOptions } from "./batch/corpus/corpus_options.ts";
export { readCorpus, streamCorpus, type StreamOptions } from "./batch/datasets/read_dataset.ts";
export { checkFixtures } from "./batch/fixtures/check.ts";
export { generateFixtures } from "./batch/fixtures/generate.ts";
export { loadRuns, type RunRow } from "./batch/history/load_runs.ts";
export { type LabelOptions, labelPositions } from "./batch/labels/label_positions.ts";
export { type AnalysisOptions, analyzePositions } from "./batch/positions/analyze_positions.ts";
export { minePuzzles } from "./batch/puzzles/mine_puzzles.ts";
export { rateGames } from "./batch/ratings.ts";
export { buildRepertoire, type BuiltRepertoire, type RepertoireOptions } from "./batch/repertoire/build_repertoire.ts";
export { reviewGames } from "./batch/review/review_games.ts";
export { saveSvg } from "./batch/save_svg.ts";
export { type EngineOptions, openEngine } from "./host/open_engine.ts";
export type { BatchOptions } from "./jobs/run_jobs.ts";
export type { PlayerSource } from "./players/entrants.ts";
