import type { ErrorCode } from '../../../src/platform/errors';
import { language } from '../i18n/language';
import { inReadersWords } from '../i18n/server-words';
import { t } from '../i18n/translate';
import { fieldInWords, formatBytes, humanise } from '../lib/format';
import { formatMoney } from '../lib/money';

/** What each code means, for a refusal that has no translation. */
const REFUSAL_SUMMARIES: Record<ErrorCode, string> = {
  invalid_request: t('The request is not valid.'),
  unauthorized: t('Your sign-in could not be confirmed.'),
  spend_limit_reached: t('The spend cap is reached.'),
  forbidden: t('You are not allowed to do this.'),
  not_found: t('It was not found.'),
  not_supported: t('This is not supported.'),
  conflict: t('This conflicts with what is there now.'),
  idempotency_conflict: t('This clashes with an earlier try of the same request.'),
  limit_reached: t('A limit is reached.'),
  expired: t('This has expired.'),
  payload_too_large: t('This is too large.'),
  rate_limited: t('There were too many requests. Wait a little.'),
  internal: t('Something went wrong on the server.'),
  upstream_error: t('An outside service failed.'),
  unavailable: t('The service is unavailable for the moment.'),
};

interface Refusal {
  code: ErrorCode;
  message: string;
  details: { field: string; message: string }[];
}

export class ApiError extends Error {
  /** @param status 0 when no answer came. */
  constructor(
    readonly status: number,
    message: string,
    readonly code?: string,
    /** As the server worded it. */
    readonly refusal?: Refusal,
  ) {
    super(message);
  }
}

/** No answer came, or the server failed. Another try may succeed, and a write may have been made. */
export const isTransient = (error: unknown): boolean =>
  error instanceof ApiError && (error.status === 0 || error.status >= 500);

/** The API writes for programmers. These of its sentences would not help a person. */
const REWORDED: [RegExp, (...parts: string[]) => string][] = [
  [
    /^fileSize must be at most (\d+) bytes/,
    (bytes) => t('A file can be {size} at most.', { size: formatBytes(Number(bytes)) }),
  ],
  [/^fileSize must be an integer/, () => t('This file is empty.')],
  [/^deliveryMode can be webhook only/, () => t('Make a webhook signing secret first, under Credentials.')],
  [/needs the admin scope|credential cannot make a wider key/, () => t('Only an administrator can do this.')],
  [/^A hosted bot has no token/, () => t('A hosted bot has no token.')],
  [
    /^The bot has reached its cap of (\d+) micro-cents/,
    (cap) =>
      t('The bot has reached its cap of {amount} for this month.', { amount: formatMoney(Number(cap)) }),
  ],
  [/^templateId /, () => t('This template has been withdrawn.')],
  [/^The database is unavailable/, () => t('Botyard is unavailable for the moment. Try again.')],
];

type LabelOf = (field: string) => string | undefined;

/** The names of policies, such as `ask_every_time`, end some sentences. */
const withoutCodes = (text: string): string =>
  text.replace(/(?<=, )[a-z]+(?:_[a-z]+)+(?=\.$)/, (code) => humanise(code).toLowerCase());

function inPlainWords({ message, field }: { message: string; field?: string }, labelOf?: LabelOf): string {
  for (const [pattern, reword] of REWORDED) {
    const match = pattern.exec(message);
    if (match) return reword(...match.slice(1));
  }
  if (!field || !message.startsWith(field)) return inReadersWords(message);
  const problem = withoutCodes(inReadersWords(message.slice(field.length + 1)));
  const label = labelOf?.(field);
  return label
    ? t('“{label}” {problem}', { label, problem })
    : t('The {field} {problem}', { field: fieldInWords(field), problem });
}

function wordsFor(refusal: Refusal, labelOf?: LabelOf): string {
  const problems = refusal.details?.length ? refusal.details : [refusal];
  const words = problems.map((problem) => inPlainWords(problem, labelOf)).join(' ');
  const isUntranslated = language !== 'en' && words === refusal.message;
  return isUntranslated ? `${REFUSAL_SUMMARIES[refusal.code]} ${words}` : words;
}

/** The same refusal, with its fields called what a form calls them. */
export function withLabels(error: unknown, labelOf: LabelOf): unknown {
  if (!(error instanceof ApiError) || !error.refusal) return error;
  return new ApiError(error.status, wordsFor(error.refusal, labelOf), error.code, error.refusal);
}

export async function refusalOf(response: Response): Promise<ApiError> {
  // A proxy in front of a stopped server answers in HTML.
  const { error } = (await response.json().catch(() => ({}))) as { error?: Refusal };
  if (!error?.message)
    return new ApiError(response.status, t('The server answered {status}.', { status: response.status }));
  return new ApiError(response.status, wordsFor(error), error.code, error);
}
