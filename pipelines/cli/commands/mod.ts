// Loading every command takes longer than many of them run, so a call loads only its own.
import type { Command } from "commander";

/** The paths are written out, so that Deno fetches the packages of all commands on first use, and then works offline. */
const LOADERS: Record<string, () => Promise<Command>> = {
  analyze: async () => (await import("./analyze.ts")).analyzeCommand,
  bench: async () => (await import("./upkeep.ts")).benchCommand,
  book: async () => (await import("./book.ts")).bookCommand,
  certificate: async () => (await import("./certificate.ts")).certificateCommand,
  chances: async () => (await import("./fitting.ts")).chancesCommand,
  corpus: async () => (await import("./corpus.ts")).corpusCommand,
  data: async () => (await import("./upkeep.ts")).dataCommand,
  elo: async () => (await import("./elo.ts")).eloCommand,
  fixtures: async () => (await import("./fixtures.ts")).fixturesCommand,
  games: async () => (await import("./games.ts")).gamesCommand,
  mui: async () => (await import("./mui.ts")).muiCommand,
  notebook: async () => (await import("./upkeep.ts")).notebookCommand,
  perft: async () => (await import("./perft.ts")).perftCommand,
  play: async () => (await import("./play.ts")).playCommand,
  puzzles: async () => (await import("./puzzles.ts")).puzzlesCommand,
  review: async () => (await import("./review.ts")).reviewCommand,
  runs: async () => (await import("./runs.ts")).runsCommand,
  selfplay: async () => (await import("./matches.ts")).selfplayCommand,
  serve: async () => (await import("./viewer.ts")).serveCommand,
  site: async () => (await import("./viewer.ts")).siteCommand,
  solve: async () => (await import("./solve.ts")).solveCommand,
  suite: async () => (await import("./suite.ts")).suiteCommand,
  tablebase: async () => (await import("./tablebase.ts")).tablebaseCommand,
  tournament: async () => (await import("./matches.ts")).tournamentCommand,
  train: async () => (await import("./fitting.ts")).trainCommand,
  worker: async () => (await import("./worker.ts")).workerCommand,
};

/** The command with this name. If there is none, all of them, for the help to list or an error to suggest. */
export function commandsFor(name = ""): Promise<Command[]> {
  const loaders = Object.hasOwn(LOADERS, name) ? [LOADERS[name]] : Object.values(LOADERS);
  return Promise.all(loaders.map((load) => load()));
}
