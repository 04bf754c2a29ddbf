// Where files come from: a picker, a folder, or a drop.
import { inNaturalOrder, isArchiveName, isOwnTable, isReviewFolder } from "../../records/file_names.ts";
import { button, type Child, h } from "../dom.ts";

export interface Picked {
  file: File;
  /** A text or a table that was only found in a folder may be any other. */
  isInFolder?: boolean;
  /** Whether it is the text in the box for pasting. */
  isDraft?: boolean;
}

const PRODUCT_NAME = /\.book$|-statistics\.json$|^puzzles\.json$/;

/** The archives that a command would read in a folder, or with none, a run's other products. Keys are paths. */
function pickedInFolder(files: Map<string, File>): Picked[] {
  const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
  const paths = [...files.keys()].filter((path) => !path.includes("/.")).sort(inNaturalOrder);
  const folders = Map.groupBy(paths, folderOf);
  const namesIn = new Map([...folders].map(([folder, paths]) => [folder, paths.map((path) => files.get(path)!.name)]));
  const isInner = (folder: string): boolean => folder.split("/").length > 2;
  const reviews = [...folders.keys()].filter((folder) => isInner(folder) && isReviewFolder(namesIn.get(folder)!));
  const archives = paths.filter((path) => {
    const { name } = files.get(path)!;
    const isCopy = isOwnTable(name, namesIn.get(folderOf(path))!) || reviews.some((folder) => path.startsWith(folder));
    return isArchiveName(name) && !isCopy;
  });
  const wanted = archives.length > 0 ? archives : paths.filter((path) => PRODUCT_NAME.test(files.get(path)!.name));
  return wanted.map((path) => ({ file: files.get(path)!, isInFolder: true }));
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
  const found = items.map(async (item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? pickedInFolder(new Map(await filesIn(entry))) : [{ file: item.getAsFile()! }];
  });
  return (await Promise.all(found)).flat();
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
      folder
        ? pickedInFolder(new Map(files.map((file) => [file.webkitRelativePath, file])))
        : files.map((file) => ({ file })),
    );
  }
  const input = h("input", { type: "file", multiple: true, webkitdirectory: folder, hidden: true, onchange });
  return [input, button(label, () => input.click(), { class: primary && "primary" })];
}
