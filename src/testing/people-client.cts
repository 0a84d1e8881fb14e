/** The People API, as one person. */
export class PeopleClient {
  constructor(
    readonly url: string,
    private readonly key: string,
  ) {}

  /** `path` is under `/api/v1`. A refusal throws. */
  async request<Answer = unknown>(method: string, path: string, body?: object): Promise<Answer> {
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers: { Authorization: `Bearer ${this.key}`, 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`);
    return JSON.parse(text || 'null') as Answer;
  }

  /** Every item of a paged list. */
  async list<Item = unknown>(path: string, query: Record<string, string> = {}): Promise<Item[]> {
    const items: Item[] = [];
    const search = new URLSearchParams({ limit: '100', ...query });
    for (;;) {
      const page = await this.request<{ data: Item[]; nextCursor: string | null }>(
        'GET',
        `${path}?${search.toString()}`,
      );
      items.push(...page.data);
      if (!page.nextCursor) return items;
      search.set('cursor', page.nextCursor);
    }
  }
}
