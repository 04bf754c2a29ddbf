// A dataset's README.md, as a Hugging Face dataset card.
import { join } from "node:path";
import { plain } from "../../../engine/text.ts";
import { writeWithBackup } from "../../system/backups.ts";
import { statOrNull } from "../../system/errors.ts";
import { writeAtomically } from "../../system/files/atomic.ts";
import { readStored } from "../../system/files/stored.ts";
import type { Column, TableFormat } from "../../system/files/table_file.ts";
import { shortHash } from "../../system/hashes.ts";
import { REDACTED } from "../../system/redaction.ts";
import { count } from "../../system/terminal/format.ts";
import { note } from "../../system/terminal/output.ts";
import type { DatasetManifest, ShardFile } from "./manifest.ts";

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

type TableName = "positions" | "games";

/** The files of each split, but for empty ones, which Hugging Face cannot load. It calls an undivided table `train`. */
function filesOf({ files }: DatasetManifest, table: TableName): Map<string, ShardFile[]> {
  return Map.groupBy(files.filter((file) => file.table === table && file.rows > 0), ({ split }) => split ?? "train");
}

const tablesOf = (manifest: DatasetManifest): TableName[] =>
  (["positions", "games"] as const).filter((table) => filesOf(manifest, table).size > 0);

const FEATURE_TYPES: Partial<Record<Column["type"], string>> = {
  INT32: "int32",
  INT64: "int64",
  DOUBLE: "float64",
  BOOLEAN: "bool",
};

const mayBeEmpty = ({ nullable = false, filled = false }: Column): boolean => nullable && !filled;

/** Hugging Face's CSV reader has no whole number or boolean that may be empty. Text keeps a long number's digits. */
function featureType(column: Column): string {
  const { type } = column;
  if (!mayBeEmpty(column)) return FEATURE_TYPES[type] ?? "string";
  return type === "INT32" || type === "DOUBLE" ? "float64" : "string";
}

/** A CSV reader would otherwise guess each column's type, and take `007` for 7 and `NA` for nothing. */
const csvSettings = (columns: Column[]): string[] => [
  "keep_default_na: false",
  `na_values: [""]`,
  "features:",
  ...columns.map((column) => `- { name: ${JSON.stringify(column.name)}, dtype: ${featureType(column)} }`),
];

/** Hugging Face caches a dataset by its folder's name and by this text, so the text must change with the files. */
function configs(manifest: DatasetManifest): string {
  const lines = tablesOf(manifest).flatMap((table) => {
    const settings = [
      ...table === "positions" ? ["default: true"] : [],
      `description: manifest ${shortHash(JSON.stringify(manifest))}`,
      ...manifest.settings.format === "csv" ? csvSettings(manifest.schema[table]) : [],
      "data_files:",
      ...[...filesOf(manifest, table)].flatMap((
        [split, files],
      ) => [`- split: ${split}`, "  path:", ...files.map(({ path }) => `  - ${path}`)]),
    ];
    return [`- config_name: ${table}`, ...settings.map((line) => `  ${line}`)];
  });
  return `${["configs:", ...lines].join("\n")}\n`;
}

function frontMatter(manifest: DatasetManifest, title: string): string {
  const lists = {
    annotations_creators: ["machine-generated"],
    size_categories: [sizeCategory(manifest.positions)],
    task_categories: ["tabular-regression", "tabular-classification"],
    tags: ["mangala", "mancala", "board-games", "engine-labelled"],
  };
  const listLines = Object.entries(lists).flatMap(([key, items]) => [`${key}:`, ...items.map((item) => `- ${item}`)]);
  return ["---", `pretty_name: ${title}`, ...listLines, `${configs(manifest)}---`].join("\n");
}

function columnTable(columns: Column[]): string {
  const rows = columns.map(({ name, type, description = "" }) =>
    `| ${codeSpan(name).replaceAll("|", "\\|")} | ${type.toLowerCase()} | ${description} |`
  );
  return ["| Column | Type | Holds |", "| --- | --- | --- |", ...rows].join("\n");
}

/** How pandas reads one file, so that text stays text and a long number beside an empty cell keeps its digits. */
function pandasReader({ settings, schema }: DatasetManifest): string[] {
  const hasLongNumbers = schema.positions.some((column) => column.type === "INT64" && mayBeEmpty(column));
  const backend = hasLongNumbers ? `, dtype_backend="numpy_nullable"` : "";
  const readers: Record<TableFormat, string[]> = {
    parquet: [`return pd.read_parquet(path${backend})`],
    csv: [
      `text = [c["name"] for c in manifest["schema"]["positions"] if c["type"] in ("STRING", "DECIMAL", "JSON")]`,
      `return pd.read_csv(path, dtype=dict.fromkeys(text, "str"), keep_default_na=False, na_values=[""]${backend})`,
    ],
    jsonl: [
      `return pd.DataFrame(map(json.loads, open(path, encoding="utf-8"))${hasLongNumbers ? ", dtype=object" : ""})`,
    ],
  };
  return readers[settings.format];
}

function loading(manifest: DatasetManifest): string {
  const [[split, [file]] = ["train", []]] = filesOf(manifest, "positions");
  const inSplit = file?.split ? `file.get("split") == "${split}"` : `file["table"] == "positions"`;
  return `In this folder, with pandas:

\`\`\`python
import json
import pandas as pd

manifest = json.load(open("manifest.json", encoding="utf-8"))
paths = [file["path"] for file in manifest["files"] if ${inSplit} and file["rows"] > 0]

def read(path):
    ${pandasReader(manifest).join("\n    ")}

positions = pd.concat([read(path) for path in paths], ignore_index=True)
\`\`\`

Or with Hugging Face's \`datasets\`:

\`\`\`python
import os
from datasets import load_dataset

positions = load_dataset(os.getcwd(), "positions")["${split}"]
\`\`\``;
}

function cardOf(manifest: DatasetManifest, { title, making, cautions }: CardText): string {
  const { command, rules, version, complete, schema, positions } = manifest;
  return [
    frontMatter(manifest, title),
    `# ${title}`,
    `${count(positions)} positions under the rules ${
      codeSpan(`${rules}`)
    }. They are engine-labelled: no person judged ` +
    `any of them.${complete ? "" : " The run was stopped, so this is only the first part."}`,
    "## How it was made",
    ...making,
    `It was written by mangala ${version}, and \`manifest.json\` has the settings and each file's checksum.`,
    ...command ? [`    ${plain(`${command}`)}`] : [],
    ...REDACTED.test(`${command}`) ? ["Each `redacted-…` is a hash that stands for a folder or a private value."] : [],
    "## Columns",
    "Slots 0-5 are P1's pits and 7-12 are P2's, in the order of sowing. Each player counts their own as pits 1-6. " +
    "A value is a final margin in stones for the player to move, and includes the lead that the treasuries already show.",
    ...tablesOf(manifest).flatMap((table) => [`### ${table}`, columnTable(schema[table])]),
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

/** Our part of a card's front matter. */
const CONFIGS = /(?<=^---\r?\n(?:(?!---).*\r?\n)*)configs:\r?\n- config_name: positions\r?\n(?:[- ] .*\r?\n)*/;

/** People add a licence or write their own card. In one that was edited, only the list of files is brought up to date. */
export function writeCard(folder: string, manifest: DatasetManifest, text: CardText): void {
  const path = join(folder, CARD_NAME);
  const earlier = statOrNull(path) ? readStored(path, String) : undefined;
  if (earlier === undefined || isUnedited(earlier)) return writeAtomically(path, signed(cardOf(manifest, text)));
  const updated = earlier.replace(CONFIGS, () => configs(manifest));
  if (updated !== earlier) writeWithBackup(path, updated);
  note(`${path} has text of your own, so only its list of files is kept up to date. Move it away to get a new card.`);
}
