// The page's frame, and which screen is in it. Routes are in the address's fragment, so any host and subpath will do.
import { isSingleFile } from "./assets.ts";
import { button, checkbox, fill, h, type Screen, select, stack } from "./dom.ts";
import { ignoreRepeatedInput, watchPresses } from "./input.ts";
import { openFiles, openText } from "./intake/open_files.ts";
import { pickedByDrop } from "./intake/sources.ts";
import { hasUnstoredWork, storeEvents } from "./kept/saved.ts";
import { ownSeats, seat } from "./kept/seats.ts";
import { settings } from "./kept/settings.ts";
import { drawNotices, loadFailure, messages, showClosable, withdrawNotice } from "./parts/notices.ts";
import { study } from "./screens/study/study.ts";
import { language, words } from "./words/words.ts";

/** Only Study is part of the page's first download. */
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
  const cog = button("⚙", openSettings, { "aria-label": say.settings, class: "cog" });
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

function openSettings(): void {
  const say = words();
  const { theme, language, speed, sound } = settings.value;
  const speeds = { normal: "1×", double: "2×", instant: say.instant };
  const dialog = h("dialog", { "aria-label": say.settings, onclose: (): void => dialog.remove() });
  const form = stack(
    h("h2", {}, say.settings),
    select(say.theme, say.themes, theme, (theme) => {
      settings.save({ theme });
      applySettings();
    }),
    select(say.language, { auto: say.followBrowser, en: "English", tr: "Türkçe" }, language, (language) => {
      settings.save({ language });
      dialog.close();
      applySettings();
      openSettings();
    }),
    select(say.speed, speeds, speed, (speed) => settings.save({ speed })),
    checkbox(say.sound, sound, (sound) => settings.save({ sound })),
    h("p", { class: "faint" }, say.keysHelp),
    button(say.close, () => dialog.close(), { class: "primary" }),
  );
  dialog.append(form);
  document.body.appendChild(dialog).showModal();
}

/** A new release takes over at the next visit, or sooner if the person agrees. Plain HTTP allows no service worker. */
async function workOffline(): Promise<void> {
  const workers = navigator.serviceWorker;
  if (!workers || isSingleFile()) return;
  const registration = await workers.register("service_worker.js");

  /** Another tab may have let the new release take over already. */
  function takeOver(): void {
    if (!registration.waiting) return location.reload();
    workers.addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage(null);
  }

  function offer(): void {
    if (workers.controller) showClosable("update", () => button(words().update, takeOver, { class: "primary" }));
  }

  const watch = (incoming: ServiceWorker | null): void =>
    incoming?.addEventListener("statechange", () => incoming.state === "installed" && offer());
  if (registration.waiting) offer();
  watch(registration.installing);
  registration.addEventListener("updatefound", () => watch(registration.installing));
}

/** Fetches the rest of the site, so that it is there if the connection goes. */
function fetchAhead(): void {
  Promise.allSettled([workOffline(), ...Object.values(SCREENS).map((load) => load())]);
}

/** Takes a drop on any screen, since a browser would otherwise leave the page to show the file. */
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
// A room's clock runs whichever screen is open, and a closed tab may have left actions unsent.
if (seat.value.room || ownSeats.value.seats.some(({ actions }) => actions?.length)) {
  import("./screens/friends/session.ts").then(({ resumeRooms }) => resumeRooms());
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
