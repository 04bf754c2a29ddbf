// A dataset's README.md, as a Hugging Face dataset card.
import { join } from "node:path";
import { plain } from "../../../engine/text.ts";
import { writeAtomically } from "../../system/files/atomic.ts";
import { statOrNull } from "../../system/files/errors.ts";
import { readOwnOutput } from "../../system/files/stored.ts";
import type { Column, TableFormat } from "../../system/files/table_file.ts";
import { shortHash } from "../../system/hashes.ts";
import { count } from "../../system/terminal/format.ts";
import { note } from "../../system/terminal/output.ts";
import type { CorpusManifest } from "./corpus_manifest.ts";

export interface CardText {
  title: string;
  /** Paragraphs on where the positions came from, and what labelled them. */
  making: string[];
  /** What someone who trains on it should know. */
  cautions: string[];
}

/** Someone's own text, such as a player's or a column's name. Nothing in it is read as Markdown. */
export function codeSpan(text: string): string {
  const longest = Math.max(0, ...text.match(/`+/g)?.map(({ length }) => length) ?? []);
  const fence = "`".repeat(longest + 1), gap = longest > 0 ? " " : "";
  return fence + gap + plain(text) + gap + fence;
}

const SIZES = ["1K", "10K", "100K", "1M", "10M", "100M", "1B", "10B"];

function sizeCategory(rows: number): string {
  const step = `${rows}`.length - 3;
  return step <= 0 ? `n<${SIZES[0]}` : `${SIZES[step - 1]}<n<${SIZES[step]}`;
}

/** The files of each split that has rows. Hugging Face calls an undivided table `train`. */
function globsOf({ files, settings }: CorpusManifest, table: string): Map<string, string> {
  const filled = files.filter((file) => file.table === table && file.rows > 0);
  return new Map(
    filled.map(({ split }) => [split ?? "train", `${table}-${split ? `${split}-` : ""}*.${settings.format}`]),
  );
}

function frontMatter(manifest: CorpusManifest, title: string, tables: string[]): string {
  const configs = tables.flatMap((table) => [
    `- config_name: ${table}`,
    ...table === "positions" ? ["  default: true"] : [],
    "  data_files:",
    ...[...globsOf(manifest, table)].flatMap(([split, glob]) => [`  - split: ${split}`, `    path: "${glob}"`]),
  ]);
  const lists = {
    annotations_creators: ["machine-generated"],
    size_categories: [sizeCategory(manifest.positions)],
    task_categories: ["tabular-regression", "tabular-classification"],
    tags: ["mangala", "mancala", "board-games", "engine-labelled"],
  };
  const listLines = Object.entries(lists).flatMap(([key, items]) => [`${key}:`, ...items.map((item) => `- ${item}`)]);
  return ["---", `pretty_name: ${title}`, ...listLines, "configs:", ...configs, "---"].join("\n");
}

function columnTable(columns: Column[]): string {
  const rows = columns.map(({ name, type, description = "" }) =>
    `| ${codeSpan(name).replaceAll("|", "\\|")} | ${type.toLowerCase()} | ${description} |`
  );
  return ["| Column | Type | Holds |", "| --- | --- | --- |", ...rows].join("\n");
}

const PANDAS_READERS: Record<TableFormat, string> = {
  parquet: "pd.read_parquet(path)",
  csv: "pd.read_csv(path)",
  jsonl: "pd.read_json(path, lines=True)",
};

function loading(manifest: CorpusManifest): string {
  const [glob = "positions-*"] = globsOf(manifest, "positions").values();
  return `In this folder, with pandas:

\`\`\`python
from glob import glob
import pandas as pd

paths = sorted(glob("${glob}"))
positions = pd.concat([${PANDAS_READERS[manifest.settings.format]} for path in paths], ignore_index=True)
\`\`\`

Or with Hugging Face's \`datasets\`:

\`\`\`python
import os
from datasets import load_dataset

positions = load_dataset(os.getcwd(), "positions")["train"]
\`\`\``;
}

function cardOf(manifest: CorpusManifest, { title, making, cautions }: CardText): string {
  const { command, rules, version, complete, schema, positions } = manifest;
  const tables = (["positions", "games"] as const).filter((table) => globsOf(manifest, table).size > 0);
  return [
    frontMatter(manifest, title, tables),
    `# ${title}`,
    `${count(positions)} positions under the rules ${
      codeSpan(`${rules}`)
    }. They are engine-labelled: no person judged ` +
    `any of them.${complete ? "" : " The run was stopped, so this is only the first part."}`,
    "## How it was made",
    ...making,
    `It was written by mangala ${version}, and \`manifest.json\` has the settings and each file's checksum.`,
    ...command ? [`    ${plain(`${command}`)}`] : [],
    "## Columns",
    "Slots 0-5 are P1's pits and 7-12 are P2's, in the order of sowing. Each player counts their own as pits 1-6. " +
    "A value is a final margin in stones for the player to move, and includes the lead that the treasuries already show.",
    ...tables.flatMap((table) => [`### ${table}`, columnTable(schema[table])]),
    "## Loading it",
    loading(manifest),
    "## Before you train on it",
    cautions.map((caution) => `- ${caution}`).join("\n"),
    "",
  ].join("\n\n");
}

const CARD_NAME = "README.md";
const signed = (card: string): string => `${card}<!-- mangala card ${shortHash(card)} -->\n`;
const isUnedited = (text: string): boolean => text === signed(text.replace(/<!-- mangala card \w+ -->\n$/, ""));

/** It replaces only a card that nobody has edited, since people add a licence or write their own. */
export function writeCard(folder: string, manifest: CorpusManifest, text: CardText): void {
  const path = join(folder, CARD_NAME);
  if (!statOrNull(path) || readOwnOutput(path, isUnedited)) writeAtomically(path, signed(cardOf(manifest, text)));
  else note(`${path} has text of your own, so it is left as it is. Move it away to get a card for today's files.`);
}
