/**
 * All that touches files, processes and the network: an engine with its cached tablebase, and the batch pipelines.
 * @module
 */
export type { MatchResult } from "./batch/arena/match.ts";
export { type EngineOptions, openEngine } from "./host/open_engine.ts";
export {
  type BatchOptions,
  type CorpusOptions,
  type MatchOptions,
  type Openings,
  readCorpus,
  readGames,
  readOpenings,
  reviewGames,
  runCorpus,
  runMatch,
} from "./library.ts";
