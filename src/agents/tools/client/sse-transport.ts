import { JSONRPCMessage, SdkErrorCode, SdkHttpError } from '@modelcontextprotocol/client';
import { EventSourceMessage, EventSourceParserStream } from 'eventsource-parser/stream';
import { stringifyExact } from '../../../platform/exact-json.js';
import { forSdk } from './responses.js';
import { ServerFault } from './server-fault.js';
import type { BoundedWork, ServerTransport } from './session.js';

/** The transport of MCP's first revision: every answer comes on one stream, which begins by saying where to post. */
export class SseTransport implements ServerTransport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  fault?: ServerFault;

  private readonly closed: AbortController = new AbortController();
  private work!: BoundedWork;
  private endpoint!: URL;

  constructor(
    private readonly url: string,
    private readonly headers: Record<string, string>,
    private readonly fetch: typeof globalThis.fetch,
  ) {}

  serve(work: BoundedWork): void {
    this.work = work;
  }

  async start(): Promise<void> {
    const headers = { ...this.headers, accept: 'text/event-stream' };
    const { ok, body } = await this.fetch(this.url, { headers, signal: this.closed.signal });
    if (!ok || !body) throw new Error('It has no stream.');
    const events = (body as ReadableStream<Uint8Array>)
      .pipeThrough(
        new TransformStream<Uint8Array, Uint8Array>({
          transform: (chunk, next) => this.work.countBytes(chunk.length).then(() => next.enqueue(chunk)),
        }),
      )
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())
      .values();
    const { value: first } = await events.next();
    if (first?.event !== 'endpoint') throw new Error('Its stream names no endpoint.');
    this.endpoint = new URL(first.data, this.url);
    if (this.endpoint.origin !== new URL(this.url).origin)
      throw new ServerFault('it asks for requests at another origin, where its headers may not go', false);
    void this.listen(events);
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.work.countRequest();
    const { ok, status, body } = await this.fetch(this.endpoint, {
      method: 'POST',
      headers: { ...this.headers, 'content-type': 'application/json' },
      body: stringifyExact(message),
      signal: this.work.lingered,
    });
    await body?.cancel();
    if (!ok) throw new SdkHttpError(SdkErrorCode.ClientHttpNotImplemented, `HTTP ${status}`, { status });
  }

  close(): Promise<void> {
    this.closed.abort();
    return Promise.resolve();
  }

  private async listen(events: AsyncIterable<EventSourceMessage>): Promise<void> {
    let cause: unknown;
    try {
      for await (const { event = 'message', data } of events)
        if (event === 'message' && data) this.onmessage?.(forSdk(data) as JSONRPCMessage);
    } catch (error) {
      cause = error;
    }
    if (this.closed.signal.aborted) return;
    this.fault =
      cause instanceof ServerFault
        ? cause
        : new ServerFault('it closed the connection before it answered', true);
    this.onclose?.();
  }
}
