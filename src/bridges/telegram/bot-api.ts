import type { ApiMethods, ApiResponse, Message, Opts } from 'grammy/types';
import { readUpTo } from '../../platform/outside/connections.js';
import { Access, PlatformFailure } from '../platform.js';

const ANSWER_MS = 30_000;
const UPLOAD_MS = 120_000;
const MOST_ANSWER_BYTES = 8 * 1024 * 1024;

type Methods = Omit<ApiMethods, 'sendDocument'> & {
  sendDocument(
    parameters: Omit<Opts<'sendDocument'>, 'document'> & { document: File },
  ): Message.DocumentMessage;
};
type Result<Method extends keyof Methods> = ReturnType<Methods[Method]>;

function bodyOf(parameters: object): { headers?: Record<string, string>; body: string | FormData } {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  if (!given.some(([, value]) => value instanceof File))
    return { headers: { 'content-type': 'application/json' }, body: JSON.stringify(parameters) };
  const body = new FormData();
  for (const [name, value] of given)
    body.set(name, value instanceof File || typeof value === 'string' ? value : JSON.stringify(value));
  return { body };
}

async function readAnswer({ body }: Response): Promise<Partial<ApiResponse<unknown>> | null> {
  try {
    const bytes = body && (await readUpTo(body, MOST_ANSWER_BYTES));
    return bytes ? (JSON.parse(bytes.toString()) as ApiResponse<unknown> | null) : null;
  } catch {
    return null;
  }
}

function telegramFailure(code: number, description: string, retryAfterSeconds: number = 0): PlatformFailure {
  const said = `Telegram answered ${code}: ${description}`;
  // A token that is not even well formed gets 404.
  if (code === 401 || code === 404)
    return new PlatformFailure(
      'revoked',
      `Telegram does not accept the token (${code}). Copy it from BotFather.`,
    );
  if (code === 409)
    return new PlatformFailure(
      'unavailable',
      `Another program gets this bot's updates, or it has a webhook. ${said}`,
    );
  if (code === 429)
    return new PlatformFailure('rate_limited', said, { retryAfterMs: retryAfterSeconds * 1000 });
  return new PlatformFailure(code >= 500 ? 'unknown' : 'refused', said);
}

/** Telegram's Bot API. grammY gives the types; its client cannot go through the guarded `fetch` with a file. */
export class BotApi {
  private readonly tokenInPath: string;

  constructor(
    private readonly access: Access,
    private readonly signal: AbortSignal,
  ) {
    this.tokenInPath = `bot${encodeURIComponent(access.token).replace('%3A', ':')}`;
  }

  async call<Method extends keyof Methods>(
    method: Method,
    ...[parameters]: Parameters<Methods[Method]>
  ): Promise<Result<Method>> {
    const request = bodyOf(parameters ?? {});
    // A timer of its own, because a timeout signal that only `AbortSignal.any` holds may be collected.
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), request.headers ? ANSWER_MS : UPLOAD_MS);
    const signal = AbortSignal.any([this.signal, late.signal]);
    try {
      const url = `${this.access.apiUrl}/${this.tokenInPath}/${method}`;
      const response = await this.access.fetch(url, { method: 'POST', ...request, signal });
      const answer = await readAnswer(response);
      if (answer?.ok) return answer.result as Result<Method>;
      if (response.status === 413) throw telegramFailure(413, 'the file is too large');
      if (answer?.ok !== false)
        throw new PlatformFailure(
          'unknown',
          `The answer (${response.status}) was not one of Telegram's Bot API.`,
        );
      const { retry_after: retryAfter, migrate_to_chat_id: movedTo } = answer.parameters ?? {};
      // The call is not repeated there, where its message ids would name other people's messages.
      if (movedTo)
        throw new PlatformFailure('refused', 'The group has become a supergroup.', {
          movedTo: String(movedTo),
        });
      throw telegramFailure(answer.error_code ?? response.status, String(answer.description), retryAfter);
    } finally {
      clearTimeout(timer);
    }
  }

  async openFile(path: string): Promise<AsyncIterable<Uint8Array>> {
    const url = `${this.access.apiUrl}/file/${this.tokenInPath}/${path.split('/').map(encodeURIComponent).join('/')}`;
    const { ok, status, body } = await this.access.fetch(url, { signal: this.signal });
    if (ok && body) return body;
    await body?.cancel();
    throw new PlatformFailure(
      status >= 500 ? 'unavailable' : 'refused',
      `Telegram answered ${status} for a file.`,
    );
  }
}
