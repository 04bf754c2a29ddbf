import { h } from "../dom.ts";

export const toasts: HTMLElement = h("div", { class: "toasts", role: "status" });

export function toast(text: string): void {
  const element = toasts.appendChild(h("p", {}, text));
  setTimeout(() => element.remove(), 2500 + 40 * text.length);
}
