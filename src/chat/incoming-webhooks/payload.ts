import { Request, Response, text } from 'express';
import { isObject } from '../../platform/input/rules.js';
import { SlackRefusal } from './slack-refusal.js';

const readText = text({ type: () => true, limit: '1mb' });

function parsed(json: string | null): unknown {
  try {
    return JSON.parse(json ?? '');
  } catch {
    return undefined;
  }
}

/** The body is JSON, or a form with JSON in `payload`. Senders often give the wrong Content-Type for either. */
export async function readPayload(request: Request, response: Response): Promise<Record<string, unknown>> {
  const failure = await new Promise<unknown>((resolve) => readText(request, response, resolve));
  if (isObject(failure))
    throw new SlackRefusal(failure.status === 413 ? 'payload_too_large' : 'invalid_payload');
  const body = (request.body as string | undefined) ?? '';
  const payload = parsed(body) ?? parsed(new URLSearchParams(body).get('payload'));
  if (!isObject(payload)) throw new SlackRefusal('invalid_payload');
  return payload;
}
