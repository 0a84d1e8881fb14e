import type { ErrorCode } from '../../../src/platform/errors';
import { language } from '../i18n/language';
import { t } from '../i18n/translate';
import { fieldInWords, formatBytes } from '../lib/format';
import { REFUSAL_SUMMARIES } from './refusal-summaries';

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
  [/^templateId /, () => t('This template has been withdrawn.')],
  [/^The database is unavailable/, () => t('Botyard is unavailable for the moment. Try again.')],
];

function inPlainWords({ message, field }: { message: string; field?: string }): string {
  for (const [pattern, reword] of REWORDED) {
    const match = pattern.exec(message);
    if (match) return reword(...match.slice(1));
  }
  return language === 'en' && field && message.startsWith(field)
    ? `The ${fieldInWords(field)}${message.slice(field.length)}`
    : message;
}

export async function refusalOf(response: Response): Promise<ApiError> {
  // A proxy in front of a stopped server answers in HTML.
  const { error } = (await response.json().catch(() => ({}))) as { error?: Refusal };
  if (!error?.message)
    return new ApiError(response.status, t('The server answered {status}.', { status: response.status }));
  const problems = error.details?.length ? error.details : [error];
  const summary = language === 'en' ? [] : [REFUSAL_SUMMARIES[error.code]];
  return new ApiError(response.status, [...summary, ...problems.map(inPlainWords)].join(' '), error.code);
}
