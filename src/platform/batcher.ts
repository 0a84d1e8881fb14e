interface Waiting<Item, Result> {
  item: Item;
  resolve: (result: Result) => void;
  reject: (error: unknown) => void;
}

export interface BatchLimits {
  /** How many batches may run at once. */
  lanes: number;
  size: number;
}

/**
 * Lets concurrent calls share one round of work. A call never joins a round that has begun, so its
 * result is as fresh as if it had run alone. `work` answers per item, in order; an Error refuses that item.
 */
export class Batcher<Item, Result> {
  private readonly queue: Waiting<Item, Result>[] = [];
  private running: number = 0;
  private scheduled: boolean = false;

  constructor(
    private readonly limits: BatchLimits,
    private readonly work: (items: Item[]) => Promise<(Result | Error)[]>,
  ) {}

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.queue.push({ item, resolve, reject });
      this.schedule();
    });
  }

  private schedule(): void {
    if (this.scheduled || this.running >= this.limits.lanes || this.queue.length === 0) return;
    this.scheduled = true;
    // Waiting for the end of this turn gathers the requests that arrived together.
    setImmediate(() => {
      this.scheduled = false;
      void this.run(this.queue.splice(0, this.limits.size));
      this.schedule();
    });
  }

  private async run(batch: Waiting<Item, Result>[]): Promise<void> {
    this.running++;
    try {
      const results = await this.work(batch.map(({ item }) => item));
      results.forEach((result, index) => {
        if (result instanceof Error) batch[index]?.reject(result);
        else batch[index]?.resolve(result);
      });
    } catch (error) {
      for (const { reject } of batch) reject(error);
    } finally {
      this.running--;
      this.schedule();
    }
  }
}
