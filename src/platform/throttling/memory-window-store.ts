import { Window, WindowStore } from './window-store.js';

const SWEEP_MS = 10_000;

export class MemoryWindowStore extends WindowStore {
  private readonly windows = new Map<string, { hits: number; endsAt: number }>();
  private nextSweepAt: number = 0;

  add(key: string, hits: number, windowMs: number): Promise<Window> {
    const now = performance.now();
    if (now > this.nextSweepAt) this.sweep(now);
    let window = this.windows.get(key);
    if (!window || window.endsAt <= now)
      this.windows.set(key, (window = { hits: 0, endsAt: now + windowMs }));
    window.hits += hits;
    return Promise.resolve({ hits: window.hits, remainingMs: window.endsAt - now });
  }

  private sweep(now: number): void {
    for (const [key, { endsAt }] of this.windows) if (endsAt <= now) this.windows.delete(key);
    this.nextSweepAt = now + SWEEP_MS;
  }
}
