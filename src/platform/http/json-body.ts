import { raw, RequestHandler } from 'express';
import { ApiError } from '../errors.js';

const MOST_BYTES = 1024 * 1024;
const readBytes = raw({ type: () => true, limit: MOST_BYTES });
const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Reads an API request's body as JSON, whatever its Content-Type says, so that plain `curl -d` works. */
export const jsonBody: RequestHandler = (request, response, next) => {
  if (request.method === 'GET' || !/^\/api\//i.test(request.url)) return next();
  readBytes(request, response, (failure?: unknown) => {
    if (failure) return next(refusalOf(failure as Error & { status?: number }));
    try {
      const source = utf8.decode(request.body as Buffer | undefined);
      request.body = source.trim() === '' ? {} : (JSON.parse(source) as unknown);
    } catch (error) {
      return next(new ApiError('invalid_request', `The request body is not ${flawOf(error)}.`));
    }
    next();
  });
};

/** Takes only the position from the parser's message. The rest of it quotes the body, which may hold a secret. */
function flawOf(error: unknown): string {
  if (!(error instanceof SyntaxError)) return 'encoded as UTF-8';
  return `valid JSON${/ at position \d+/.exec(error.message)?.[0] ?? ''}`;
}

function refusalOf({ status, message }: Error & { status?: number }): ApiError {
  return status === 413
    ? new ApiError('payload_too_large', 'The request body must be at most 1 MiB.')
    : new ApiError('invalid_request', `The request body could not be read: ${message}.`);
}
