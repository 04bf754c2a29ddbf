// What the browser remembers. Each part is stored under its own key, with a version.

const VERSION = 1;

export interface Saved<Value> {
  value: Value;
  save(changes?: Partial<Value>): void;
}

/** Stored fields override the defaults. Where storage is refused, it lasts until the page closes. */
export function saved<Value extends object>(
  name: string,
  defaults: Value,
  storage = (): Storage => localStorage,
): Saved<Value> {
  const key = `mangala.${name}`;
  const part: Saved<Value> = {
    value: defaults,
    save(changes) {
      Object.assign(part.value, changes);
      try {
        storage().setItem(key, JSON.stringify({ version: VERSION, value: part.value }));
      } catch { /* full or forbidden */ }
    },
  };
  try {
    const stored = JSON.parse(storage().getItem(key) ?? "null");
    if (stored?.version === VERSION) part.value = { ...defaults, ...stored.value };
  } catch { /* damaged or forbidden */ }
  return part;
}

export const settings = saved("settings", {
  theme: "walnut" as "walnut" | "marble" | "obsidian" | "terracotta",
  language: "auto" as "auto" | "en" | "tr",
  speed: "normal" as "normal" | "double" | "instant",
  sound: true,
  barInPlay: true,
  /** STUN servers, with spaces between. */
  stun: "",
});
