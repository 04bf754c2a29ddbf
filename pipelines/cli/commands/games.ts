import { Option } from "commander";
import { type GameFilter, gameIdentity, meetsFilter, RESULTS } from "../../../analysis/game_filter.ts";
import { InputError, quote } from "../../../engine/errors.ts";
import { playerName } from "../../../engine/notation/game.ts";
import { parseDate } from "../../../engine/notation/mpgn/tags.ts";
import { formatGame } from "../../../engine/notation/mpgn/writer.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import { parseRules, type RulesName } from "../../../engine/rules/rule_sets.ts";
import { Archive, type ArchiveGame } from "../../archives/archive.ts";
import { ArchiveOutput } from "../../archives/archive_output.ts";
import { sha256 } from "../../system/hashes.ts";
import { plural } from "../../system/terminal/format.ts";
import { endWithReader, note, plain, print, printJson, printRaw } from "../../system/terminal/output.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { type ArchiveFlags, ARCHIVES_HELP, closeArchive, pitNumbersOption } from "../archive_options.ts";
import { exitOnInterrupt } from "../interrupt.ts";
import { defineCommand } from "../options.ts";

interface Flags extends ArchiveFlags, Omit<GameFilter, "position"> {
  position?: string;
  rules?: RulesName;
  unique?: boolean;
  quiet?: boolean;
  out?: string;
  json?: boolean;
}

function dateOption(flag: string, description: string): Option {
  return new Option(`${flag} <date>`, description).argParser((text) => {
    const date = parseDate(text);
    if (!date) throw new InputError(`${flag} takes a date such as 2026-03-14, not ${quote(text)}`);
    return date;
  });
}

function list({ game, last, file, number, line }: ArchiveGame, flags: Flags): void {
  const { tags, moves, comments } = game;
  const { score, gameOver: finished } = last;
  if (flags.json) return printJson({ tags, moves, score, finished, comments, file, line, number });
  if (flags.quiet || flags.out) return;
  const outcome = `${score.join("-")}${finished ? "" : " (unfinished)"}, ${plural(moves.length, "move")}`;
  print(
    plain(`${file}:${line}  ${tags.Date ?? "no date"}  ${playerName(game, 1)} vs ${playerName(game, 2)}  ${outcome}`),
  );
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const { out } = flags;
  const position = flags.position === undefined ? undefined : parsePosition(flags.position, flags.rules);
  if ((flags.result === "win" || flags.result === "loss") && !flags.player) {
    throw new InputError(`--result ${flags.result} needs --player; for a side, use 1-0 or 0-1`);
  }
  if (out === "-" && flags.json) throw new InputError("--out - and --json would both write to stdout");
  const archive = new Archive(paths, flags);
  using output = out && out !== "-" ? await ArchiveOutput.open(out, archive) : undefined;
  if (output) exitOnInterrupt();
  else endWithReader();

  const filter = { ...flags, position };
  const seen = new Set<bigint>();
  let kept = 0, duplicates = 0;
  function isWanted({ game, last }: ArchiveGame): boolean {
    if (!meetsFilter(game, last, filter)) return false;
    if (!flags.unique) return true;
    const key = BigInt(`0x${sha256(gameIdentity(game)).slice(0, 24)}`);
    const repeated = seen.has(key);
    seen.add(key);
    if (repeated) duplicates++;
    return !repeated;
  }

  using progress = new Progress("Reading", Infinity, "games");
  for await (const found of archive) {
    progress.advance(1);
    const wanted = isWanted(found);
    output?.add(found, wanted);
    if (!wanted) continue;
    kept++;
    list(found, flags);
    if (out === "-") printRaw(formatGame(found.game));
  }
  if (archive.hasGames) output?.commit();
  else if (output) note(`No game could be read, so ${out} was not written.`);
  if (flags.unique) note(`${plural(duplicates, "duplicate")} dropped`);
  closeArchive(archive, kept);
}

export const games = defineCommand("games", {
  summary: "Check, list, filter and clean MPGN archives",
  examples: ["data/sample.mpgn", "club/ --player medium --result loss --unique --out losses.mpgn"],
  notes: ARCHIVES_HELP,
}, [
  pitNumbersOption(),
  new Option("--rules <name>", "the rules of untagged games; others are rejected").argParser(parseRules),
  new Option("--player <name>", "only this player's games"),
  new Option("--result <result>", "only games with this result").choices([...RESULTS]),
  dateOption("--from", "only games on or after this day"),
  dateOption("--to", "only games on or before this day"),
  new Option("--position <position>", "only games that reach these pits"),
  new Option("--unique", "drop a game that has the players and moves of an earlier one"),
  new Option("--quiet", "only check: list nothing"),
  new Option("--out <file>", "write the games as clean MPGN; - is stdout"),
  "json",
]).argument("<file...>").action(run);
