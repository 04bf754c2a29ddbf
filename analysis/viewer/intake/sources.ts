// Where files come from: a picker, a folder, or a drop.
import { type FoundFile, foundFile, inNaturalOrder, JOURNAL_NAME, worthReading } from "../../records/run_files.ts";
import { button, type Child, h } from "../dom.ts";

export interface Picked {
  file: File;
  /** If it was in a folder, and so may be anything. */
  found?: FoundFile;
  /** Its text, if it was pasted and so is in no file. */
  pasted?: string;
}

const PRODUCT_NAME = /\.book$|-statistics\.json$|^puzzles\.json$/;

/** The files that a command would read in a folder, or if it has only a run's other products, those. Keys are paths. */
function pickedInFolder(files: Map<string, File>): Picked[] {
  const all = [...files].sort(([a], [b]) => inNaturalOrder(a, b)).map(([path, file]) => (
    { file, folder: path.slice(0, path.lastIndexOf("/")) }
  ));
  const names = new Map<string, Set<string>>();
  for (const { file, folder } of all) names.set(folder, (names.get(folder) ?? new Set<string>()).add(file.name));
  const found = all.map((one) => ({ ...one, ...foundFile(one.file.name, names.get(one.folder)!) }));
  const products = all.filter(({ file }) => PRODUCT_NAME.test(file.name));
  if (products.length > 0 && found.every(({ expected, mayBeOutput }) => !expected || mayBeOutput)) return products;
  return worthReading(found, ({ folder }) => !folder.includes("/")).map((one) => ({ file: one.file, found: one }));
}

/** Files that were selected together. Among them, what a run wrote is read as it would be in its folder. */
function pickedTogether(files: File[]): Picked[] {
  const names = new Set(files.map(({ name }) => name));
  const isRun = names.has(JOURNAL_NAME) && files.length > 1;
  if (isRun) return pickedInFolder(new Map(files.map((file) => [`/${file.name}`, file])));
  return files.map((file) => {
    const found = foundFile(file.name, names);
    return found.mayBeOutput && found.expected === "table" ? { file, found } : { file };
  });
}

async function filesIn(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  const files: [string, File][] = [];
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    for (const inner of batch) files.push(...await filesIn(inner));
  }
  return files;
}

export async function pickedByDrop(items: DataTransferItem[]): Promise<Picked[]> {
  const entries = items.map((item) => item.webkitGetAsEntry());
  const files = items.filter((_, at) => !entries[at]?.isDirectory).map((item) => item.getAsFile()!);
  const folders = entries.filter((entry) => entry?.isDirectory).map((entry) => filesIn(entry!));
  return [...pickedTogether(files), ...(await Promise.all(folders)).flatMap((found) => pickedInFolder(new Map(found)))];
}

export function filePicker(
  label: string,
  onPick: (picked: Picked[]) => void,
  { folder = false, primary = false } = {},
): Child {
  function onchange(): void {
    const files = [...input.files!];
    // Otherwise the same file could not be chosen again.
    input.value = "";
    onPick(
      folder ? pickedInFolder(new Map(files.map((file) => [file.webkitRelativePath, file]))) : pickedTogether(files),
    );
  }
  const input = h("input", { type: "file", multiple: true, webkitdirectory: folder, hidden: true, onchange });
  return [input, button(label, () => input.click(), { class: primary && "primary" })];
}
