// The page's frame, and which screen is in it. Routes are in the address's fragment, so any host and subpath will do.
import { button, fill, h, type Screen } from "./dom.ts";
import { workOffline } from "./offline.ts";
import { openSettings } from "./parts/settings_dialog.ts";
import { toast, toasts } from "./parts/toast.ts";
import { settings } from "./saved.ts";
import { friends } from "./screens/friends/friends.ts";
import { learn } from "./screens/learn.ts";
import { play } from "./screens/play.ts";
import { puzzles } from "./screens/puzzles.ts";
import { study } from "./screens/study/study.ts";
import { language, words } from "./words/words.ts";

const SCREENS = { study, play, learn, puzzles, friends } satisfies Record<string, Screen>;
const NAMES = Object.keys(SCREENS) as (keyof typeof SCREENS)[];

let open = new AbortController();

function applyTheme(): void {
  document.documentElement.dataset.theme = settings.value.theme;
}

async function draw(): Promise<void> {
  const [route, query] = location.hash.slice(1).split("?");
  const current = NAMES.find((name) => name === route) ?? "study";
  const say = words();
  const root = h("main", { class: current }, h("h1", { class: "unseen" }, say.screens[current]));
  open.abort();
  open = new AbortController();
  document.documentElement.lang = language();
  document.title = `${say.screens[current]} · Mangala`;
  const links = NAMES.map((name) =>
    h("a", { href: `#${name}`, "aria-current": name === current && "page" }, say.screens[name])
  );
  const cog = button("⚙", () => openSettings(applyTheme, draw), { "aria-label": say.settings, class: "cog" });
  const header = h("header", {}, h("span", { class: "brand" }, "Mangala"), h("nav", {}, links), cog);
  fill(document.body, header, root, toasts);
  try {
    await SCREENS[current](root, open.signal, new URLSearchParams(query));
  } catch (error) {
    toast((error as Error).message);
  }
}

applyTheme();
draw();
addEventListener("hashchange", draw);
// The first screen should not share the connection with files that only a later visit needs.
setTimeout(() => workOffline().catch(() => {}), 1000);
