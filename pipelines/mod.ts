/**
 * All that touches files, processes and the network.
 * @module
 */
export { type EngineOptions, openEngine } from "./engine/open.ts";
