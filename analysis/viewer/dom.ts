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

const nameOf = (control: Element): string | null => control.getAttribute("aria-label") ?? control.textContent;

let pressed: Element | null = null;
const postponed = new Map<Element, Child[]>();

/** A control that is replaced while it is pressed gets no click, so what holds it is not redrawn until it is let go. */
export function setPressed(control: Element | null): void {
  const due = [...postponed];
  pressed = control;
  for (const [element, children] of due) fill(element, children);
}

/** Replaces an element's contents. Lists keep their place, and the focused control's successor takes the focus. */
export function fill(element: Element, ...children: Child[]): void {
  if (element.contains(pressed)) return void postponed.set(element, children);
  postponed.delete(element);
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const namesakes = (): HTMLElement[] =>
    focused
      ? [...element.querySelectorAll<HTMLElement>(focused.tagName)].filter((it) => nameOf(it) === nameOf(focused))
      : [];
  const scrollers = (): Element[] => [...element.querySelectorAll(".scroll")];
  const place = namesakes().indexOf(focused as HTMLElement);
  const offsets = new Map(scrollers().map((it) => [it.className, { left: it.scrollLeft, top: it.scrollTop }]));
  element.replaceChildren(...nodesOf(children));
  for (const scroller of scrollers()) scroller.scrollTo(offsets.get(scroller.className));
  namesakes()[place]?.focus({ preventScroll: true });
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

export const sleep = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Hands out signals, each of which aborts when the next is taken, or when the screen closes. */
export function latestOnly(screen: AbortSignal): () => AbortSignal {
  let controller = new AbortController();
  screen.addEventListener("abort", () => controller.abort());
  return () => {
    controller.abort();
    controller = new AbortController();
    return screen.aborted ? screen : controller.signal;
  };
}

/** Goes to a screen, or draws it again if it is the one that is open. */
export function showScreen(name: string): void {
  if (document.querySelector(`main.${name}`)) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = name;
}

/** A screen draws itself into `root`, and stops all that it started when `signal` aborts. */
export type Screen = (root: HTMLElement, signal: AbortSignal, query: URLSearchParams) => void | Promise<void>;
