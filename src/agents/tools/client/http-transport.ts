import { text } from 'node:stream/consumers';
import {
  isJSONRPCRequest,
  JSONRPCMessage,
  StreamableHTTPClientTransport,
  TransportSendOptions,
} from '@modelcontextprotocol/client';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { isExactNumber, stringifyExact, withExactNumbers } from '../../../platform/exact-json.js';
import { forSdk } from './responses.js';
import { ServerFault } from './server-fault.js';
import type { BoundedWork, ServerTransport } from './session.js';

/** A server may close an answer's stream and have it taken up again from its last event. That repeats no request. */
const RESUMPTION = {
  maxRetries: 2,
  initialReconnectionDelay: 250,
  maxReconnectionDelay: 1000,
  reconnectionDelayGrowFactor: 2,
};

/** Streamable HTTP, for one piece of work at a time. */
export class HttpTransport extends StreamableHTTPClientTransport implements ServerTransport {
  private work!: BoundedWork;
  private unanswered?: JSONRPCMessage;

  constructor(
    url: string,
    headers: Record<string, string>,
    private readonly fetch: typeof globalThis.fetch,
  ) {
    super(new URL(url), {
      requestInit: { headers },
      reconnectionOptions: RESUMPTION,
      fetch: (target, init) => this.request(target, init),
    });
  }

  serve(work: BoundedWork): void {
    this.work = work;
  }

  override send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    if (!isJSONRPCRequest(message)) return super.send(message, options);
    this.unanswered = message;
    // The SDK would wait out the time-out.
    const onRequestStreamEnd = (): void => {
      if (this.unanswered === message) this.work.fail('it closed the connection before it answered');
    };
    return super.send(message, { ...options, onRequestStreamEnd });
  }

  private async request(url: string | URL, init: RequestInit = {}): Promise<Response> {
    const { work } = this;
    const headers = new Headers(init.headers);
    // The SDK would keep a stream open for the server's own messages, and Botyard needs none of them.
    if (init.method === 'GET' && !headers.has('last-event-id')) return new Response(null, { status: 405 });
    work.countRequest();
    // The SDK knows nothing of exact numbers, in the body or in the headers that mirror arguments.
    const body = typeof init.body === 'string' ? withExactNumbers(init.body) : init.body;
    for (const [name, value] of headers) if (isExactNumber(value)) headers.set(name, stringifyExact(value));

    const response = await this.fetch(url, { ...init, headers, body, signal: work.lingered });
    if (response.status >= 300 && response.status < 400)
      throw new ServerFault(
        `it redirects (HTTP ${response.status}), so its URL must be the one that it points to`,
        false,
      );
    return response.body ? new Response(await this.bodyOf(response, work), response) : response;
  }

  private async bodyOf(response: Response, work: BoundedWork): Promise<ReadableStream | string> {
    const bytes = ReadableStream.from(counted(response.body as AsyncIterable<Uint8Array>, work));
    const isStream = /^text\/event-stream/i.test(response.headers.get('content-type') ?? '');
    if (!response.ok) return bytes;
    if (!isStream) return this.rewritten(await text(bytes));
    return ReadableStream.from(this.events(bytes)).pipeThrough(new TextEncoderStream());
  }

  private async *events(bytes: ReadableStream<Uint8Array>): AsyncGenerator<string> {
    let retry = '';
    const parser = new EventSourceParserStream({ onRetry: (ms) => (retry = `retry: ${ms}\n`) });
    for await (const { id, event, data } of bytes.pipeThrough(new TextDecoderStream()).pipeThrough(parser)) {
      const message = (event ?? 'message') === 'message' ? this.rewritten(data) : '';
      yield `${retry}${id ? `id: ${id}\n` : ''}data: ${message}\n\n`;
    }
    yield retry;
  }

  /** Gives nothing for what is no message, such as the empty event that opens a stream. */
  private rewritten(json: string): string {
    try {
      const message = forSdk(json);
      if (!('method' in message)) this.unanswered = undefined;
      return JSON.stringify(message);
    } catch {
      return '';
    }
  }
}

async function* counted(chunks: AsyncIterable<Uint8Array>, work: BoundedWork): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    await work.countBytes(chunk.length);
    yield chunk;
  }
}
