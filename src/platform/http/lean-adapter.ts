import { createServer, IncomingMessage, ServerResponse } from 'node:http';
import { ExpressAdapter } from '@nestjs/platform-express';
import type { Express, Response } from 'express';
import { dropStalledReaders } from './stalled-readers.js';

/** Longer than the idle timeout of common proxies, so that they close a connection first. */
const KEEP_ALIVE_MS = 75_000;

/** A response body that is JSON already. */
export class RenderedJson {
  constructor(readonly bytes: Buffer) {}
}

/** Nest's Express adapter, without two costs that Express adds to every request. */
export class LeanAdapter extends ExpressAdapter {
  /**
   * Express swaps the prototype of each request and response, which throws V8 off its fast paths in all
   * of `node:http`. Objects that are born with Express's prototypes make the swap a no-op.
   */
  override initHttpServer(): void {
    const app = this.getInstance<Express>();
    class ExpressRequest extends IncomingMessage {}
    class ExpressResponse<Request extends IncomingMessage> extends ServerResponse<Request> {}
    app.request = Object.setPrototypeOf(ExpressRequest.prototype, app.request) as Express['request'];
    app.response = Object.setPrototypeOf(ExpressResponse.prototype, app.response) as Express['response'];
    const options = {
      IncomingMessage: ExpressRequest,
      ServerResponse: ExpressResponse,
      keepAliveTimeout: KEEP_ALIVE_MS,
    };
    const server = createServer(options, app);
    dropStalledReaders(server);
    this.httpServer = server;
  }

  /** Writes JSON directly, because `response.json` parses and formats the Content-Type anew for every answer. */
  override reply(response: Response, body: unknown, statusCode?: number): void {
    if (typeof body !== 'object' || body === null) return void super.reply(response, body, statusCode);
    const json = body instanceof RenderedJson ? body.bytes : JSON.stringify(body);
    response.writeHead(statusCode ?? response.statusCode, {
      'Content-Type': 'application/json; charset=utf-8',
      'Content-Length': Buffer.byteLength(json),
      'Cache-Control': 'no-store',
      'X-Content-Type-Options': 'nosniff',
    });
    response.end(json);
  }
}
