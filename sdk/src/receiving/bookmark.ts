/** The cursor before which every event is done with. */
export class Bookmark {
  /** Resolves when `onMove` has been told of every move so far. */
  saved: Promise<void> = Promise.resolve();
  /** The cursor before each unfinished event, in the order of the stream. */
  private readonly unfinished = new Set<{ before?: string }>();
  /** The cursor of the last event that was added. */
  latest?: string;

  constructor(
    public cursor: string | undefined,
    private readonly onMove: (cursor: string) => Promise<void>,
  ) {
    this.latest = cursor;
  }

  /** Moves to `cursor` once this event, and all earlier ones, are done with. */
  async moveAfter(isDone: Promise<boolean>, cursor: string): Promise<void> {
    const place = { before: this.latest };
    this.unfinished.add(place);
    this.latest = cursor;
    if (!(await isDone)) return;
    this.unfinished.delete(place);
    const [oldest] = this.unfinished;
    const reached = oldest ? oldest.before : this.latest;
    if (!reached || reached === this.cursor) return;
    this.cursor = reached;
    this.saved = this.saved.then(() => this.onMove(reached));
  }
}
