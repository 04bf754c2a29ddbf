// What the browser remembers. Each part is stored under its own key, with a version. A part is read again whenever it is
// used and only the changed fields are written over it, so one tab never undoes another's work.

interface SavedOptions<Value> {
  /** It belongs to one tab, and lasts until that is closed. */
  perTab?: boolean;
  /** The first turns a value of version 1 into one of version 2, and so on. */
  migrations?: ((older: never) => object)[];
  /** Turns what JSON kept into the value. It throws if that is damaged. */
  revive?: (stored: never) => Value;
  /** A field whose entries are never taken away, even by a tab that writes at the same moment. */
  progress?: keyof Value;
  /** A larger value is not stored, so that it leaves room for the others. */
  mostCharacters?: number;
}

const unstored = new Set<object>();

/** Whether something would be lost with the page, since the browser did not store it. */
export const hasUnstoredWork = (): boolean => unstored.size > 0;

/** Fires `change` when a part first fails to be stored, and when it is stored again. */
export const storeEvents = new EventTarget();

export class Saved<Value extends object> {
  readonly #key: string;
  readonly #version: number;
  #value: Value;
  /** As it was last read or written. */
  #text?: string | null;
  #isOfLaterRelease = false;

  constructor(name: string, private readonly defaults: Value, private readonly options: SavedOptions<Value> = {}) {
    this.#key = `mangala.${name}`;
    this.#version = 1 + (options.migrations?.length ?? 0);
    this.#value = defaults;
  }

  /** Even naming a storage throws where it is forbidden. */
  #withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
    try {
      return use(this.options.perTab ? sessionStorage : localStorage);
    } catch {
      return undefined;
    }
  }

  #parse(text: string): Value {
    const { migrations = [], revive } = this.options;
    try {
      const { version, value } = JSON.parse(text);
      this.#isOfLaterRelease = version > this.#version;
      if (this.#isOfLaterRelease) return this.#value;
      const stored = migrations.slice(version - 1).reduce((older, migrate) => migrate(older as never), value);
      const fields = Object.entries(this.defaults).map(([name, usual]) => {
        const fits = usual === null || (typeof stored[name] === typeof usual && stored[name] !== null);
        return [name, fits ? stored[name] ?? usual : usual];
      });
      return revive ? revive(Object.fromEntries(fields) as never) : Object.fromEntries(fields);
    } catch {
      this.#withStorage((storage) => storage.setItem(`${this.#key}.damaged`, text));
      return this.defaults;
    }
  }

  get value(): Readonly<Value> {
    if (this.options.perTab && this.#text !== undefined) return this.#value;
    const text = this.#withStorage((storage) => storage.getItem(this.#key)) ?? null;
    if (text === this.#text) return this.#value;
    const known = this.#value;
    this.#text = text;
    this.#isOfLaterRelease = false;
    this.#value = text === null ? this.defaults : this.#parse(text);
    if (text !== null) this.#restoreProgress(known);
    return this.#value;
  }

  #restoreProgress(known: Value): void {
    const { progress } = this.options;
    if (!progress) return;
    const [ours, theirs] = [known[progress], this.#value[progress]] as object[];
    const lacksSome = Object.keys(ours).some((key) => !(key in theirs));
    if (lacksSome) this.save({ [progress]: { ...ours, ...theirs } } as Partial<Value>);
  }

  save(changes: Partial<Value>): void {
    const { mostCharacters = Infinity, perTab } = this.options;
    this.#value = { ...this.value, ...changes };
    const text = JSON.stringify({ version: this.#version, value: this.#value });
    const isAllowed = !this.#isOfLaterRelease && text.length <= mostCharacters;
    if (isAllowed && this.#withStorage((storage) => (storage.setItem(this.#key, text), true))) {
      this.#text = text;
      if (unstored.delete(this)) storeEvents.dispatchEvent(new Event("change"));
    } else if (!unstored.has(this)) {
      // After a reload, a tab should not seem to be where it was some time ago.
      if (perTab && !this.#isOfLaterRelease) this.#withStorage((storage) => storage.removeItem(this.#key));
      unstored.add(this);
      storeEvents.dispatchEvent(new Event("change"));
    }
  }

  /** Calls back when another tab has changed it. */
  follow(signal: AbortSignal | undefined, onChange: () => void): void {
    addEventListener("storage", ({ key }) => (key ?? this.#key) === this.#key && onChange(), { signal });
  }
}

/** Tells one stored thing from all others, in any tab. */
export const newId = (): string => Math.random().toString(36).slice(2);
