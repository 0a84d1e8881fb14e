/** The cursor before which every event is done with. */
export class Bookmark {
  /** Resolves when all that was added so far has ended. */
  settled: Promise<boolean> = Promise.resolve(true);

  constructor(
    public cursor?: string,
    private readonly onMove?: (cursor: string) => Promise<void>,
  ) {}

  /** Moves to `cursor` once these events, and all earlier ones, are done with. */
  moveAfter(events: Promise<boolean>[], cursor: string): void {
    this.settled = Promise.all([this.settled, ...events]).then(async (results) => {
      if (results.includes(false)) return false;
      this.cursor = cursor;
      await this.onMove?.(cursor);
      return true;
    });
  }
}
