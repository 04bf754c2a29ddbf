// Getting games and links out of the page.
import type { Game } from "../../../engine/notation/game.ts";
import { formatGame } from "../../../engine/notation/mpgn/writer.ts";
import { button, h } from "../dom.ts";
import { words } from "../words/words.ts";
import { toast } from "./notices.ts";

/** A page on plain HTTP has no clipboard API, but can still copy a selection. */
function copySelection(text: string): boolean {
  const focused = document.activeElement as HTMLElement | null;
  const area = document.body.appendChild(h("textarea", { class: "unseen" }, text));
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  focused?.focus();
  return copied;
}

export async function copyText(text: string): Promise<void> {
  const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false) || copySelection(text);
  if (copied) toast(words().copied);
  else prompt(words().copyByHand, text);
}

function download(game: Game): void {
  const href = URL.createObjectURL(new Blob([formatGame(game)], { type: "application/x-mpgn" }));
  h("a", { href, download: "game.mpgn" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export function mpgnButtons(game: () => Game): HTMLElement[] {
  return [
    button(words().copyMpgn, () => copyText(formatGame(game()))),
    button(words().downloadMpgn, () => download(game())),
  ];
}

export const linkTo = (route: string): string => `${location.href.split("#")[0]}#${route}`;
