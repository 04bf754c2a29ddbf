// What a corpus is made from, and the command that says so.
import { type Checked, choice, listOf, type OptionsFor, SHARE, SWITCH, whole } from "../../../engine/checks.ts";
import type { Line } from "../../../engine/notation/game.ts";
import { SEED } from "../../../engine/random.ts";
import { OWN_OPENINGS_OPTIONS, RANDOM_SOWINGS } from "../../archives/own_openings.ts";
import { RUN_OPTIONS } from "../../jobs/run_options.ts";
import { type Cast, CAST_OPTIONS } from "../../players/cast.ts";
import { redactDefinition } from "../../players/engine_spec.ts";
import { type Entrant, PLAYER } from "../../players/entrants.ts";
import { TABLE_FORMATS, type TableFormat } from "../../system/files/table_file.ts";
import { redactPath } from "../../system/redaction.ts";
import { commandText } from "../../system/terminal/command_text.ts";
import type { Schema } from "./schema.ts";
import type { SeenPositions } from "./seen_positions.ts";

export const USUAL_LABEL = "hard:depth=1";
export const USUAL_OPENING = 4;
/** Their positions take up to 1.6 GB to remember. */
export const MOST_UNIQUE_GAMES = 2_000_000;

export const CORPUS_OPTIONS = {
  ...RUN_OPTIONS,
  ...CAST_OPTIONS,
  ...OWN_OPENINGS_OPTIONS,
  games: whole(1, 100_000_000).or(1000),
  players: listOf(PLAYER).or(["easy"]),
  /** The default is `hard:depth=1`, or with `moves`, `perfect`. */
  label: PLAYER,
  /** Adds a best move, and every move's proven value. */
  moves: SWITCH,
  /** Keeps only the first row for each of the mover's twelve-pit views. */
  unique: SWITCH,
  /** Sowings made at random, at the start or after the given opening. The default is 4. */
  opening: RANDOM_SOWINGS,
  slips: SHARE.or(0),
  /** Without it, a folder that was named keeps the one that it has, and any other gets Parquet. */
  format: choice(TABLE_FORMATS),
  shardGames: whole(1, 100_000).or(10_000),
  testShare: SHARE.or(0),
  seed: SEED,
};

export type CorpusOptions = OptionsFor<typeof CORPUS_OPTIONS>;

export interface CorpusSettings extends Omit<Checked<typeof CORPUS_OPTIONS>, "players" | "label"> {
  players: Entrant[];
  labeller: Entrant;
  opening: number;
  supplies: Cast;
  /** The user's own openings. */
  lines?: Line[];
  format: TableFormat;
  schema: Schema;
  seen?: SeenPositions;
}

/**
 * It makes the same files again, in any folder, once anything redacted is filled in. There is none for functions, or
 * for openings that were in memory.
 */
export function commandFor(settings: CorpusSettings, table: number): string | null {
  const { games, opening, slips, format, shardGames, testShare, rules, seed, engine, book } = settings;
  const { stones, openings, position, sowings, pitNumbers, encoding, column = [], moves, unique } = settings;
  if (settings.supplies.bots.size > 0 || Array.isArray(openings)) return null;
  const flags = {
    games,
    players: settings.players.map(({ name }) => name),
    label: settings.labeller.name,
    ...{ opening, slips, format, "shard-games": shardGames, "test-share": testShare, rules, table, seed },
    ...{
      stones,
      book: book && redactPath(book),
      openings: openings && redactPath(openings),
      position,
      sowings,
      "pit-numbers": pitNumbers,
      encoding,
    },
  };
  return commandText(
    "corpus",
    { ...flags, moves, unique },
    [
      ...column.flatMap((choice) => ["--column", choice]),
      ...engine.flatMap((definition) => ["--engine", redactDefinition(definition)]),
    ],
  );
}
