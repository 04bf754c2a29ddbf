// What every command that reads archives has in common.
import { Option } from "commander";
import { type PitNumbers, READ_OPTIONS } from "../../engine/notation/mpgn/interpret.ts";
import type { Archive } from "../archives/archive.ts";
import { note } from "../system/terminal/output.ts";

export interface ArchiveFlags {
  pitNumbers?: PitNumbers;
}

export const ARCHIVES_HELP =
  "Files are MPGN, gzipped or not. A folder is searched for .mpgn, .pgn, .txt and .gz, and - is stdin.";

export const pitNumbersOption = (): Option =>
  new Option("--pit-numbers <numbering>", "how untagged games number their pits").choices(
    READ_OPTIONS.pitNumbers.choices!,
  );

/** Ends a command with the counts of games, and with exit code 1 if any was rejected. */
export function closeArchive(archive: Archive, kept?: number): void {
  note(archive.summary(kept));
  if (!archive.clean) Deno.exitCode ||= 1;
}
