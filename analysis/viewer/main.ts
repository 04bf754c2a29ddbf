// The page's frame, and which screen is in it. Routes are in the address's fragment, so any host and subpath will do.
import { button, fill, h, type Screen } from "./dom.ts";
import { ignoreRepeatedInput, watchPresses } from "./input.ts";
import { openFiles, openText } from "./intake/open_files.ts";
import { pickedByDrop } from "./intake/sources.ts";
import { hasUnstoredWork, storeEvents } from "./kept/saved.ts";
import { ownSeats, seat } from "./kept/seats.ts";
import { settings } from "./kept/settings.ts";
import { workOffline } from "./offline.ts";
import { drawNotices, loadFailure, messages, showClosable, withdrawNotice } from "./parts/notices.ts";
import { openSettings } from "./parts/settings_dialog.ts";
import { study } from "./screens/study/study.ts";
import { language, words } from "./words/words.ts";

/** Only the first is part of the page's first download. */
const SCREENS = {
  study: () => Promise.resolve(study),
  play: async () => (await import("./screens/play/play.ts")).play,
  learn: async () => (await import("./screens/learn.ts")).learn,
  puzzles: async () => (await import("./screens/puzzles.ts")).puzzles,
  drill: async () => (await import("./screens/drill.ts")).drill,
  friends: async () => (await import("./screens/friends/friends.ts")).friends,
} satisfies Record<string, () => Promise<Screen>>;
const NAMES = Object.keys(SCREENS) as (keyof typeof SCREENS)[];

let open = new AbortController();

async function draw(): Promise<void> {
  const [route, query] = location.hash.slice(1).split("?");
  const current = NAMES.find((name) => name === route) ?? "study";
  const say = words();
  const root = h("main", { class: current }, h("h1", { class: "unseen" }, say.screens[current]));
  open.abort();
  // Whoever asked is still waiting for an answer.
  document.querySelector<HTMLDialogElement>("dialog.question")?.close();
  const { signal } = open = new AbortController();
  document.documentElement.lang = language();
  document.title = `${say.screens[current]} · Mangala`;
  const links = NAMES.map((name) =>
    h("a", { href: `#${name}`, "aria-current": name === current && "page" }, say.screens[name])
  );
  const cog = button("⚙", () => openSettings(applySettings), { "aria-label": say.settings, class: "cog" });
  const header = h("header", {}, h("span", { class: "brand" }, "Mangala"), h("nav", {}, links), cog);
  fill(document.body, header, root, messages);
  drawNotices();
  try {
    const screen = await SCREENS[current]();
    if (!signal.aborted) await screen(root, signal, new URLSearchParams(query));
  } catch (error) {
    root.append(loadFailure(error));
  }
}

function applySettings(): void {
  document.documentElement.dataset.theme = settings.value.theme;
  if (document.documentElement.lang !== language()) draw();
}

/** The rest of the site, so that it is there if the connection goes. */
function fetchAhead(): void {
  Promise.allSettled([workOffline(), ...Object.values(SCREENS).map((load) => load())]);
}

/** On any screen, since a browser would otherwise leave the page to show the file. */
async function onDrop(event: DragEvent): Promise<void> {
  const files = [...event.dataTransfer!.items].filter(({ kind }) => kind === "file");
  if (files.length === 0 && (event.target as Element).matches("input, textarea")) return;
  event.preventDefault();
  if (files.length > 0) openFiles(await pickedByDrop(files));
  else if (document.querySelector("main.study")) openText(event.dataTransfer!.getData("text"));
}

ignoreRepeatedInput();
watchPresses();
draw();
applySettings();
settings.follow(undefined, applySettings);
// A room's clock runs whichever screen is open.
if (seat.value.room) import("./screens/friends/session.ts").then(({ currentLink }) => currentLink());
if (ownSeats.value.seats.some(({ actions }) => actions?.length)) {
  import("./screens/friends/room_client.ts").then(({ sendLeftovers }) => sendLeftovers());
}
addEventListener("hashchange", draw);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", onDrop);
addEventListener("beforeunload", (event) => void (hasUnstoredWork() && event.preventDefault()));
storeEvents.addEventListener("change", () => {
  if (hasUnstoredWork()) showClosable("storage", () => words().notStored);
  else withdrawNotice("storage");
});
// The first screen should not share the connection with files that are not needed yet.
setTimeout(fetchAhead, 1000);
