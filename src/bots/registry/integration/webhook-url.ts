import { urlProblem } from '../../../platform/outside/addresses.js';

/** What is wrong with a webhook target while private ones are not allowed. */
export function publicUrlProblem(url: string): string | undefined {
  return urlProblem(url, 'public', 'unless the server sets WEBHOOK_ALLOW_PRIVATE');
}
