import type { RequestHandler } from 'express';

const SEND_PATH = /^\/api\/v1\/bot\/messages\/?$/i;

/**
 * A send with a trigger header is another use case with another body, so it goes to a route of its own.
 * Every other request pays for one header look-up.
 */
export const routeByTriggerHeader: RequestHandler = (request, _response, next) => {
  const triggerId = request.headers['x-partyflow-trigger-id'];
  if (triggerId && request.method === 'POST' && SEND_PATH.test(request.path))
    request.url = `/api/v1/bot/triggers/${encodeURIComponent(String(triggerId))}/message`;
  next();
};
