// Opening, dropping and pasting games, and the list of them.
import { InputError } from "../../../../engine/errors.ts";
import { type Game, playerName } from "../../../../engine/notation/game.ts";
import type { PitNumbers } from "../../../../engine/notation/mpgn/numberings.ts";
import { decodeText } from "../../../decode_text.ts";
import { nameKey } from "../../../names.ts";
import { isArchiveName, isOwnTable, isTableName } from "../../../records/file_names.ts";
import { textAsset } from "../../assets.ts";
import { button, type Child, fill, h, row, select, sleep } from "../../dom.ts";
import { words } from "../../words/words.ts";
import { studied, type Study } from "./study_state.ts";

const MOST_GAMES = 20_000;
const MOST_LISTED = 200;
const MOST_PROBLEMS = 50;

let pitNumbers: PitNumbers | "auto" = "auto";
let lastFiles: File[] = [];
let search = "";

/** In small pieces with a pause after each, so that a large file never freezes the page. */
async function* chunksOf(file: Blob): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  for (let at = 0; at < file.size; at += 1 << 18) {
    yield new Uint8Array(await file.slice(at, at + (1 << 18)).arrayBuffer());
    await sleep(0);
  }
}

/** A table that was only found in a folder may be any other table. */
const foundInFolder = new WeakSet<File>();

async function openFiles(files: File[], refresh: () => void): Promise<void> {
  const games: Game[] = [];
  const problems: string[] = files.length > 0 ? [] : [words().noArchives];
  lastFiles = files;
  for (const file of files) {
    try {
      const { NO_HEADER, readRecords } = await import("../../../records/read_records.ts");
      const readings = readRecords(decodeText(chunksOf(file)), {
        pitNumbers: pitNumbers === "auto" ? undefined : pitNumbers,
        onRemark: ({ line, cause }) => problems.push(`${file.name}: line ${line}: ${cause}`),
        onNoHeader() {
          if (foundInFolder.has(file) && isTableName(file.name)) throw new InputError(NO_HEADER);
        },
      });
      for await (const { game, line, number, cause } of readings) {
        if (games.length === MOST_GAMES) throw new InputError(words().tooManyGames(MOST_GAMES));
        if (game) games.push(game);
        else problems.push(`${file.name}: line ${line}, game ${number}: ${cause}`);
      }
    } catch (error) {
      problems.push(`${file.name}: ${(error as Error).message}`);
    }
  }
  if (games.length > 0) {
    studied.games = games;
    studied.open(games[0]);
  }
  Object.assign(studied, { problems, panel: games.length === 1 && problems.length === 0 ? "moves" : "games" });
  search = "";
  refresh();
}

const openText = (text: string, refresh: () => void): Promise<void> =>
  openFiles([new File([text], words().pasted)], refresh);

function archivesAmong(files: File[]): File[] {
  const names = files.map(({ name }) => name);
  const archives = files.filter(({ name }) => isArchiveName(name) && !isOwnTable(name, names));
  for (const file of archives) foundInFolder.add(file);
  return archives.sort((a, b) => a.name.localeCompare(b.name));
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    return [await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  const files: File[] = [];
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    for (const inner of batch) files.push(...await filesIn(inner));
  }
  return archivesAmong(files);
}

/** Games can be dropped or pasted anywhere on the screen. */
export function acceptGames(signal: AbortSignal, refresh: () => void): void {
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", async (event) => {
    event.preventDefault();
    const items = [...event.dataTransfer!.items].filter(({ kind }) => kind === "file");
    if (items.length === 0) return await openText(event.dataTransfer!.getData("text"), refresh);
    const found = items.map((item) =>
      item.webkitGetAsEntry()?.isDirectory ? filesIn(item.webkitGetAsEntry()!) : [item.getAsFile()!]
    );
    await openFiles((await Promise.all(found)).flat(), refresh);
  }, { signal });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && !(event.target as Element).matches?.("input, textarea")) openText(text, refresh);
  }, { signal });
}

function gameList(refresh: () => void): Child {
  const say = words();
  const title = (game: Game): string => `${playerName(game, 1)} – ${playerName(game, 2)}`;
  const labelled = studied.games.map((game, index) => ({ game, label: `${index + 1}. ${title(game)}` }));
  const matching = labelled.filter(({ label }) => nameKey(label).includes(nameKey(search)));
  const items = matching.slice(0, MOST_LISTED).map(({ game, label }) =>
    button([h("bdi", {}, label), h("span", { class: "faint" }, game.tags.Result)], () => {
      studied.open(game);
      studied.panel = "moves";
      refresh();
    }, { "aria-current": game === studied.game && "true" })
  );
  return [
    h("p", { class: "faint" }, say.listed(items.length, studied.games.length)),
    h("ul", { class: "games" }, items.map((item) => h("li", {}, item))),
  ];
}

export function gamesPanel({ refresh }: Study): Child {
  const say = words();
  const { problems } = studied;
  const listed = problems.slice(0, MOST_PROBLEMS).map((text) => h("p", {}, text));
  const list = h("div", {}, gameList(refresh));
  const picker = (label: string, folder: boolean): Child => {
    const onchange = (): Promise<void> =>
      openFiles(folder ? archivesAmong([...input.files!]) : [...input.files!], refresh);
    const input = h("input", { type: "file", multiple: true, webkitdirectory: folder, hidden: true, onchange });
    return [input, button(label, () => input.click(), { class: !folder && "primary" })];
  };
  const pasted = h("textarea", { rows: 3, "aria-label": say.pasteHere, placeholder: say.pasteHere });
  const filter = h("input", { type: "search", value: search, "aria-label": say.search, placeholder: say.search });
  filter.oninput = () => (search = filter.value, fill(list, gameList(refresh)));
  return [
    row(
      picker(say.openFiles, false),
      picker(say.openFolder, true),
      button(say.sample, async () => await openText(await textAsset("sample.mpgn"), refresh)),
    ),
    problems.length > 0 &&
    h("div", { class: "problems", role: "alert" }, h("b", {}, say.problems(problems.length)), listed),
    studied.games.length > 0 && [filter, list],
    pasted,
    row(button(say.openPasted, () => openText(pasted.value, refresh))),
    select(say.pitNumbers, say.numberings, pitNumbers, (choice) => {
      pitNumbers = choice;
      if (lastFiles.length > 0) openFiles(lastFiles, refresh);
    }),
  ];
}
