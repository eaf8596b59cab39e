type Table = Record<string, unknown>;

const isTable = (value: unknown): value is Table => typeof value === 'object' && value !== null;

/**
 * The properties of a stored state that this process's type does not read, since a newer process has added them. Each belongs to
 * an object of the state that a handler gets, and follows that object if the handler moves it, as within a list.
 */
export class UnreadProperties {
  readonly #byOwner = new Map<unknown, [name: string, value: unknown][]>();
  readonly #root: unknown;

  /** `stored` is the JSON that `state` was read from, and `read` is `state` as JSON. */
  constructor(state: unknown, stored: unknown, read: unknown) {
    this.#root = state;
    this.#collect(state, stored, read);
  }

  get isEmpty(): boolean {
    return this.#byOwner.size === 0;
  }

  /**
   * Adds the properties to `written`, which is the handler's `state` as JSON. False if an object that has some is gone: nothing
   * shows whether the handler has removed it, replaced it or copied it.
   */
  restore(state: unknown, written: unknown): boolean {
    const missing = new Set(this.#byOwner.keys());
    const visit = (owner: unknown, value: unknown, json: unknown) => {
      if (!isTable(value) || !isTable(json)) return;
      for (const [name, item] of Object.entries(json)) visit(value[name], value[name], item);
      if (Array.isArray(json)) return;
      missing.delete(owner);
      for (const [name, item] of this.#byOwner.get(owner) ?? [])
        if (!Object.hasOwn(json, name)) Object.defineProperty(json, name, { value: item, enumerable: true });
    };
    // A state that the handler has assigned is still that of the same instance.
    visit(this.#root, state, written);
    return missing.size === 0;
  }

  #collect(owner: unknown, stored: unknown, read: unknown): void {
    if (!isTable(stored) || !isTable(read)) return;
    const entries = Object.entries(stored);
    const unread = entries.filter(([name]) => !Object.hasOwn(read, name));
    if (unread.length > 0) this.#byOwner.set(owner, unread);
    for (const [name, value] of entries)
      if (Object.hasOwn(read, name)) this.#collect(isTable(owner) ? owner[name] : undefined, value, read[name]);
  }
}
