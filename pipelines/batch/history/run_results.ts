// A run's headline, read from the files that it wrote. Every release wrote these, so none needs its journal replayed.
import { join } from "node:path";
import Papa from "papaparse";
import * as v from "valibot";
import { count, plural, signed } from "../../../analysis/figures.ts";
import { PUZZLES_FORMAT } from "../../../analysis/puzzles/puzzle.ts";
import { FEWEST_RESULTS } from "../../../analysis/ratings/elo.ts";
import { parseJson } from "../../../analysis/stored_json.ts";
import { bookFileName } from "../../../engine/search/book.ts";
import type { JournalHeader } from "../../jobs/journal_lines.ts";
import { readOwnOutput } from "../../system/files/stored.ts";
import { redactPlayer } from "../../system/redaction.ts";
import { percent } from "../../system/terminal/format.ts";
import { earlierManifest } from "../datasets/manifest.ts";

export interface RunResult {
  result: string;
  /** Undefined where the files do not tell. */
  finished?: boolean;
  /** Where they are not among the run's settings. */
  players?: string[];
  games?: number;
  /** For a match's first player. */
  elo?: number | null;
  eloLow?: number | null;
  eloHigh?: number | null;
}

const FIGURE = v.nullable(v.number());
const CONTEST = { games: v.number(), interrupted: v.boolean() };
const MATCH = v.object({
  ...CONTEST,
  openings: v.optional(v.number()),
  wins: v.number(),
  draws: v.number(),
  losses: v.number(),
  elo: FIGURE,
  eloLow: FIGURE,
  eloHigh: FIGURE,
  sprt: v.nullable(v.object({ decision: v.nullable(v.string()) })),
});
const TOURNAMENT = v.object({ ...CONTEST, players: v.array(v.object({ name: v.string(), score: v.number() })) });

function jsonIn<T>(folder: string, name: string, schema: v.GenericSchema<T>): T | undefined {
  const contents = readOwnOutput(join(folder, name), parseJson);
  return v.is(schema, contents) ? contents : undefined;
}

function matchResult(folder: string, { settings }: JournalHeader): RunResult | undefined {
  const summary = jsonIn(folder, "summary.json", MATCH);
  if (!summary) return undefined;
  const { games, wins, draws, losses, elo, interrupted } = summary;
  // Earlier releases did not count the openings, and gave intervals and verdicts however few of them a user had given.
  const { openings = settings.openings ? 0 : games / 2 } = summary;
  const { eloLow = null, eloHigh = null, sprt = null } = openings >= FEWEST_RESULTS ? summary : {};
  const interval = eloLow === null || eloHigh === null ? "" : ` (95%: ${signed(eloLow)} to ${signed(eloHigh)})`;
  const parts = [
    `+${count(wins)} =${count(draws)} -${count(losses)}`,
    elo !== null && `${signed(elo)} Elo${interval}`,
    sprt && `SPRT ${sprt.decision ? `${sprt.decision} accepted` : "undecided"}`,
  ];
  return { result: parts.filter(Boolean).join(", "), finished: !interrupted, games, elo, eloLow, eloHigh };
}

function tournamentResult(folder: string): RunResult | undefined {
  const summary = jsonIn(folder, "summary.json", TOURNAMENT);
  if (!summary?.players.length) return undefined;
  const { games, players: [{ name, score }], interrupted } = summary;
  const result = `${redactPlayer(name)} is rated highest, and scores ${percent(score)}, in ${plural(games, "game")}`;
  return { result, finished: !interrupted, games };
}

function datasetResult(folder: string): RunResult | undefined {
  const manifest = earlierManifest(folder);
  if (!manifest) return undefined;
  const { games, positions, proven, complete } = manifest;
  const finished = complete !== false && (proven ?? positions) === positions;
  if (typeof proven === "number") {
    return { result: `${plural(positions, "position")}, ${count(proven)} proven`, finished };
  }
  return { result: `${plural(games, "engine game")} and ${plural(positions, "position")}`, finished, games };
}

function reviewResult(folder: string): RunResult | undefined {
  const rowsOf = (text: string): Record<string, string>[] =>
    Papa.parse(text, { header: true, skipEmptyLines: true }).data;
  const [games, players, standings] = ["games.csv", "players.csv", "standings.csv"].map((name) =>
    readOwnOutput(join(folder, name), rowsOf)
  );
  const namesIn = (rows: Record<string, string>[]): string[] => rows.map(({ name = "" }) => redactPlayer(name));
  if (standings) return { result: `a site for ${plural(standings.length, "player")}`, players: namesIn(standings) };
  if (!games || !players) return undefined;
  const names = namesIn(players);
  const best = names.length > 1 ? `, and ${names[0]} is the most accurate` : "";
  return { result: `${plural(games.length, "game")} reviewed${best}`, players: names, games: games.length };
}

function puzzlesResult(folder: string): RunResult | undefined {
  const { puzzles } = readOwnOutput(join(folder, "puzzles.json"), PUZZLES_FORMAT.parse) ?? {};
  const players = [...new Set(puzzles?.flatMap(({ player }) => player ? redactPlayer(player) : []))];
  return puzzles && { result: plural(puzzles.length, "puzzle"), players };
}

function bookResult(folder: string, { settings }: JournalHeader): RunResult | undefined {
  // Counting the lines under its header is far quicker than reading a large book.
  const size = readOwnOutput(join(folder, bookFileName(settings.rules)), (text) => text.trim().split("\n").length - 1);
  return size === undefined ? undefined : { result: `a book of ${plural(size, "position")}` };
}

function proofResult(folder: string, { settings }: JournalHeader): RunResult {
  const top = jsonIn(folder, "position-1.proof", v.object({ value: v.number() }));
  return { result: `${settings.position}${top ? ` is worth ${signed(top.value)}` : ""}` };
}

const READERS: Record<string, (folder: string, header: JournalHeader) => RunResult | undefined> = {
  selfplay: matchResult,
  tournament: tournamentResult,
  corpus: datasetResult,
  solve: datasetResult,
  review: reviewResult,
  puzzles: puzzlesResult,
  book: bookResult,
  proof: proofResult,
};

/** Undefined if the run has written no results yet, or they are damaged. */
export const resultOfRun = (folder: string, header: JournalHeader): RunResult | undefined =>
  READERS[header.command]?.(folder, header);
