import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import {
  StreamableHTTPClientTransport,
  StreamableHTTPError,
} from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import {
  CallToolResult,
  CallToolResultSchema,
  ListToolsResultSchema,
  McpError,
  Tool,
} from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { NoAnswer } from '../../../platform/outside/outside-client.js';
import { VERSION } from '../../../platform/version.js';
import { ToolInput } from '../tool.js';
import { Bounds, Exchange } from './exchange.js';
import { ServerFault } from './server-fault.js';

const GOODBYE: Bounds = { timeoutMs: 2000 };
const NO_RECONNECTION = {
  maxRetries: 0,
  initialReconnectionDelay: 0,
  maxReconnectionDelay: 0,
  reconnectionDelayGrowFactor: 1,
};
/** Nothing is validated with it, but each client of the SDK would otherwise build one of its own. */
const jsonSchemaValidator = new AjvJsonSchemaValidator();

function faultOf(error: unknown): ServerFault {
  if (error instanceof ServerFault) return error;
  if (error instanceof NoAnswer) return new ServerFault(error.why, error.fate === 'lost');
  if (error instanceof McpError) return new ServerFault(`it answered with ${error.message}`, false);
  const status = error instanceof StreamableHTTPError ? (error.code ?? 0) : 0;
  if (status === 401 || status === 403)
    return new ServerFault(`it refused the headers it was sent (HTTP ${status})`, false);
  if (status >= 400) return new ServerFault(`it answered HTTP ${status}`, status >= 500);
  return new ServerFault('its answer was cut off, or is not MCP over Streamable HTTP', true);
}

/** A session with an MCP server. It does one thing at a time, repeats nothing, and throws only `ServerFault`. */
export class Session {
  private readonly client: Client = new Client(
    { name: 'Botyard', version: VERSION },
    { jsonSchemaValidator },
  );
  private readonly transport: StreamableHTTPClientTransport;
  private exchange!: Exchange;

  constructor(
    url: string,
    headers: Record<string, string>,
    private readonly send: typeof fetch,
  ) {
    this.transport = new StreamableHTTPClientTransport(new URL(url), {
      requestInit: { headers },
      reconnectionOptions: NO_RECONNECTION,
      fetch: (target, init) => this.exchange.fetch(target, init),
    });
  }

  open(bounds: Bounds): Promise<void> {
    return this.within(bounds, false, (options) => this.client.connect(this.transport, options));
  }

  openAndList(bounds: Bounds): Promise<Tool[]> {
    return this.within(bounds, false, async (options) => {
      await this.client.connect(this.transport, options);
      const tools: Tool[] = [];
      let cursor: string | undefined;
      do {
        // The SDK's `listTools` would compile each tool's output schema, with no bound on the time.
        const page = await this.client.request(
          { method: 'tools/list', params: { cursor } },
          ListToolsResultSchema,
        );
        tools.push(...page.tools);
        cursor = page.nextCursor;
      } while (cursor);
      return tools;
    });
  }

  isAlive(bounds: Bounds): Promise<boolean> {
    return this.within(bounds, true, (options) => this.client.ping(options)).then(
      () => true,
      () => false,
    );
  }

  call(name: string, input: ToolInput, bounds: Bounds): Promise<CallToolResult> {
    const request = { method: 'tools/call', params: { name, arguments: input } };
    return this.within(bounds, true, (options) =>
      this.client.request(request, CallToolResultSchema, options),
    );
  }

  /** Ends the session in the background. Nothing depends on whether the server hears of it. */
  close(): void {
    void this.within(GOODBYE, false, () => this.transport.terminateSession())
      .catch(() => undefined)
      .then(() => this.client.close());
  }

  private async within<Result>(
    bounds: Bounds,
    isOneRequest: boolean,
    work: (options: RequestOptions) => Promise<Result>,
  ): Promise<Result> {
    this.exchange = new Exchange(this.send, isOneRequest);
    try {
      // The SDK's own time-out must come later: its error looks like one that the server sent.
      return await this.exchange.run(bounds, (signal) => work({ signal, timeout: 2 * bounds.timeoutMs }));
    } catch (error) {
      throw faultOf(error);
    }
  }
}
