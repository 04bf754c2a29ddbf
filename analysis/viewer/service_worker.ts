// Keeps a whole release for offline use. A new one is fetched beside it, and takes over when a page says so. Tabs that
// are open then go on with the release that they began with.
import { isLoopback } from "./loopback.ts";

/** The site's build puts this in front of the script. */
declare const RELEASE: { id: string; files: string[] };

interface WorkerEvent extends Event {
  request: Request;
  clientId: string;
  resultingClientId: string;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const scope = self as unknown as {
  location: URL;
  registration: { scope: string; unregister(): Promise<boolean> };
  clients: { claim(): Promise<void>; matchAll(): Promise<{ id: string }[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

// Several copies of the site may share an origin.
const prefix = `mangala ${scope.registration.scope} `;
const current = prefix + RELEASE.id;
const isOnThisMachine = isLoopback(scope.location.hostname);

/** The oldest first. */
const releases = async (): Promise<string[]> => (await caches.keys()).filter((name) => name.startsWith(prefix));

async function store(): Promise<void> {
  await (await caches.open(current)).addAll(RELEASE.files.map((file) => new Request(file, { cache: "reload" })));
}

/** A release's cache has a mark for each tab that it opened. Any other tab was open before all of them. */
async function releaseOf(tab: string): Promise<string> {
  const names = await releases();
  for (const cacheName of names) if (await caches.match(`tab/${tab}`, { cacheName })) return cacheName;
  return names[0] ?? current;
}

/** A later release that is waiting to take over stays too. */
async function forgetClosedTabs(): Promise<void> {
  const tabs = (await scope.clients.matchAll()).map(({ id }) => id);
  const inUse = await Promise.all(tabs.map(releaseOf)), names = await releases();
  for (const name of names.slice(0, names.indexOf(current))) if (!inUse.includes(name)) await caches.delete(name);
}

/** Whether another program now has our port on this machine. Every release of this script begins with `RELEASE`. */
async function hasBeenReplaced(): Promise<boolean> {
  const answer = isOnThisMachine && await fetch(scope.location.href, { cache: "no-store" }).catch(() => undefined);
  return answer ? !(await answer.text()).startsWith("const RELEASE") : false;
}

async function stored(file: string, cacheName: string, request: Request): Promise<Response> {
  return await caches.match(file, { cacheName }) ?? fetch(request);
}

async function openTab(file: string, { request, resultingClientId }: WorkerEvent): Promise<Response> {
  if (await hasBeenReplaced()) {
    await scope.registration.unregister();
    for (const name of await releases()) await caches.delete(name);
  } else if (file === "./") await (await caches.open(current)).put(`tab/${resultingClientId}`, new Response());
  return stored(file, current, request);
}

scope.addEventListener("install", (event) => event.waitUntil(store()));
scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener("message", () => void scope.skipWaiting());
scope.addEventListener("fetch", (event) => {
  const { request, clientId } = event;
  const path = request.url.replace(/[?#].*/, "").slice(scope.registration.scope.length);
  const file = ["", "index.html"].includes(path) ? "./" : path;
  if (request.method !== "GET" || !request.url.startsWith(scope.registration.scope)) return;
  if (file === "main.js") event.waitUntil(forgetClosedTabs());
  // An earlier release has scripts of other names.
  const mayBeOurs = RELEASE.files.includes(file) || file.endsWith(".js");
  if (request.mode === "navigate") event.respondWith(openTab(file, event));
  else if (mayBeOurs) event.respondWith(releaseOf(clientId).then((release) => stored(file, release, request)));
});
