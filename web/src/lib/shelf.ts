import { useSyncExternalStore } from 'react';
import { t } from '../i18n/translate';
import { toast } from '../ui/toasts';
import { windowOwnerId } from './window-owner';

/**
 * Values of one kind that the browser keeps for the signed-in person alone. Each has a storage key of its
 * own, so two windows that write at once do not undo each other.
 */
export class Shelf<Value> {
  private values: ReadonlyMap<string, Value> | undefined;
  private readonly listeners = new Set<() => void>();

  /** @param storage `localStorage` is shared by the person's windows; `sessionStorage` ends with the tab. */
  constructor(
    private readonly kind: string,
    private readonly storage: Storage,
  ) {
    window.addEventListener('storage', ({ key }) => {
      if (key?.startsWith(this.prefix)) this.hold(key.slice(this.prefix.length), this.read(key));
    });
  }

  readonly all = (): ReadonlyMap<string, Value> => {
    const keys = (): string[] => Object.keys(this.storage).filter((key) => key.startsWith(this.prefix));
    this.values ??= new Map(keys().map((key) => [key.slice(this.prefix.length), this.read(key)!]));
    return this.values;
  };

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  get(id: string): Value | undefined {
    return this.all().get(id);
  }

  set(id: string, value: Value): void {
    this.hold(id, value);
    try {
      this.storage.setItem(this.prefix + id, JSON.stringify(value));
    } catch {
      toast(t('The browser’s storage is full, so what you type will not outlast a reload.'), 'error');
    }
  }

  /** Does not bring back a value that was removed meanwhile. */
  update(id: string, change: Partial<Value>): void {
    const held = this.get(id);
    if (held) this.set(id, { ...held, ...change });
  }

  remove(id: string): void {
    this.hold(id, undefined);
    this.storage.removeItem(this.prefix + id);
  }

  private get prefix(): string {
    return `botyard.${windowOwnerId()}.${this.kind}.`;
  }

  private read(key: string): Value | undefined {
    return (JSON.parse(this.storage.getItem(key) ?? 'null') as Value | null) ?? undefined;
  }

  private hold(id: string, value: Value | undefined): void {
    const values = new Map(this.all());
    if (value === undefined) values.delete(id);
    else values.set(id, value);
    this.values = values;
    for (const listener of this.listeners) listener();
  }
}

export function useShelved<Value>(shelf: Shelf<Value>, id: string): Value | undefined {
  return useSyncExternalStore(shelf.subscribe, () => shelf.get(id));
}

export function useShelf<Value>(shelf: Shelf<Value>): Value[] {
  return [...useSyncExternalStore(shelf.subscribe, shelf.all).values()];
}
