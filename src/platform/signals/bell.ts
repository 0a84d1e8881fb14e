/** Wakes one waiter. A ring that comes before the wait is kept, so "read, then wait" misses nothing. */
export class Bell {
  private rung: boolean = false;
  private wake?: () => void;

  readonly ring = (): void => {
    this.rung = true;
    this.wake?.();
  };

  async wait(timeoutMs?: number): Promise<void> {
    if (!this.rung) {
      const timer = timeoutMs === undefined ? undefined : setTimeout(this.ring, timeoutMs);
      await new Promise<void>((resolve) => (this.wake = resolve));
      clearTimeout(timer);
    }
    this.rung = false;
  }
}
