export type Child = Node | string | number | false | null | undefined | Child[];
type Props = Record<string, unknown>;

const nodesOf = (children: Child[]): (Node | string)[] =>
  (children as unknown[]).flat(Infinity).filter((child) => child === 0 || child).map((child) =>
    child instanceof Node ? child : String(child)
  );

/** Makes an element. `onclick` and the like add listeners. Strings are always text, never markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  props: Props = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/** Replaces an element's contents. If that removes the focused control, its successor of the same name takes the focus. */
export function fill(element: Element, ...children: Child[]): void {
  const nameOf = (control: Element): string | null => control.getAttribute("aria-label") ?? control.textContent;
  const focused = element.contains(document.activeElement) ? document.activeElement! : undefined;
  element.replaceChildren(...nodesOf(children));
  if (focused) {
    [...element.querySelectorAll<HTMLElement>(focused.tagName)].find((next) => nameOf(next) === nameOf(focused))
      ?.focus();
  }
}

export function button(label: Child, onclick: () => unknown, props: Props = {}): HTMLButtonElement {
  return h("button", { type: "button", onclick, ...props }, label);
}

export const row = (...children: Child[]): HTMLElement => h("div", { class: "row" }, children);

export const stack = (...children: Child[]): HTMLElement => h("div", { class: "stack" }, children);

export function select<Value extends string>(
  label: string,
  options: Record<Value, string>,
  value: Value,
  onChange: (value: Value) => void,
): HTMLElement {
  const choices = Object.entries<string>(options).map(([key, text]) =>
    h("option", { value: key, selected: key === value }, text)
  );
  const control = h("select", { "aria-label": label, onchange: () => onChange(control.value as Value) }, choices);
  return h("label", { class: "field" }, label, control);
}

export function checkbox(label: string, checked: boolean, onChange: (checked: boolean) => void): HTMLElement {
  const control = h("input", { type: "checkbox", checked, onchange: () => onChange(control.checked) });
  return h("label", { class: "check" }, control, label);
}

export function dataTable(heads: Child[], rows: Child[][]): HTMLElement {
  const head = h("thead", {}, h("tr", {}, heads.map((cell) => h("th", {}, cell))));
  const body = h("tbody", {}, rows.map((cells) => h("tr", {}, cells.map((cell) => h("td", {}, cell)))));
  return h("div", { class: "scroll", tabindex: 0 }, h("table", {}, head, body));
}

/** Keys for as long as a screen is open, except while someone is typing. */
export function onKeys(signal: AbortSignal, actions: Record<string, () => unknown>): void {
  addEventListener("keydown", (event) => {
    const name = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.key.toLowerCase()}`;
    const target = event.target as Element;
    const ownsKey = target.matches("textarea, select, input:not([type=checkbox], [type=range], [type=file])") ||
      (target.matches("[type=range]") && /^(arrow|home|end)/.test(name));
    if (event.altKey || ownsKey || !Object.hasOwn(actions, name) || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    actions[name]();
  }, { signal });
}

export const sleep = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A screen draws itself into `root`, and stops all that it started when `signal` aborts. */
export type Screen = (root: HTMLElement, signal: AbortSignal, query: URLSearchParams) => void | Promise<void>;
