import { join } from "node:path";
import { Option } from "commander";
import { sidesOf } from "../../../analysis/names.ts";
import type { Review } from "../../../analysis/review/review.ts";
import type { Language } from "../../../analysis/review/words.ts";
import { InputError, quote } from "../../../engine/errors.ts";
import { type Game, playerName } from "../../../engine/notation/game.ts";
import { Archive } from "../../archives/archive.ts";
import { Spool } from "../../archives/spool.ts";
import { reviewGames } from "../../batch/review/review_run.ts";
import { gameText, playersText } from "../../batch/review/review_text.ts";
import type { CsvDialect } from "../../system/files/csv.ts";
import { plural } from "../../system/terminal/format.ts";
import { note, print, printJson } from "../../system/terminal/output.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { type ArchiveFlags, ARCHIVES_HELP, closeArchive, pitNumbersOption } from "../archive_options.ts";
import { type CommonFlags, defineCommand, integerOption } from "../options.ts";
import { queueOption, type RunFlags, runOptions } from "../run_options.ts";

interface Flags extends CommonFlags, ArchiveFlags, RunFlags {
  quick?: boolean;
  exact?: boolean;
  player?: string;
  skip: number;
  lang: Language;
  csv?: CsvDialect;
}

const NAMES_TO_SUGGEST = 8;

function skipping(sowings: number, { tags, start, moves, comments }: Game): Game {
  const kept = Object.entries(comments).filter(([ply]) => Number(ply) >= sowings).map((
    [ply, text],
  ) => [Number(ply) - sowings, text]);
  return {
    tags,
    start: start.after(...moves.slice(0, sowings)),
    moves: moves.slice(sowings),
    comments: Object.fromEntries(kept),
  };
}

async function gather(archive: Archive, spool: Spool, { player, skip }: Flags): Promise<void> {
  using progress = new Progress("Reading", Infinity, "games");
  const names = new Set<string>();
  for await (const { game, file, line } of archive) {
    progress.advance(1);
    if (names.size < NAMES_TO_SUGGEST) names.add(playerName(game, 1)).add(playerName(game, 2));
    if (sidesOf(game, player).length > 0) spool.add({ game: skipping(skip, game), source: `${file}:${line}` });
  }
  if (spool.size === 0 && names.size > 0) {
    throw new InputError(
      `no game has the player ${quote(player!)}; the names include ${[...names].map(quote).join(", ")}`,
    );
  }
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const { rules, table, player, lang: language, csv = language === "tr" ? "excel-tr" : "standard" } = flags;
  const effort = flags.exact ? "exact" : flags.quick ? "quick" : "default";
  const archive = new Archive(paths, flags);
  using spool = new Spool();
  await gather(archive, spool, flags);
  if (spool.size === 0) return closeArchive(archive);

  const show = ({ game, ...review }: Review, number: number, source: string): void =>
    flags.json
      ? printJson({ tags: game.tags, source, ...review })
      : print(`${gameText({ game, ...review }, `Game ${number} (${source})`)}\n`);
  const settings = { effort, rules, table, player, language, csv, inputs: paths } as const;
  const outcome = await reviewGames(spool, settings, runOptions(flags), show);
  if (!flags.json) {
    print(`${playersText(outcome.players)}\n\nLoss is the mean in stones, over moves that were not forced.`);
  }
  if (outcome.resumedGames > 0) {
    note(`${plural(outcome.resumedGames, "game")} had already been reviewed in this folder.`);
  }
  note(`Report: ${join(outcome.folder, "report.html")}`);
  closeArchive(archive, spool.size);
}

export const review = defineCommand("review", {
  summary: "Compare every move of an archive with perfect play",
  examples: ["data/sample.mpgn", `club/ --player "Kırmızı Takım" --lang tr --out rapor`],
  notes: ARCHIVES_HELP,
}, [
  new Option("--quick", "faster, with fewer moves proven").conflicts("exact"),
  new Option("--exact", "prove every move, however long it takes"),
  new Option("--player <name>", "review only this player's games, and report on them alone"),
  integerOption("--skip <sowings>", "start each game this far in, as after a match's given opening", 0, 2000).default(
    0,
  ),
  new Option("--lang <language>", "of the HTML report").choices(["en", "tr"]).default("en"),
  new Option("--csv <dialect>", "excel-tr suits Turkish Excel, and is the default with --lang tr").choices([
    "standard",
    "excel-tr",
  ]),
  pitNumbersOption(),
  queueOption(),
  "out",
  "rules",
  "threads",
  "table",
  "json",
]).argument("<file...>").action(run);
