import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, RequestListener } from 'node:http';
import { waitAtMost } from '../backoff.js';
import type { BotEvent } from '../wire/events.js';
import type { Dispatcher } from './dispatcher.js';

const TOLERANCE_SECONDS = 300;
/** Room for a delivery with 50 long messages of context. */
const MOST_BYTES = 16 * 1024 * 1024;
/** Within the 10 seconds after which the server would deliver the event again. */
const HOLD_MS = 5000;

export interface SignedDelivery {
  /** `X-PartyFlow-Timestamp`. */
  timestamp: string;
  /** `X-PartyFlow-Signature`. */
  signature: string;
  /** As it came, not parsed and written out again. */
  body: string | Uint8Array;
}

/** Whether Botyard signed this delivery within the last five minutes. */
export function verifySignature(secret: string, { timestamp, signature, body }: SignedDelivery): boolean {
  const digest = createHmac('sha256', secret).update(`v1:${timestamp}:`).update(body).digest('hex');
  const [expected, given] = [Buffer.from(`sha256=${digest}`), Buffer.from(signature)];
  const isFresh = Math.abs(Date.now() / 1000 - Number(timestamp)) <= TOLERANCE_SECONDS;
  return isFresh && given.length === expected.length && timingSafeEqual(given, expected);
}

export function webhookListener(secret: string, dispatcher: Dispatcher): RequestListener {
  return (request, response) => {
    void receive(secret, dispatcher, request)
      .catch((error: unknown) => {
        dispatcher.report(error);
        return 500;
      })
      .then((status) => response.writeHead(status).end());
  };
}

async function receive(secret: string, dispatcher: Dispatcher, request: IncomingMessage): Promise<number> {
  if (request.method !== 'POST') return 405;
  if (request.readableEnded)
    throw new Error('The webhook needs the raw body: mount it before any body parser.');
  const body = await readBody(request);
  if (!body) return 413;
  const timestamp = String(request.headers['x-partyflow-timestamp']);
  const signature = String(request.headers['x-partyflow-signature']);
  if (!verifySignature(secret, { timestamp, signature, body })) return 401;

  const { event_id, event_type, bot_id, data } = JSON.parse(body.toString()) as Record<string, unknown>;
  const handled = dispatcher.dispatch({ id: event_id, botId: bot_id, type: event_type, data } as BotEvent);
  let status = 202;
  await waitAtMost(
    HOLD_MS,
    handled.then((isDone) => (status = isDone ? 204 : 503)),
  );
  return status;
}

async function readBody(request: IncomingMessage): Promise<Buffer | undefined> {
  if (Number(request.headers['content-length']) > MOST_BYTES) return undefined;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > MOST_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
