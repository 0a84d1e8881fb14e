import type { Page } from './types';

export const API_ROOT = '/api/v1';
export const LARGEST_PAGE = 100;

export type Params = Record<string, string | number | boolean | null | undefined>;

export class ApiError extends Error {
  /** @param status 0 when no answer came. */
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }

  get isTransient(): boolean {
    return this.status === 0 || this.status >= 500;
  }
}

interface ErrorBody {
  error?: { message?: string };
}

async function request<Result>(
  method: string,
  path: string,
  body?: object,
  headers?: Record<string, string>,
): Promise<Result> {
  const response = await fetch(API_ROOT + path, {
    method,
    headers: { ...(body && { 'content-type': 'application/json' }), ...headers },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new ApiError(0, 'Botyard cannot be reached. Check your connection and try again.');
  });
  if (response.ok) return (response.status === 204 ? undefined : await response.json()) as Result;

  // A proxy in front of a stopped server answers in HTML.
  const refusal = (await response.json().catch(() => ({}))) as ErrorBody;
  throw new ApiError(response.status, refusal.error?.message ?? `The server answered ${response.status}.`);
}

function withParams(path: string, params: Params): string {
  const given = Object.entries(params).filter(
    ([, value]) => value !== undefined && value !== null && value !== '',
  );
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length > 0 ? `${path}?${query}` : path;
}

export const api = {
  get: <Result>(path: string, params: Params = {}): Promise<Result> =>
    request('GET', withParams(path, params)),
  post: <Result>(path: string, body: object = {}, idempotencyKey?: string): Promise<Result> =>
    request('POST', path, body, idempotencyKey ? { 'idempotency-key': idempotencyKey } : {}),
  put: <Result>(path: string, body?: object): Promise<Result> => request('PUT', path, body),
  patch: <Result>(path: string, body: object): Promise<Result> => request('PATCH', path, body),
  delete: <Result>(path: string): Promise<Result> => request('DELETE', path),
};

/** Follows a list to its end, or until `isEnough` says so. */
export async function collect<Item>(
  path: string,
  params: Params = {},
  isEnough: (items: Item[]) => boolean = () => false,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | null = null;
  do {
    const page: Page<Item> = await api.get(path, { ...params, limit: LARGEST_PAGE, cursor });
    items.push(...page.data);
    cursor = page.nextCursor;
  } while (cursor && !isEnough(items));
  return items;
}
