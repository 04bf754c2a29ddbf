/**
 * The rules of Mangala and Kalah, their notation, and the engine. It runs in Deno, Node and browsers.
 * @module
 */
export { InputError } from "./errors.ts";
export { GameState, type Move, type StateJson } from "./rules/game_state.ts";
export { randomPositions } from "./rules/random_positions.ts";
export { ALL_RULES, RULES_NAMES, type RulesName } from "./rules/rule_sets.ts";
export type { Side } from "./rules/sowing.ts";
export { parsePosition, type Position } from "./notation/position.ts";
export { type Game, replay } from "./notation/game.ts";
export { winnerOf } from "./notation/results.ts";
export type { PitNumbers } from "./notation/mpgn/numberings.ts";
export type { ReadOptions } from "./notation/mpgn/account.ts";
export { parseGames } from "./notation/mpgn/reader.ts";
export { formatGame } from "./notation/mpgn/writer.ts";
export type { AnalyzeOptions, Engine } from "./engine.ts";
export { loadEngine, type LoadOptions } from "./load_engine.ts";
export type { TableEntry } from "./kernel/table_walk.ts";
export type { Bot, BotContext, BotMove } from "./search/bot.ts";
export type { Solution, SolveOptions } from "./search/solving.ts";
export type { Analysis } from "./search/thinking.ts";
