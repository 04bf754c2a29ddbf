// Opens whatever is picked, dropped or pasted. One thing is read at a time, and a later one cancels it.
import { fault } from "../../../engine/messages/faults.ts";
import type { Game } from "../../../engine/notation/game.ts";
import type { PitNumbers } from "../../../engine/notation/mpgn/numberings.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { USUAL_STONES_PER_PIT } from "../../../engine/rules/sowing.ts";
import { button, h, showScreen } from "../dom.ts";
import { desk, GameList, studyView } from "../kept/desk.ts";
import { keepCopy, workedOn } from "../kept/recent.ts";
import { Saved } from "../kept/saved.ts";
import { loadFailure, showClosable, showNotice, withdrawNotice } from "../parts/notices.ts";
import { reasonOf, reworded, words } from "../words/words.ts";
import type { GamesRead, Problem } from "./read_games.ts";
import type { Picked } from "./sources.ts";

const MOST_PROBLEMS = 200, MOST_LAYOUTS = 40;
/** Of one paste, so that a long one does not push all others out of the recent games. */
const MOST_PASTED_KEPT = 30;
/** A file that is read sooner than this needs no progress bar. */
const QUIET_MILLISECONDS = 300;

export const reading = new Saved("reading", {
  pitNumbers: "auto" as PitNumbers | "auto",
  rules: "auto" as RulesName | "auto",
  stones: USUAL_STONES_PER_PIT,
  /** What is in the box for pasting. It stays until it has been read without a fault. */
  draft: "",
  problems: [] as Problem[],
  problemCount: 0,
  layouts: [] as Problem[],
}, { perTab: true, mostCharacters: 500_000 });

let current = new AbortController();
/** What was last read while each list was open. It may have been refused, and so not be the list's own. */
const lastRead = new WeakMap<GameList, Picked[]>();

export async function problemText({ file, line, game, cause }: Problem): Promise<string> {
  return [file, await reworded(line ? fault("at", fault("line", line, game), cause) : cause)].filter(Boolean).join(
    ": ",
  );
}

export async function showProblem(problem: Problem): Promise<void> {
  const text = await problemText(problem);
  showClosable("problem", () => h("span", { class: "problem", role: "alert" }, text));
}

function cancel(): void {
  current.abort();
  for (const name of ["reading", "problem"]) withdrawNotice(name);
}

/** Undefined if it was cancelled. */
async function readGamesIn(picked: Picked[]): Promise<GamesRead | undefined> {
  const { signal } = current = new AbortController();
  const { pitNumbers, rules, stones } = reading.value;
  const options = {
    pitNumbers: pitNumbers === "auto" ? undefined : pitNumbers,
    rules: rules === "auto" ? undefined : rules,
    stones,
  };
  const progress = h("progress", { "aria-label": words().opening });
  const notice = () => [words().opening, progress, button(words().cancel, cancel)];
  const timer = setTimeout(() => signal.aborted || showNotice("reading", notice), QUIET_MILLISECONDS);
  try {
    const { readPicked } = await import("./read_games.ts");
    const read = await readPicked(picked, options, signal, (share) => progress.value = share);
    return signal.aborted ? undefined : read;
  } catch (error) {
    if (!signal.aborted) showClosable("problem", () => loadFailure(error));
  } finally {
    clearTimeout(timer);
    if (!signal.aborted) withdrawNotice("reading");
  }
}

/** Pasted games are in no file, so they are kept at once. The box for pasting never loses other text than this. */
function keepPasted(text: string, { games, problems }: GamesRead): void {
  const { draft } = reading.value;
  for (const game of games.slice(0, MOST_PASTED_KEPT).reverse()) keepCopy("pasted", game);
  if (draft === text || draft.trim() === "") reading.save({ draft: problems.length > 0 ? text : "" });
}

/** `choose` gives the game to put on the board, if any. */
async function openGames(picked: Picked[], choose: (list: GameList) => number | undefined): Promise<void> {
  const { hash } = location, { game } = desk.place;
  const read = await readGamesIn(picked);
  if (!read) return;
  const { games, copies, problems, layouts } = read, [{ pasted }] = picked;
  if (pasted !== undefined) keepPasted(pasted, read);
  if (games.length + problems.length === 0) return showProblem({ file: "", cause: words().noArchives });
  function show(): void {
    const list = new GameList(games, copies);
    withdrawNotice("reading");
    if (games.length > 0) desk.openList(list, choose(list));
    lastRead.set(desk.list, picked);
    reading.save({
      problems: problems.slice(0, MOST_PROBLEMS),
      problemCount: problems.length,
      layouts: layouts.slice(0, MOST_LAYOUTS),
    });
    // One game makes no statistics.
    if (games.length > 0) studyView.save({ statistics: games.length > 1 ? "own" : "auto" });
    studyView.save({ panel: games.length === 1 && problems.length === 0 ? "moves" : "games" });
    showScreen("study");
  }
  // Someone who has gone on to other things meanwhile is asked first.
  if (location.hash === hash && desk.place.game === game) return show();
  showClosable("reading", () => [words().haveBeenRead(games.length), button(words().open, show, { class: "primary" })]);
}

export async function openInDrill(name: string, games: Game[]): Promise<void> {
  await import("./drill_lines.ts").then(({ drillGames }) => drillGames(name, games))
    .catch((error) => showProblem({ file: name, cause: reasonOf(error) }));
}

async function openRepertoire(picked: Picked[]): Promise<void> {
  const { games = [], problems = [] } = await readGamesIn(picked) ?? {};
  if (problems.length > 0) showProblem(problems[0]);
  if (games.length > 0) await openInDrill(picked.map(({ file }) => file.name).join(", "), games);
}

/** A book may have been given any name, but no file of games begins as JSON does. */
async function isProduct(file: File): Promise<boolean> {
  const head = await file.slice(0, 100).text().catch(() => "");
  return /\.(json|book)(\.gz)?$/i.test(file.name) || /^\s*\{\s*"format"/.test(head);
}

export async function openFiles(picked: Picked[]): Promise<void> {
  cancel();
  if (picked.length === 0) return showProblem({ file: "", cause: words().noArchives });
  const archives: Picked[] = [];
  for (const one of picked) {
    const { file } = one;
    if (one.found || !await isProduct(file)) archives.push(one);
    else {
      await import("./products.ts").then(({ openProduct }) => openProduct(file))
        .catch((error) => showProblem({ file: file.name, cause: reasonOf(error) }));
    }
  }
  if (archives.length === 0) return;
  await (location.hash === "#drill" ? openRepertoire(archives) : openGames(archives, () => 0));
}

export function openText(pasted: string): Promise<void> {
  return openFiles([{ file: new File([pasted], words().pasted), pasted }]);
}

/** Changes how games are read, and reads the open list again. The board keeps any work that is on it. */
export function readAgain(changes: Partial<typeof reading.value>): void {
  reading.save(changes);
  const { list, place: { id, game } } = desk, picked = lastRead.get(list);
  if (!picked) {
    if (list.games.length + reading.value.problemCount > 0) showClosable("problem", () => words().openAgain);
    return;
  }
  const index = list.games.findIndex((_, index) => list.idOf(index) === id);
  const holdsWork = index >= 0 ? workedOn(id) : game.moves.length > 0;
  cancel();
  openGames(picked, ({ games }) => holdsWork ? undefined : games[index] ? index : 0);
}
