// Reads Parquet files, ours and other programs', some rows at a time.
import type { ParquetReadOptions, RowGroup, SchemaElement, SchemaTree } from "hyparquet";
import { InputError } from "../../../engine/errors.ts";
import { message } from "../../../engine/messages/message.ts";
import { total } from "../../../engine/numbers.ts";
import { messageOf } from "../errors.ts";
import { startOf } from "./output_guard.ts";
import { type CellParsers, decimalText, needsRestoring, restored, withoutDecimal } from "./parquet_cells.ts";

export interface ParquetColumn {
  name: string;
  /** Its part of the file's schema. */
  elements: SchemaElement[];
}

export interface ParquetTable {
  columns: ParquetColumn[];
  /** Each row has the cells of the named columns, in that order. */
  rows(names: string[]): AsyncGenerator<unknown[][]>;
}

/** The library decodes a row group's pages whole. Programs write some 100,000 to 1,000,000 rows in one. */
const GROUP_LIMITS = { rows: 10e6, values: 100e6, bytes: 1e9 };
/** So many cells are turned into rows at once. */
const SLICE_CELLS = 4e6;
/** A dictionary lets a few bytes stand for any amount of text. A file may hold this much, and so many times its size. */
const MOST_TEXT = 100e6, MOST_GROWTH = 1000;

function checkGroup({ num_rows, columns }: RowGroup): void {
  const sum = (field: "num_values" | "total_uncompressed_size"): number =>
    total(columns.map(({ meta_data }) => Number(meta_data?.[field] ?? 0)));
  const found = { rows: Number(num_rows), values: sum("num_values"), bytes: sum("total_uncompressed_size") };
  for (const unit of ["rows", "values", "bytes"] as const) {
    if (found[unit] > GROUP_LIMITS[unit]) throw new InputError(message("largeRowGroup", GROUP_LIMITS[unit], unit));
  }
}

function textLength(cell: unknown): number {
  if (typeof cell === "string" || cell instanceof Uint8Array) return cell.length;
  return typeof cell === "object" && cell !== null
    ? total(Object.values(cell instanceof Map ? [...cell] : cell).map(textLength))
    : 0;
}

async function loadCompressors(): Promise<ParquetReadOptions["compressors"]> {
  const { brotliDecompressSync, gunzipSync, zstdDecompressSync } = await import("node:zlib");
  const { decompressLz4, decompressLz4Raw } = await import("hyparquet-compressors");
  return {
    GZIP: (bytes, maxOutputLength) => gunzipSync(bytes, { maxOutputLength: maxOutputLength || 1 }),
    ZSTD: (bytes, maxOutputLength) => zstdDecompressSync(bytes, { maxOutputLength: maxOutputLength || 1 }),
    BROTLI: (bytes, maxOutputLength) => brotliDecompressSync(bytes, { maxOutputLength: maxOutputLength || 1 }),
    LZ4: decompressLz4,
    LZ4_RAW: decompressLz4Raw,
  };
}

export const isParquet = (path: string): boolean => path !== "-" && startOf(path).startsWith("PAR1");

const elementsOf = ({ element, children }: SchemaTree): SchemaElement[] => [element, ...children.flatMap(elementsOf)];

/** A decimal is text by default. */
export type ParquetParsers = ParquetReadOptions["parsers"] & Partial<CellParsers>;

export async function openParquet(
  path: string,
  { decimal = decimalText, keepsKeys, ...parsers }: ParquetParsers = {},
): Promise<ParquetTable> {
  const { asyncBufferFromFile, parquetMetadataAsync, parquetRead, parquetSchema } = await import("hyparquet");
  const compressors = await loadCompressors();
  function refuse(error: unknown): never {
    throw new InputError(message("badParquet", messageOf(error)));
  }
  const file = await asyncBufferFromFile(path).catch(refuse);
  const stored = await parquetMetadataAsync(file).catch(refuse);
  const metadata = { ...stored, schema: stored.schema.map(withoutDecimal) };
  const trees = parquetSchema(stored).children;

  metadata.row_groups.forEach(checkGroup);

  async function slice(columns: string[], rowStart: number, rowEnd: number): Promise<unknown[][]> {
    let rows: unknown[][] = [];
    const onComplete = (read: unknown[][]) => rows = read;
    await parquetRead({ file, metadata, columns, rowStart, rowEnd, compressors, parsers, utf8: false, onComplete })
      .catch(refuse);
    for (const tree of trees.filter((tree) => elementsOf(tree).some(needsRestoring))) {
      const at = columns.indexOf(tree.element.name);
      for (const row of at < 0 ? [] : rows) row[at] = restored(row[at], tree, { decimal, keepsKeys });
    }
    return rows;
  }

  async function* rows(columns: string[]): AsyncGenerator<unknown[][]> {
    const size = Math.ceil(SLICE_CELLS / (columns.length + 8)), mostText = MOST_TEXT + MOST_GROWTH * file.byteLength;
    let start = 0, text = 0;
    for (const group of metadata.row_groups) {
      for (const end = start + Number(group.num_rows); start < end; start = Math.min(start + size, end)) {
        const some = await slice(columns, start, Math.min(start + size, end));
        for (const row of some) for (const cell of row) text += textLength(cell);
        if (text > mostText) {
          throw new InputError(message("muchText", MOST_TEXT / 1e6, MOST_GROWTH));
        }
        yield some;
      }
    }
  }
  return { columns: trees.map((tree) => ({ name: tree.element.name, elements: elementsOf(tree) })), rows };
}
