import { randomUUID } from 'node:crypto';
import type { Request, RequestHandler, Response } from 'express';
import { Log } from '../log.js';
import { Metrics } from '../operations/metrics.js';

const HEADER = 'X-Request-Id';

export function requestIdOf(response: Response): string {
  return String(response.getHeader(HEADER));
}

/**
 * Gives each request an id, and logs and counts it. The log gets the route's pattern and not the URL, because a URL
 * can hold a signature.
 */
export function requestLog(log: Log, metrics: Metrics): RequestHandler {
  return (request: Request, response: Response, next) => {
    const started = performance.now();
    const requestId = randomUUID();
    response.setHeader(HEADER, requestId);
    response.on('close', () => {
      const { method } = request;
      const route = (request.route as { path: string } | undefined)?.path ?? 'none';
      const ms = performance.now() - started;
      metrics.countRequest(method, route, response.statusCode, ms / 1000);
      log.info('request', { requestId, method, route, status: response.statusCode, ms: Math.round(ms) });
    });
    next();
  };
}
