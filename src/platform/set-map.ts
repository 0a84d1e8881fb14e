const NOTHING: ReadonlySet<never> = new Set();

/** A set of values for each key. Deleting a key's last value deletes the key. */
export class SetMap<Key, Value> {
  private readonly sets = new Map<Key, Set<Value>>();

  get isEmpty(): boolean {
    return this.sets.size === 0;
  }

  add(key: Key, value: Value): void {
    this.sets.set(key, (this.sets.get(key) ?? new Set<Value>()).add(value));
  }

  delete(key: Key, value: Value): void {
    const set = this.sets.get(key);
    if (set?.delete(value) && set.size === 0) this.sets.delete(key);
  }

  get(key: Key): ReadonlySet<Value> {
    return this.sets.get(key) ?? NOTHING;
  }

  keys(): Key[] {
    return [...this.sets.keys()];
  }

  values(): Value[] {
    return [...this.sets.values()].flatMap((set) => [...set]);
  }
}
