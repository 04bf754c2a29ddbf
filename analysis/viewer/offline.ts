import { isSingleFile } from "./assets.ts";
import { button } from "./dom.ts";
import { showClosable } from "./parts/notices.ts";
import { words } from "./words/words.ts";

/** A new release takes over at the next visit, or sooner if the person agrees. Plain HTTP allows no service worker. */
export async function workOffline(): Promise<void> {
  const workers = navigator.serviceWorker;
  if (!workers || isSingleFile()) return;
  const registration = await workers.register("service_worker.js");

  /** Another tab may have let it take over already. */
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
