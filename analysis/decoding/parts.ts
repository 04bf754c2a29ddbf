// What a file holds, told by its first bytes and never by its name: text, gzipped or not, or a workbook's sheets.
import { InputError } from "../../engine/errors.ts";
import { message } from "../../engine/messages/message.ts";
import { type Chunks, decodeText } from "./decode_text.ts";
import { lineBatches, SAMPLE_CHARACTERS, type TextPart, withFirst } from "./lines.ts";

interface Unpacking {
  encoding?: string;
  /** How many characters must come before the first lines are given. */
  sampleLength?: number;
  /** The commands and the viewer each bring their platform's. */
  gunzip: (chunks: Chunks) => Chunks;
}

const GZIP = [0x1f, 0x8b];
/** A zip file, as `.xlsx` and `.ods` are, and the older `.xls`. */
const WORKBOOKS = [[0x50, 0x4b, 3, 4], [0xd0, 0xcf, 0x11, 0xe0]];

const startsWith = (bytes: Uint8Array, mark: number[]): boolean => mark.every((byte, at) => bytes[at] === byte);

/** A file's bytes, unzipped if they are gzip. The first chunk must have four bytes, unless the file has fewer. */
export async function* unzipped(
  chunks: AsyncGenerator<Uint8Array>,
  gunzip: Unpacking["gunzip"],
): AsyncGenerator<Uint8Array> {
  try {
    const { value: first = new Uint8Array() } = await chunks.next(), all = withFirst(first, chunks);
    yield* startsWith(first, GZIP) ? gunzip(all) : all;
  } catch (error) {
    throw error instanceof TypeError || "errno" in Object(error) ? new InputError(message("badGzip")) : error;
  } finally {
    await chunks.return(undefined);
  }
}

export async function* partsOf(
  chunks: AsyncGenerator<Uint8Array>,
  { encoding, gunzip, sampleLength = SAMPLE_CHARACTERS }: Unpacking,
): AsyncGenerator<TextPart> {
  const bytes = unzipped(chunks, gunzip);
  try {
    const { value: first = new Uint8Array() } = await bytes.next(), all = withFirst(first, bytes);
    if (WORKBOOKS.some((mark) => startsWith(first, mark))) {
      return yield* await (await import("./workbook.ts")).sheetsOf(all);
    }
    let detected: string | undefined;
    const batches = lineBatches(decodeText(all, encoding, (name) => detected = name), sampleLength);
    const { value: head } = await batches.next();
    yield { head, batches: withFirst(head, batches), encoding: detected === "utf-8" ? undefined : detected };
  } finally {
    await bytes.return(undefined);
  }
}

/** A part's name in messages: its file's, and its sheet's if there are several. */
export function partName(file: string, part: object | TextPart): string {
  const { sheet } = part as TextPart;
  return sheet && !sheet.isOnly ? `${file}[${sheet.name}]` : file;
}
