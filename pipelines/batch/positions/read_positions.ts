// The positions that `analyze` and `solve` are asked about.
import { basename, dirname, join } from "node:path";
import { LANGUAGE } from "../../../analysis/review/words.ts";
import { type Checked, listOf } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import type { Message } from "../../../engine/messages/coded.ts";
import { finalState } from "../../../engine/notation/game.ts";
import { READ_OPTIONS } from "../../../engine/notation/mpgn/account.ts";
import { lineOf, POSITION, type Position } from "../../../engine/notation/position.ts";
import { STONES } from "../../../engine/rules/game_state.ts";
import { parseRules, RULES, type RulesName } from "../../../engine/rules/rule_sets.ts";
import { filesUnder } from "../../archives/archive_files.ts";
import { COLUMN } from "../../archives/column_option.ts";
import { InputNotes } from "../../archives/input_notes.ts";
import { commandMessage, inLanguage } from "../../archives/messages.ts";
import type { ListedPosition } from "../../archives/position_entry.ts";
import { positionsInFile } from "../../archives/position_list.ts";
import { namesOnlyBoard } from "../../archives/position_table.ts";
import { ENGINE_OPTIONS, THREADS } from "../../host/open_engine.ts";
import { SUITE_PATH } from "../../host/shipped_suite.ts";
import { TABLE } from "../../host/sizes.ts";
import { IN_MEMORY } from "../../jobs/run_command.ts";
import { PATH, statOrNull } from "../../system/errors.ts";
import { isParquet } from "../../system/files/parquet.ts";
import type { ParquetOptions } from "../../system/files/parquet_table.ts";
import { ENCODING, type Pipe, sourceName } from "../../system/files/text.ts";
import { earlierManifest } from "../datasets/manifest.ts";

/** What `analyze` and `solve` both take. */
export const POSITION_OPTIONS = {
  /** Without it, a line of a file may name its own. */
  rules: RULES,
  stones: STONES,
  /** `suite` is the standard test suite, unless the user has a file or folder of that name. */
  file: PATH,
  encoding: ENCODING,
  column: COLUMN,
  /** Of the messages about the file. */
  lang: LANGUAGE,
  /** How the file numbers its pits. The default is by slot. */
  pitNumbers: READ_OPTIONS.pitNumbers,
  table: TABLE,
  threads: THREADS,
  net: PATH,
  book: ENGINE_OPTIONS.book,
};

/** The Parquet files under a folder, as Spark, Dask and pyarrow write one table. */
function parquetParts(folder: string, notes: InputNotes): string[] {
  const files = filesUnder(folder).map(({ path }) => path).toArray();
  // `_metadata` has only the other files' footers.
  const parts = files.filter((path) => isParquet(path) && !/^_(common_)?metadata$/.test(basename(path)));
  const others = files.filter((path) => !parts.includes(path) && !/^[_.]/.test(basename(path)));
  if (parts.length === 0) throw new InputError(commandMessage("noParts", folder));
  if (others.length > 0) notes.say(commandMessage("otherThanParts", others.length, others[0]));
  return parts;
}

/** A dataset's folder stands for its shards. Their rules are the manifest's, since older ones have no column for them. */
function tablesAt(path: string, notes: InputNotes, asked?: RulesName): { paths: string[]; rules?: RulesName } {
  const isFolder = statOrNull(path)?.isDirectory, folder = isFolder ? path : dirname(path);
  const manifest = path === "-" ? undefined : earlierManifest(folder);
  const listed = manifest?.files.filter((file) =>
    isFolder ? file.table === "positions" && file.rows > 0 : file.path === basename(path)
  );
  if (!listed?.length) return { paths: isFolder ? parquetParts(path, notes) : [path], rules: asked };
  const rules = parseRules(String(manifest!.rules));
  if (asked && asked !== rules) throw new InputError(`${path} is for ${rules}, not ${asked}: use --rules ${rules}`);
  return { paths: isFolder ? listed.map((file) => join(folder, file.path)) : [path], rules };
}

/** Whether a row has only a board and no `rules`, as an older corpus has under any rules. */
function isBareBoard({ row }: ListedPosition): boolean {
  const names = row?.fields.map(([name]) => name) ?? [];
  return namesOnlyBoard(names) && !names.includes("rules");
}

export interface BadLine {
  error: string;
  /** From 1. */
  line: number;
}

const MOST_IN_COMMAND = 100;

/** The positions that were given, and then the file's, in batches. With neither, it is the start. */
export class PositionSource implements AsyncIterable<ListedPosition[]> {
  /** Of the file. Each is reported on stderr, and skipped. */
  badLines = 0;
  readonly file?: string;
  /** The file, or a folder's shards. */
  readonly paths: string[] = [];
  /** If it is set, stdin is read through it. */
  pipe?: Pipe;
  /** Hears of each bad line, as stderr does. */
  onBadLine?: (bad: BadLine) => void;
  readonly #rules?: RulesName;
  readonly #notes: InputNotes;
  readonly #given: ListedPosition[];

  constructor(
    positions: Position | Iterable<Position>,
    private readonly settings: Checked<typeof POSITION_OPTIONS> & ParquetOptions,
  ) {
    const list = listOf(POSITION).read("the positions", positions);
    this.#notes = new InputNotes(settings);
    const file = settings.file === "suite" && !statOrNull("suite") ? SUITE_PATH : settings.file;
    this.file = file ?? (list.includes("-") ? "-" : undefined);
    if (this.file !== undefined) {
      ({ paths: this.paths, rules: this.#rules } = tablesAt(this.file, this.#notes, settings.rules));
    }
    const given = list.length > 0 || this.file !== undefined ? list.filter((position) => position !== "-") : ["start"];
    this.#given = given.map((position, index) => (
      { ...lineOf(position, settings.rules, settings.stones), place: `position ${index + 1}` }
    ));
  }

  /** The positions that were given apart from the file, as a command's arguments. */
  get givenWords(): string[] {
    return this.#given.length > MOST_IN_COMMAND ? [IN_MEMORY] : this.#given.map((line) => `${finalState(line)}`);
  }

  /** Undefined for stdin, and with no file. */
  get name(): string | undefined {
    return this.file === undefined || this.file === "-" ? undefined : basename(this.file);
  }

  reject(cause: Message | string, { place, line = 0 }: Pick<ListedPosition, "place" | "line">): void {
    this.badLines++;
    this.#notes.at(place, cause);
    this.onBadLine?.({ error: inLanguage(cause, this.settings.lang), line });
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<ListedPosition[]> {
    yield this.#given;
    const rules = this.#rules;
    const options = { ...this.settings, rules, pipe: this.pipe, onBadLine: this.reject.bind(this) };
    let isFirst = true;
    for (const path of this.paths) {
      for await (const batch of positionsInFile(path, options)) {
        if (isFirst && !rules && batch.some(isBareBoard)) {
          this.#notes.say(commandMessage("namesNoRules", sourceName(path)));
        }
        isFirst = false;
        yield batch;
      }
    }
  }
}
