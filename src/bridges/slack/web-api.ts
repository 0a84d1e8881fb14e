import { Logger, LogLevel, WebAPIPlatformError, WebAPIRequestError, WebClientOptions } from '@slack/web-api';
import { readUpTo, secondsAsked } from '../../platform/outside/connections.js';
import { NoAnswer } from '../../platform/outside/outside-client.js';
import { Access, PlatformFailureKind, PlatformFailure } from '../platform.js';
import { NEEDED_SCOPES } from './manifest.js';

const CALL_TIMEOUT_MS = 30_000;
const MOST_ANSWER_BYTES = 8 * 1024 * 1024;
const USUAL_RETRY_SECONDS = 10;

export type TokenField = 'token' | 'appToken';

const TOKEN_NAMES: Record<TokenField, string> = { token: 'bot token', appToken: 'app-level token' };

/** Slack's error codes by what they mean for a call. Any other is a refusal of that one call. */
const KINDS: [RegExp, PlatformFailureKind][] = [
  [/^(invalid_auth|not_authed|account_inactive|token_(revoked|expired)|not_allowed_token_type)$/, 'revoked'],
  [/^(ratelimited|rate_limited)$/, 'rate_limited'],
  [
    /^(service_unavailable|request_timeout|team_added_to_org|org_login_required|accesslimited)$/,
    'unavailable',
  ],
  // Slack says of these two that a part of the call may have succeeded.
  [/^(internal_error|fatal_error)$/, 'unknown'],
];

const ignore = (): void => undefined;

/** The libraries would log what people wrote, and socket URLs with their tickets. */
export const SILENT: Logger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => LogLevel.ERROR,
};

export function lacksScopes(field: TokenField, scopes: string[]): PlatformFailure {
  const message = `Slack's ${TOKEN_NAMES[field]} lacks these scopes: ${scopes.join(', ')}.`;
  return new PlatformFailure('revoked', message, { field });
}

function rateLimited(seconds: number = USUAL_RETRY_SECONDS): PlatformFailure {
  return new PlatformFailure('rate_limited', 'Slack asks for fewer calls.', { retryAfterMs: seconds * 1000 });
}

/** The failure that a status other than 200 stands for. */
export function failureOfStatus(
  { status, headers }: Response,
  otherwise: PlatformFailureKind,
): PlatformFailure {
  if (status === 429) return rateLimited(secondsAsked(headers.get('retry-after') ?? undefined));
  return new PlatformFailure(status >= 500 ? 'unknown' : otherwise, `Slack answered HTTP ${status}.`);
}

/** What a library threw, as a `PlatformFailure` or a `NoAnswer`. It quotes only what has the shape of a code. */
export function slackFailureOf(error: unknown, field: TokenField): unknown {
  if (error instanceof WebAPIRequestError) return error.original;
  if (!(error instanceof WebAPIPlatformError)) return error;
  const { error: code, needed, response_metadata } = error.data as typeof error.data & { needed?: unknown };
  if (!/^[a-z_0-9]{1,60}$/.test(String(code)) || !code)
    return new PlatformFailure('unknown', "The answer is not one of Slack's Web API.");

  if (code === 'missing_scope') {
    const scopes = String(needed).match(/[a-z_.]+:[a-z_.]+/g) ?? [];
    // Without one of the further scopes, only one kind of chat is out of reach.
    if (field === 'appToken' || scopes.every((scope) => NEEDED_SCOPES.includes(scope)))
      return lacksScopes(field, scopes);
  }
  const kind = KINDS.find(([pattern]) => pattern.test(code))?.[1] ?? 'refused';
  if (kind === 'rate_limited') return rateLimited(response_metadata?.retryAfter);
  return kind === 'revoked'
    ? new PlatformFailure(kind, `Slack does not accept the ${TOKEN_NAMES[field]} (${code}).`, { field })
    : new PlatformFailure(kind, `Slack answered ${code}.`);
}

/** A call of the Web API, whose failure is told in the core's terms. */
export async function answerOf<Result>(call: Promise<Result>, field: TokenField = 'token'): Promise<Result> {
  try {
    return await call;
  } catch (error) {
    throw slackFailureOf(error, field);
  }
}

/** For a client that tries each call once, through the guard, within a time and a size. */
export function clientOptions(access: Access, signal: AbortSignal): WebClientOptions {
  return {
    slackApiUrl: new URL(access.apiUrl).pathname === '/' ? `${access.apiUrl}/api` : access.apiUrl,
    logger: SILENT,
    retryConfig: { retries: 0 },
    timeout: CALL_TIMEOUT_MS,
    fetch: async (url, init) => {
      const response = await access.fetch(url, {
        ...(init as RequestInit),
        signal: AbortSignal.any([signal, init?.signal ?? signal]),
      });
      const body = response.body && (await readUpTo(response.body, MOST_ANSWER_BYTES).catch(() => undefined));
      if (response.status !== 200) throw failureOfStatus(response, 'unavailable');
      if (!body) throw new NoAnswer('its answer broke off or was too long', 'lost');
      // The library would unpack an answer of any size that calls itself gzip.
      const headers = new Headers(response.headers);
      headers.delete('content-type');
      return new Response(body, { headers });
    },
  };
}
