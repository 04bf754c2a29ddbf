// The gate that clicks and keys pass, so that one gesture does one thing. `Board.offer` is the gate for moves.
import { setPressed } from "./dom.ts";

const DOUBLE_TAP = { milliseconds: 350, pixels: 24 };
/** A tap's click comes a little after the finger has lifted. */
const CLICK_MILLISECONDS = 100;

/** Properties for a button that people press several times in a row, such as Undo. */
export const REPEATS = { "data-repeats": true };

const repeats = (event?: Event): boolean => (event?.target as Element | undefined)?.closest?.("[data-repeats]") != null;

/** A double click's second half lands on whatever the first has put there, and so does a key that is held down. */
export function ignoreRepeatedInput(): void {
  let last: MouseEvent | undefined;
  let isTouch = false;

  function isSecond(click: MouseEvent): boolean {
    if (!isTouch || !last || click.detail === 0) return click.detail > 1;
    // Not every browser counts taps.
    const distance = Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY);
    return click.timeStamp - last.timeStamp < DOUBLE_TAP.milliseconds && distance < DOUBLE_TAP.pixels;
  }

  function drop(event: Event): void {
    if (!(event.target as Element).closest?.("button, a")) return;
    event.preventDefault();
    event.stopPropagation();
  }

  addEventListener("pointerdown", ({ pointerType }) => void (isTouch = pointerType === "touch"), true);
  addEventListener("click", (click) => {
    if (isSecond(click) && !(repeats(click) && repeats(last))) drop(click);
    last = click;
  }, true);
  addEventListener("keydown", (key) => key.repeat && key.key === "Enter" && !repeats(key) && drop(key), true);
}

/** Tells `fill` which button or link is held down, by a pointer or by the space bar. */
export function watchPresses(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  function press(control?: EventTarget | null): void {
    clearTimeout(timer);
    setPressed((control as Element | undefined)?.closest?.("button, a") ?? null);
  }
  addEventListener("pointerdown", ({ target }) => press(target), true);
  addEventListener("keydown", ({ key, target }) => key === " " && press(target), true);
  addEventListener("click", () => press(), true);
  for (const type of ["pointerup", "pointercancel", "keyup", "contextmenu", "blur"]) {
    addEventListener(type, () => {
      clearTimeout(timer);
      timer = setTimeout(press, CLICK_MILLISECONDS);
    });
  }
}

function keyName({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  return `${ctrlKey || metaKey ? `ctrl+${shiftKey ? "shift+" : ""}` : ""}${key.toLowerCase()}`;
}

/** Keys for as long as a screen is open, except while someone is typing. Holding a plain key down presses it once. */
export function onKeys(signal: AbortSignal, actions: Record<string, () => unknown>): void {
  addEventListener("keydown", (event) => {
    const name = keyName(event);
    const target = event.target as Element;
    const ownsKey = target.matches("textarea, select, input:not([type=checkbox], [type=range], [type=file])") ||
      (target.matches("[type=range]") && /^(arrow|home|end)/.test(name));
    if (event.altKey || ownsKey || !Object.hasOwn(actions, name) || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (!event.repeat || name.length > 1) actions[name]();
  }, { signal });
}

export function onUndoKeys(signal: AbortSignal, travel: (direction: "undo" | "redo") => void): void {
  const redo = (): void => travel("redo");
  onKeys(signal, { "ctrl+z": () => travel("undo"), "ctrl+y": redo, "ctrl+shift+z": redo });
}
