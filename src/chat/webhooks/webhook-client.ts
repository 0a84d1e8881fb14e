import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import { Injectable, OnApplicationShutdown } from '@nestjs/common';
import { RequestFilteringHttpsAgent } from 'request-filtering-agent';
import { publicUrlProblem } from '../../bots/registry/integration/webhook-url.js';
import { Settings } from '../../platform/config/settings.js';
import { failureCode } from '../../platform/database/failures.js';

const TIMEOUT_SECONDS = 10;
/** The status decides a delivery, so a body that trickles in holds up its lane no longer than this. */
const BODY_TIMEOUT_MS = 3000;
const MOST_BODY_BYTES = 1024 * 1024;
/** Idle connections close before the 5 seconds after which many receivers close them. */
const AGENT_OPTIONS = { keepAlive: true, timeout: 4000 };

export interface SignedRequest {
  url: string;
  headers: Record<string, string>;
  body: Buffer;
}

export interface Reply {
  status: number;
  retryAfter?: string;
  /** Missing when it was too long, too slow or cut off. */
  body?: Buffer;
}

/** An attempt that got no status. Its message is for the delivery log, so it holds no URL or address. */
export class Undeliverable extends Error {}

function explain(error: unknown): string {
  if (error instanceof Error && error.message.includes('is not allowed'))
    return "The receiver's host name points to a private address, and WEBHOOK_ALLOW_PRIVATE is off.";
  const code = failureCode(error);
  if (code === 'ABORT_ERR') return `The receiver did not answer within ${TIMEOUT_SECONDS} seconds.`;
  return `The connection failed${code && ` (${code})`}.`;
}

async function readBody(response: http.IncomingMessage): Promise<Buffer | undefined> {
  const timer = setTimeout(() => response.destroy(), BODY_TIMEOUT_MS);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of response as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > MOST_BODY_BYTES) return undefined;
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

/** Posts to receivers. It follows no redirect, and checks the very address that it connects to. */
@Injectable()
export class WebhookClient implements OnApplicationShutdown {
  private readonly plainAgent: http.Agent = new http.Agent(AGENT_OPTIONS);
  private readonly secureAgent: https.Agent;

  constructor(private readonly settings: Settings) {
    const Agent = settings.webhookAllowPrivate ? https.Agent : RequestFilteringHttpsAgent;
    this.secureAgent = new Agent(AGENT_OPTIONS);
  }

  onApplicationShutdown(): void {
    this.plainAgent.destroy();
    this.secureAgent.destroy();
  }

  async post(request: SignedRequest, cutOff: AbortSignal): Promise<Reply> {
    // The URL may have been saved while the setting was on.
    const problem = !this.settings.webhookAllowPrivate && publicUrlProblem(request.url);
    if (problem) throw new Undeliverable(`webhookUrl ${problem}.`);

    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), TIMEOUT_SECONDS * 1000);
    try {
      const response = await this.send(request, AbortSignal.any([cutOff, timeout.signal]));
      const { statusCode: status = 0, headers } = response;
      return { status, retryAfter: headers['retry-after'], body: await readBody(response) };
    } catch (error) {
      throw new Undeliverable(explain(error));
    } finally {
      clearTimeout(timer);
    }
  }

  private async send(signed: SignedRequest, signal: AbortSignal): Promise<http.IncomingMessage> {
    const url = new URL(signed.url);
    const [transport, agent] =
      url.protocol === 'https:' ? [https, this.secureAgent] : [http, this.plainAgent];
    const request = transport.request(url, { method: 'POST', headers: signed.headers, agent, signal });
    // An error after the response has begun ends the body, and must not end the process.
    request.on('error', () => undefined).end(signed.body);
    try {
      return (await once(request, 'response', { signal }))[0] as http.IncomingMessage;
    } catch (error) {
      // A healthy receiver may close an idle connection at any time. Counting that would reorder its events.
      const wasStale = request.reusedSocket && ['ECONNRESET', 'EPIPE'].includes(failureCode(error));
      if (wasStale) return this.send(signed, signal);
      throw error;
    }
  }
}
