// Reads Parquet files, ours and other programs', a row group at a time.
import type { ParquetReadOptions, SchemaElement, SchemaTree } from "hyparquet";
import { InputError } from "../../../engine/errors.ts";
import { messageOf } from "../failure.ts";
import { startOf } from "./output_guard.ts";
import { type DecimalParser, decimalText, isDecimal, parseDecimals, withoutDecimal } from "./parquet_decimals.ts";

export interface ParquetColumn {
  name: string;
  /** Its part of the file's schema. */
  elements: SchemaElement[];
}

export interface ParquetTable {
  columns: ParquetColumn[];
  /** Each row has the cells of the named columns, in that order. */
  rowGroups(names: string[]): AsyncGenerator<unknown[][]>;
}

async function loadCompressors(): Promise<ParquetReadOptions["compressors"]> {
  const { brotliDecompressSync, gunzipSync, zstdDecompressSync } = await import("node:zlib");
  return {
    GZIP: (bytes) => gunzipSync(bytes),
    ZSTD: (bytes) => zstdDecompressSync(bytes),
    BROTLI: (bytes) => brotliDecompressSync(bytes),
  };
}

export const isParquet = (path: string): boolean => path !== "-" && startOf(path).startsWith("PAR1");

const elementsOf = ({ element, children }: SchemaTree): SchemaElement[] => [element, ...children.flatMap(elementsOf)];

/** A decimal is text by default. */
export type ParquetParsers = ParquetReadOptions["parsers"] & { decimal?: DecimalParser };

export async function openParquet(
  path: string,
  { decimal = decimalText, ...parsers }: ParquetParsers = {},
): Promise<ParquetTable> {
  const { asyncBufferFromFile, parquetMetadataAsync, parquetRead, parquetSchema } = await import("hyparquet");
  const compressors = await loadCompressors();
  function refuse(error: unknown): never {
    throw new InputError(`cannot read ${path} as Parquet: ${messageOf(error)}`);
  }
  const file = await asyncBufferFromFile(path).catch(refuse);
  const stored = await parquetMetadataAsync(file).catch(refuse);
  const metadata = { ...stored, schema: stored.schema.map(withoutDecimal) };
  const trees = parquetSchema(stored).children;

  async function* rowGroups(columns: string[]): AsyncGenerator<unknown[][]> {
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows);
      let rows: unknown[][] = [];
      const onComplete = (read: unknown[][]) => rows = read;
      await parquetRead({ file, metadata, columns, rowStart, rowEnd, compressors, parsers, utf8: false, onComplete })
        .catch(refuse);
      for (const tree of trees.filter((tree) => elementsOf(tree).some(isDecimal))) {
        const at = columns.indexOf(tree.element.name);
        for (const row of at < 0 ? [] : rows) row[at] = parseDecimals(row[at], tree, decimal);
      }
      yield rows;
      rowStart = rowEnd;
    }
  }
  return { columns: trees.map((tree) => ({ name: tree.element.name, elements: elementsOf(tree) })), rowGroups };
}
