import { raw, Request, RequestHandler, Response } from 'express';
import { ApiError } from '../errors.js';

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Reads a request's body as JSON, whatever its Content-Type says, so that plain `curl -d` works. */
export function jsonReader(mostMiB: number): (request: Request, response: Response) => Promise<unknown> {
  const readBytes = raw({ type: () => true, limit: mostMiB * 1024 * 1024 });
  return async (request, response) => {
    const failure = await new Promise<unknown>((resolve) => readBytes(request, response, resolve));
    if (failure) throw refusalOf(failure as Error & { status?: number }, mostMiB);
    try {
      const source = utf8.decode(request.body as Buffer | undefined);
      request.body = source.trim() === '' ? {} : (JSON.parse(source) as unknown);
      return request.body as unknown;
    } catch (error) {
      throw new ApiError('invalid_request', `The request body is not ${flawOf(error)}.`);
    }
  };
}

const readApiBody = jsonReader(1);

export const jsonBody: RequestHandler = (request, response, next) => {
  if (request.method === 'GET' || !/^\/api\//i.test(request.url)) return next();
  readApiBody(request, response).then(() => next(), next);
};

/** Takes only the position from the parser's message. The rest of it quotes the body, which may hold a secret. */
function flawOf(error: unknown): string {
  if (!(error instanceof SyntaxError)) return 'encoded as UTF-8';
  return `valid JSON${/ at position \d+/.exec(error.message)?.[0] ?? ''}`;
}

function refusalOf({ status, message }: Error & { status?: number }, mostMiB: number): ApiError {
  return status === 413
    ? new ApiError('payload_too_large', `The request body must be at most ${mostMiB} MiB.`)
    : new ApiError('invalid_request', `The request body could not be read: ${message}.`);
}
