// Keeps a whole release for offline use. A new one is fetched beside it, and takes over when the page says so.

/** The site's build puts this in front of the script. */
declare const RELEASE: { id: string; files: string[] };

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const scope = self as unknown as {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

// Several copies of the site may share an origin.
const prefix = `mangala ${scope.registration.scope} `;
const current = prefix + RELEASE.id;

async function store(): Promise<void> {
  await (await caches.open(current)).addAll(RELEASE.files.map((file) => new Request(file, { cache: "reload" })));
}

async function takeOver(): Promise<void> {
  for (const name of await caches.keys()) if (name.startsWith(prefix) && name !== current) await caches.delete(name);
  await scope.clients.claim();
}

scope.addEventListener("install", (event) => event.waitUntil(store()));
scope.addEventListener("activate", (event) => event.waitUntil(takeOver()));
scope.addEventListener("message", () => void scope.skipWaiting());
scope.addEventListener("fetch", (event) => {
  const path = event.request.url.replace(/[?#].*/, "").slice(scope.registration.scope.length);
  const file = ["", "index.html"].includes(path) ? "./" : path;
  if (event.request.method !== "GET" || !RELEASE.files.includes(file)) return;
  event.respondWith(caches.match(file, { cacheName: current }).then((stored) => stored ?? fetch(event.request)));
});
