// Loading every command takes longer than many of them run, so a call loads only its own.
import type { Command } from "commander";

/**
 * By their heading in the help. The paths are written out, so that Deno fetches the packages of all commands on first
 * use, and then works offline.
 */
const GROUPS: Record<string, Record<string, () => Promise<Command>>> = {
  "Solve and study:": {
    solve: async () => (await import("./solve.ts")).solveCommand,
    analyze: async () => (await import("./analyze.ts")).analyzeCommand,
    book: async () => (await import("./book.ts")).bookCommand,
    certificate: async () => (await import("./certificate.ts")).certificateCommand,
  },
  "Test an engine:": {
    selfplay: async () => (await import("./matches.ts")).selfplayCommand,
    tournament: async () => (await import("./matches.ts")).tournamentCommand,
    elo: async () => (await import("./elo.ts")).eloCommand,
    runs: async () => (await import("./runs.ts")).runsCommand,
    suite: async () => (await import("./suite.ts")).suiteCommand,
    mui: async () => (await import("./mui.ts")).muiCommand,
  },
  "Review games:": {
    games: async () => (await import("./games.ts")).gamesCommand,
    review: async () => (await import("./review.ts")).reviewCommand,
    puzzles: async () => (await import("./puzzles.ts")).puzzlesCommand,
  },
  "Make datasets and nets:": {
    corpus: async () => (await import("./corpus.ts")).corpusCommand,
    train: async () => (await import("./fitting.ts")).trainCommand,
  },
  "Play and share:": {
    serve: async () => (await import("./viewer.ts")).serveCommand,
    play: async () => (await import("./play.ts")).playCommand,
    site: async () => (await import("./viewer.ts")).siteCommand,
  },
  "Check another program's rules:": {
    fixtures: async () => (await import("./fixtures.ts")).fixturesCommand,
    perft: async () => (await import("./perft.ts")).perftCommand,
  },
  "Set up a machine:": {
    tablebase: async () => (await import("./tablebase.ts")).tablebaseCommand,
    worker: async () => (await import("./worker.ts")).workerCommand,
    notebook: async () => (await import("./upkeep.ts")).notebookCommand,
  },
  "Maintain the project:": {
    bench: async () => (await import("./upkeep.ts")).benchCommand,
    data: async () => (await import("./upkeep.ts")).dataCommand,
    chances: async () => (await import("./fitting.ts")).chancesCommand,
  },
};

/** The command with this name. If there is none, all of them, for the help to list or an error to suggest. */
export function commandsFor(wanted = ""): Promise<Command[]> {
  const all = Object.entries(GROUPS).flatMap(([heading, loaders]) =>
    Object.entries(loaders).map(([name, load]) => ({ heading, name, load }))
  );
  const named = all.filter(({ name }) => name === wanted);
  return Promise.all(
    (named.length > 0 ? named : all).map(async ({ heading, load }) => (await load()).helpGroup(heading)),
  );
}
