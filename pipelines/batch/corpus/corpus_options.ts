// What a corpus is made from, and the command and the card that say so.
import { type Checked, choice, listOf, type OptionsFor, SHARE, SWITCH, whole } from "../../../engine/checks.ts";
import type { Line } from "../../../engine/notation/game.ts";
import { SEED } from "../../../engine/random.ts";
import { OWN_OPENINGS_OPTIONS, RANDOM_SOWINGS } from "../../archives/own_openings.ts";
import type { EngineSize } from "../../host/sizes.ts";
import { RUN_OPTIONS } from "../../jobs/run_jobs.ts";
import { redactDefinition } from "../../players/engine_spec.ts";
import { type Entrant, PLAYER } from "../../players/entrants.ts";
import { PLAYER_LIST_OPTIONS, type PlayerList } from "../../players/player_list.ts";
import { TABLE_FORMATS, type TableFormat } from "../../system/files/table_file.ts";
import { redactPath } from "../../system/redaction.ts";
import { commandText, count, percent, plural } from "../../system/terminal/format.ts";
import { type CardText, codeSpan } from "../datasets/card.ts";

export const USUAL_LABEL = "hard:depth=1";
export const USUAL_OPENING = 4;
/** The positions of so many games take up to 1.6 GB to remember. */
export const MOST_UNIQUE_GAMES = 2_000_000;

export const CORPUS_OPTIONS = {
  ...RUN_OPTIONS,
  ...PLAYER_LIST_OPTIONS,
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
  resources: PlayerList;
  /** The user's own openings. */
  lines?: Line[];
  size: EngineSize;
  format: TableFormat;
}

/**
 * The command that makes the same files again, in any folder, once anything redacted is filled in. There is none for functions, or
 * for openings that were in memory.
 */
export function commandFor(settings: CorpusSettings): string | null {
  const { table } = settings.size;
  const { games, opening, slips, format, shardGames, testShare, rules, seed, engine, book } = settings;
  const { stones, openings, position, sowings, pitNumbers, encoding, column = [], moves, unique } = settings;
  if (settings.resources.bots.size > 0 || Array.isArray(openings)) return null;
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

export function corpusCardText(settings: CorpusSettings, games: number): CardText {
  const { players, labeller, opening, slips, lines, moves, unique, testShare } = settings;
  const names = [...new Set(players.map(({ name }) => codeSpan(name)))].join(", ");
  const start = lines ? `one of ${plural(lines.length, "given opening")}` : "the start";
  const chance = [
    opening > 0 && `Its first ${plural(opening, "sowing")} from there were made at random.`,
    slips > 0 && `Any later move had a ${percent(slips)} chance of being made at random.`,
  ];
  const split = testShare > 0
    ? "The split is by position: no twelve pits, as the mover sees them, are in both `train` and `test`. But a split " +
      "by position still shares games between its halves, so"
    : "There is no split. One by position, as `--test-share` makes, still shares games between its halves, so";
  return {
    title: "Mangala engine games",
    making: [
      [
        `They come from ${count(games)} engine games, with each side drawn from: ${names}. A game began from ${start}.`,
        ...chance,
      ].filter(Boolean).join(" "),
      `\`value\` is by ${codeSpan(labeller.name)}. It is a proof where \`exact\` is true, and otherwise an estimate.` +
      (moves ? " `best` and `value1` to `value6` are always proofs." : ""),
    ],
    cautions: [
      `${split} a test position is often one move from a training one, in a game with the same outcome. For a ` +
      "stricter test, hold out whole games by `game`, and drop from them the positions that the others have.",
      unique
        ? "Each of the mover's twelve-pit views is here once, from the first game that reached it. So games have gaps."
        : "Positions repeat, above all in the opening. `--unique` keeps each once.",
      `\`move\` is what was played, and is often a mistake. ${
        moves ? "Several moves may be best, and `best` is only the first." : "`--moves` adds every move's proven value."
      }`,
    ],
  };
}
