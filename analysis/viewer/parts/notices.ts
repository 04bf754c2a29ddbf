// What the page tells and asks: a toast for what has just happened, a notice for as long as something is so, and a
// dialog for a question.
import { button, type Child, fill, h, row, stack } from "../dom.ts";
import { words } from "../words/words.ts";

const toasts = h("div", { class: "toasts" });
const list = h("div");
const lasting = new Map<string, () => Child>();

export const messages: HTMLElement = h("div", { class: "messages", role: "status" }, toasts, list);

export function toast(text: string): void {
  const element = toasts.appendChild(h("p", {}, text));
  setTimeout(() => element.remove(), 2500 + 40 * text.length);
}

export function drawNotices(): void {
  fill(list, [...lasting.values()].map((contents) => h("div", { class: "notice row" }, contents())));
}

/** A notice stays, on every screen, until it is withdrawn or another takes its name. */
export function showNotice(name: string, contents: () => Child): void {
  lasting.set(name, contents);
  drawNotices();
}

export function withdrawNotice(name: string): void {
  if (lasting.delete(name)) drawNotices();
}

/** A notice that the person withdraws. */
export function showClosable(name: string, contents: () => Child): void {
  showNotice(name, () => [contents(), button(words().close, () => withdrawNotice(name))]);
}

/** What stands in place of a screen or a panel. A browser tries a script that failed only after a reload. */
export function loadFailure(error: unknown): HTMLElement {
  const say = words();
  console.warn(error);
  return h(
    "div",
    { class: "row", role: "alert" },
    h("p", {}, say.loadFailed),
    button(say.reload, () => location.reload()),
  );
}

/** Asks before something that cannot be undone. The safe answer is the highlighted one, and clocks go on meanwhile. */
export function agrees(question: string, yes: string, no: string = words().cancel): Promise<boolean> {
  const answers = row(
    button(yes, () => dialog.close("yes")),
    button(no, () => dialog.close(), { class: "primary", autofocus: true }),
  );
  const dialog = h("dialog", { "aria-label": question, class: "question" }, stack(h("p", {}, question), answers));
  document.body.appendChild(dialog).showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
