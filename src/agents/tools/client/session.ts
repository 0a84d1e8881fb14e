import { addAbortListener } from 'node:events';
import {
  Client,
  ProtocolError,
  RequestOptions,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  specTypeSchemas,
  Tool,
  Transport,
} from '@modelcontextprotocol/client';
import { parseLongIntegers } from '../../../platform/exact-json.js';
import { NoAnswer } from '../../../platform/outside/outside-client.js';
import { VERSION } from '../../../platform/version.js';
import { ToolDefinition, ToolInput } from '../tool.js';
import { unwrapped } from './responses.js';
import { MOST_MIB, ServerFault } from './server-fault.js';

const GOODBYE: WorkLimits = { timeoutMs: 2000 };
const LARGE_BYTES = 256 * 1024;
const MOST_REQUESTS = 100;
/** Lets a cancellation leave, and a finished stream end, so that its connection can be used again. */
const LINGER_MS = 1000;

export interface WorkLimits {
  timeoutMs: number;
  signal?: AbortSignal;
  /** Awaited before more of a large answer is read. */
  makeRoom?: () => Promise<unknown>;
}

/** One piece of work with a server, such as a call, within a bound on its time, its bytes and its requests. */
export class BoundedWork {
  private readonly cut: AbortController = new AbortController();
  private readonly streams: AbortController = new AbortController();
  isOver: boolean = false;
  private bytes: number = 0;
  private requests: number = 0;

  constructor(private readonly bounds: WorkLimits) {}

  /** Fires a little after the work is over, to end its requests. */
  get lingered(): AbortSignal {
    return this.streams.signal;
  }

  async run<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const { timeoutMs, signal } = this.bounds;
    if (signal?.aborted) throw new ServerFault('the run was interrupted', false);
    const timer = setTimeout(() => this.fail(`it took more than ${timeoutMs / 1000} seconds`), timeoutMs);
    const listener = signal && addAbortListener(signal, () => this.fail('the run was interrupted'));
    try {
      const failure = new Promise<never>((_, reject) =>
        addAbortListener(this.cut.signal, () => reject(this.cut.signal.reason as Error)),
      );
      return await Promise.race([failure, work(this.cut.signal)]);
    } finally {
      clearTimeout(timer);
      listener?.[Symbol.dispose]();
      this.isOver = true;
      setTimeout(() => this.streams.abort(), LINGER_MS).unref();
    }
  }

  countRequest(): void {
    if (++this.requests > MOST_REQUESTS) throw this.fail(`it needed more than ${MOST_REQUESTS} requests`);
  }

  async countBytes(bytes: number): Promise<void> {
    this.bytes += bytes;
    if (this.bytes > MOST_MIB * 2 ** 20) throw this.fail(`it sent more than ${MOST_MIB} MiB`);
    if (this.bytes > LARGE_BYTES && !this.isOver) await this.bounds.makeRoom?.();
  }

  fail(cause: string): ServerFault {
    const fault = new ServerFault(cause, true);
    if (!this.isOver) this.cut.abort(fault);
    return fault;
  }
}

/** The way to one server. It passes what it receives through `forSdk`. */
export interface ServerTransport extends Transport {
  /** Tells the transport of work that begins, which it counts against and may fail. */
  serve?(work: BoundedWork): void;
  /** Set once the transport is broken for good. */
  fault?: ServerFault;
  terminateSession?(): Promise<void>;
}

function faultOf(error: unknown): ServerFault {
  if (error instanceof ServerFault) return error;
  if (error instanceof NoAnswer) return new ServerFault(error.why, error.fate === 'lost');
  if (error instanceof ProtocolError && error.data instanceof ServerFault) return error.data;
  if (error instanceof ProtocolError)
    return new ServerFault(`it answered with MCP error ${error.code}: ${error.message}`, false);
  if (error instanceof SdkError && error.cause) return faultOf(error.cause);
  if (error instanceof SdkError && error.code === SdkErrorCode.CapabilityNotSupported)
    return new ServerFault('it asks for input in mid-call, which Botyard does not give', false);
  const status = error instanceof SdkHttpError ? error.status : 0;
  if (status === 401 || status === 403)
    return new ServerFault(`it refused the headers it was sent, or needs OAuth (HTTP ${status})`, false);
  if (status >= 400) return new ServerFault(`it answered HTTP ${status}`, status >= 500);
  return new ServerFault('its answer was cut off, or is not MCP', true);
}

/** Whether the server was reached, and broke down at a method that it does not know, as some older ones do. */
function chokedOnDiscovery(error: unknown): boolean {
  return (
    error instanceof SdkError &&
    error.code === SdkErrorCode.EraNegotiationFailed &&
    !(error.cause instanceof NoAnswer || error.cause instanceof ServerFault)
  );
}

/** How a server of the first revision answers a POST to its stream's URL. */
function refusedGreeting(error: unknown): boolean {
  return error instanceof SdkHttpError && [400, 404, 405].includes(error.status);
}

interface Fallbacks {
  /** How long a silence at `server/discover` may last before it means an older revision. */
  discoveryMs?: number;
  oldestTransport?: () => ServerTransport;
}

/** A session with an MCP server, in the newest revision that it speaks. It repeats nothing, and throws only `ServerFault`. */
export class Session {
  private readonly client: Client;
  private transport: ServerTransport;

  constructor(
    private readonly newTransport: () => ServerTransport,
    private readonly fallbacks: Fallbacks,
  ) {
    const versionNegotiation = { mode: 'auto', probe: { timeoutMs: fallbacks.discoveryMs } } as const;
    this.client = new Client({ name: 'Botyard', version: VERSION }, { versionNegotiation });
    this.transport = newTransport();
  }

  get isBroken(): boolean {
    return this.transport.fault !== undefined;
  }

  open(bounds: WorkLimits): Promise<void> {
    return this.within(bounds, (options, work) => this.connect(options, work));
  }

  /** The tools as the server wrote them, which may be anything. */
  list(bounds: WorkLimits): Promise<unknown[]> {
    return this.within(bounds, async (options, work) => {
      if (!this.client.transport) await this.connect(options, work);
      let tools: unknown[] = [];
      let cursor: unknown;
      do {
        const request = { method: 'tools/list', params: cursor ? { cursor } : {} };
        const envelope = await this.client.request(request, specTypeSchemas.CallToolResult, options);
        const { result } = parseLongIntegers(unwrapped(envelope)) as {
          result: Record<string, unknown> | null;
        };
        if (!result || (!Array.isArray(result.tools) && result.tools !== null))
          throw new ServerFault('its answer holds no list', false);
        tools = tools.concat(result.tools ?? []);
        cursor = result.nextCursor;
      } while (cursor);
      return tools;
    });
  }

  async isAlive(bounds: WorkLimits): Promise<boolean> {
    if (this.isBroken) return false;
    // Since the revision of 2026, a server keeps no session that it could forget.
    if (this.client.getProtocolEra() === 'modern') return true;
    return this.within(bounds, (options) =>
      this.client.request({ method: 'ping' }, specTypeSchemas.Result, options),
    ).then(
      () => true,
      () => false,
    );
  }

  /** Gives the server's response as it wrote it. */
  call({ name, inputSchema }: ToolDefinition, input: ToolInput, bounds: WorkLimits): Promise<string> {
    // With the definition, the SDK mirrors arguments in headers where it asks for that, and never sends a second try.
    const toolDefinition = { name, inputSchema } as Tool;
    return this.within(bounds, async (options) =>
      unwrapped(await this.client.callTool({ name, arguments: input }, { ...options, toolDefinition })),
    );
  }

  /** Ends the session in the background. Nothing depends on whether the server hears of it. */
  close(): void {
    void this.within(GOODBYE, async () => this.transport.terminateSession?.())
      .catch(() => undefined)
      .then(() => this.transport.close());
  }

  private async connect(options: RequestOptions, work: BoundedWork): Promise<void> {
    const greetOn = async (transport: ServerTransport): Promise<void> => {
      this.transport = transport;
      transport.serve?.(work);
      await this.client.connect(transport, { ...options, prior: { kind: 'legacy' } });
    };
    const { oldestTransport } = this.fallbacks;
    await this.client
      .connect(this.transport, options)
      .catch((error: unknown) => {
        if (work.isOver || !chokedOnDiscovery(error)) throw error;
        return greetOn(this.newTransport());
      })
      .catch(async (error: unknown) => {
        if (work.isOver || !oldestTransport || !refusedGreeting(error)) throw error;
        await greetOn(oldestTransport()).catch((later: unknown) => {
          throw later instanceof ServerFault ? later : error;
        });
      });
  }

  private async within<Result>(
    bounds: WorkLimits,
    task: (options: RequestOptions, work: BoundedWork) => Promise<Result>,
  ): Promise<Result> {
    const work = new BoundedWork(bounds);
    this.transport.serve?.(work);
    try {
      // The SDK's own time-out must come later, so that the cause is told in Botyard's words.
      return await work.run((signal) => task({ signal, timeout: 2 * bounds.timeoutMs }, work));
    } catch (error) {
      throw this.transport.fault ?? faultOf(error);
    }
  }
}
