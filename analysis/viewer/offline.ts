import { isSingleFile } from "./assets.ts";
import { button } from "./dom.ts";
import { showNotice } from "./parts/notices.ts";
import { words } from "./words/words.ts";

/** A new release takes over at the next visit, or sooner if the person agrees. Plain HTTP allows no service worker. */
export async function workOffline(): Promise<void> {
  const workers = navigator.serviceWorker;
  if (!workers || isSingleFile()) return;
  const registration = await workers.register("service_worker.js");
  const takeOver = (): void => {
    workers.addEventListener("controllerchange", () => location.reload());
    registration.waiting?.postMessage(null);
  };
  const watch = (incoming: ServiceWorker | null): void =>
    incoming?.addEventListener("statechange", () => {
      if (incoming.state === "installed" && workers.controller) {
        showNotice("update", () => button(words().update, takeOver, { class: "primary" }));
      }
    });
  if (registration.waiting && workers.controller) takeOver();
  watch(registration.installing);
  registration.addEventListener("updatefound", () => watch(registration.installing));
}
