// One file's games, sheet by sheet, with what there is to say of them. The commands and the viewer both read so.
import { InputError } from "../../engine/errors.ts";
import type { Message } from "../../engine/messages/coded.ts";
import { NoGamesError, type Reading } from "../../engine/notation/mpgn/reader.ts";
import type { TextPart } from "../decoding/lines.ts";
import { partName } from "../decoding/parts.ts";
import type { Table } from "../tables/table.ts";
import { CopyError, readRecords, type RecordOptions } from "./read_records.ts";
import type { FoundFile } from "./run_files.ts";

interface FileToRead {
  name: string;
  parts: AsyncIterable<TextPart | Table>;
  /** If it was found in a folder, and not named. */
  found?: FoundFile;
}

export interface FileReport {
  /** For each part, by its name in messages. */
  optionsFor(name: string): RecordOptions;
  /** `isFault` unless nothing had promised games there. */
  onUnread(name: string, cause: Message | string, isFault: boolean): void;
}

/** Each reading has the name of its file, and of its sheet if there are several. */
export async function* readFile(
  { name, parts, found }: FileToRead,
  report: FileReport,
): AsyncGenerator<Reading & { file: string }> {
  const needsEvidence = found && found.expected !== "mpgn" && found.expected !== "text";
  const bareSheets: [string, InputError][] = [];
  let count = 0;

  function fail(file: string, error: unknown, hasGames: boolean): void {
    if (!(error instanceof InputError)) throw error;
    const isHarmless = !hasGames && found &&
      (error instanceof NoGamesError ? found.expected !== "mpgn" : !found.expected);
    if (!(error instanceof CopyError || (isHarmless && found.mayBeRunsOwn))) {
      report.onUnread(file, error.reason, !isHarmless);
    }
  }

  try {
    for await (const part of parts) {
      const file = partName(name, part), isOneOfSheets = file !== name, before = count;
      const options = {
        ...report.optionsFor(file),
        mayBeCopy: found?.mayBeOutput,
        needsEvidence: needsEvidence || isOneOfSheets,
      };
      try {
        for await (const reading of readRecords(part, options)) {
          count++;
          yield { ...reading, file };
        }
      } catch (error) {
        if (isOneOfSheets && error instanceof NoGamesError) bareSheets.push([file, error]);
        else fail(file, error, count > before);
      }
    }
  } catch (error) {
    fail(name, error, false);
  }
  // Beside a sheet of games, the standings are no fault.
  for (const [file, error] of bareSheets) report.onUnread(file, error.reason, count === 0 && !found);
}
