import { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { createParser, EventSourceMessage } from 'eventsource-parser';
import { FirstOrganisation } from '../../../people/identity/first-organisation.js';
import { distinct } from '../../../platform/collections.js';
import { Database } from '../../../platform/database/database.js';
import { ApiError } from '../../../platform/errors.js';
import { readUpTo } from '../../../platform/outside/connections.js';
import { NoAnswer, OutsideClient, OutsideRequest } from '../../../platform/outside/outside-client.js';
import { secretWordsOf } from '../../../platform/outside/service-headers.js';
import { ServiceSecrets } from '../../../platform/outside/service-secrets.js';
import { withoutSecrets } from '../../../platform/secrets.js';
import { storable } from '../../../platform/text.js';
import { ModelOutcome } from '../meter/model-call.entity.js';
import { NO_OUTPUT, Observed, Usage } from '../meter/money.js';
import { ModelProvider, Protocol } from '../providers/provider.entity.js';
import { ModelFailure, providerFault } from './model-failure.js';
import { providerFailure, refusalIn } from './provider-errors.js';
import { ReadingPace } from './reading-pace.js';
import { ErrorFrame, isError, objectsIn, parseObject, textIn } from './wire.js';

const LIST_TIMEOUT_SECONDS = 15;
/** A shorter key is a stand-in such as `ollama`, which an honest answer may well contain. */
const SHORTEST_REAL_KEY = 20;
/** Another header may name the site or the team, which an honest answer may contain too. */
const CREDENTIAL_HEADER = /auth|key|token|secret|cookie/i;

function credentials(protocol: Protocol, apiKey: string | null): Record<string, string> {
  if (protocol !== 'anthropic') return apiKey ? { authorization: `Bearer ${apiKey}` } : {};
  return { 'anthropic-version': '2023-06-01', ...(apiKey && { 'x-api-key': apiKey }) };
}

/** HTTP to model providers. Anything that costs money goes through `ModelClient`. */
@Injectable()
export class ProviderClient {
  constructor(
    private readonly database: Database,
    private readonly outside: OutsideClient,
    private readonly secrets: ServiceSecrets,
    private readonly firstOrganisation: FirstOrganisation,
  ) {}

  async lineTo(
    provider: Pick<ModelProvider, 'organisationId' | 'baseUrl' | 'apiKey' | 'headers'>,
    protocol: Protocol,
    callersHeaders: Record<string, string> = {},
  ): Promise<ProviderLine> {
    const reach = await this.firstOrganisation.reachOf(this.database, provider.organisationId);
    const apiKey = this.secrets.open(provider.apiKey);
    const extra = Object.entries(this.secrets.openHeaders(provider.headers));
    const headers: Record<string, string> = {
      'user-agent': 'Botyard',
      'content-type': 'application/json',
      ...credentials(protocol, apiKey),
      ...callersHeaders,
    };
    for (const [given, value] of extra) {
      const name = given.toLowerCase();
      // The caller's request rests on its own betas, so the provider's add to them.
      headers[name] =
        name.endsWith('-beta') && callersHeaders[name] ? `${callersHeaders[name]},${value}` : value;
    }
    const secretsOf = (entries: typeof extra): string[] =>
      distinct([apiKey, ...secretWordsOf(Object.fromEntries(entries))]);
    return {
      secrets: secretsOf(extra),
      keys: secretsOf(extra.filter(([name]) => CREDENTIAL_HEADER.test(name))).filter(
        (key) => key.length >= SHORTEST_REAL_KEY,
      ),
      send: (path, signal, body) => {
        const request = { method: body ? 'POST' : 'GET', headers, body, signal };
        return this.outside.send(reach, new URL(provider.baseUrl + path), request);
      },
    };
  }

  /** The names of a provider's models. Every failure is a 502, whatever the provider's own status. */
  async listModels(provider: ModelProvider): Promise<string[]> {
    // Anthropic lists its models only to its own headers, and 20 of them unless asked for more.
    const isAnthropic = provider.baseUrl.startsWith('https://api.anthropic.com/');
    const protocol = isAnthropic ? 'anthropic' : provider.protocols[0];
    const path = protocol === 'anthropic' ? '/models?limit=1000' : '/models';
    const line = await this.lineTo(provider, protocol);
    const signal = AbortSignal.timeout(LIST_TIMEOUT_SECONDS * 1000);
    try {
      const json = withoutSecrets(await readWhole(await successOf(line, line.send(path, signal))), line.keys);
      // Together sends a bare list, and Ollama has `null` for it until a model is pulled.
      const models = parseObject(/^\s*\[/.test(json) ? `{"data":${json}}` : json)?.data;
      if (models !== null && !Array.isArray(models))
        throw providerFault('sent no list of models. A base URL often ends in /v1');
      return distinct(objectsIn(models).map(({ id }) => storable(textIn(id)) || null));
    } catch (error) {
      if (signal.aborted) throw providerFault(`did not answer within ${LIST_TIMEOUT_SECONDS} seconds`);
      throw error instanceof ModelFailure ? new ApiError('upstream_error', error.message) : error;
    }
  }
}

/** A stream may have this many characters, and some more for each token of its output limit. */
const STREAM_SIZE = { base: 4 * 1024 * 1024, perToken: 1024 };
const MOST_BODY_BYTES = 16 * 1024 * 1024;
const SMALL_BODY_BYTES = 256 * 1024;
/** A connection is reused only if its response ends, which usually follows the last frame at once. */
const END_GRACE_MS = 1000;
/** A shorter pause is the pace of writing, and hides no reasoning. */
const SHORTEST_SILENCE_MS = 1000;

/** One provider, with its secrets opened. */
export interface ProviderLine {
  /** Taken out of its errors. */
  secrets: string[];
  /** Those that are taken out of its output too. */
  keys: string[];
  /** A POST if there is a body. Throws `NoAnswer`. */
  send: (path: string, signal: AbortSignal, body?: OutsideRequest['body']) => Promise<IncomingMessage>;
}

export type Finish = Extract<ModelOutcome, 'completed' | 'length' | 'content_filter'>;

/** Reads the frames of one response in some protocol. A response that is not streamed is one frame. */
export interface FrameReader {
  /** Set once the provider has said how the output ended. */
  finish?: Finish;
  /** Set once the provider has counted all of the output. */
  usage?: Usage;
  /** Set where the provider counts the input before it writes. */
  inputUsage?: Usage;
  /** Set once nothing more is needed. What follows at once is still read. */
  isOver?: boolean;
  /** An error that `read` has taken for a part of the stream. It is thrown at the end. */
  error?: ErrorFrame;
  /** Set where output is shown only a few times a second, so that it can be read in larger pieces. */
  readonly mayLag?: boolean;
  /** Is set before the call is sent. */
  outputLimit?: number;
  /** Of the text, the reasoning and the tool calls so far. */
  readonly outputBytes: number;
  /** Says whether this frame is the last. Throws `ErrorFrame` for one that reports an error. */
  read(json: string, event?: string): boolean;
  /** Follows the frames that arrived together; none for a keep-alive. A promise must end when `signal` fires. */
  flush(signal: AbortSignal): Promise<unknown> | void;
  /** Awaited before a large response that is not streamed is read on, with the most bytes that it can have. */
  makeRoom?: (bytes: number) => Promise<void>;
}

type Frame = Pick<EventSourceMessage, 'event' | 'data'>;

/** No model has heard a call that a site answers with its page. */
class WebPage extends ModelFailure {
  constructor() {
    super('lasting', 'The model provider sent a web page. A base URL often ends in /v1.');
  }
}

/** One request to a provider, and what it is known to have used, however it ends. */
export class ProviderCall {
  outcome: ModelOutcome = 'failed';
  used: Usage | Observed = NO_OUTPUT;
  /** False for a provider that was asked for a stream and sent everything at once. */
  wasStreamed: boolean = false;
  private silenceLimit?: NodeJS.Timeout;
  private lastOutputAt: number = 0;
  private silentMs: number = 0;

  constructor(
    private readonly line: ProviderLine,
    private readonly reader: FrameReader,
    private readonly stop: AbortController,
    private readonly silenceSeconds: number,
  ) {}

  async run(path: string, body: OutsideRequest['body'], streamLimit: number | 'whole'): Promise<void> {
    const { line, reader, stop } = this;
    const giveUp = (): void =>
      stop.abort(providerFault(`was silent for ${this.silenceSeconds} seconds`, 'passing', 'unreachable'));
    this.silenceLimit = setTimeout(giveUp, this.silenceSeconds * 1000);
    this.lastOutputAt = performance.now();
    let response: IncomingMessage | undefined;
    let pace: ReadingPace | undefined;
    let isFree = true;
    try {
      stop.signal.throwIfAborted();
      response = await successOf(line, line.send(path, stop.signal, body));
      isFree = false;
      if (reader.mayLag) pace = new ReadingPace(response);
      if (streamLimit === 'whole') await this.pass([{ data: await readWhole(response, reader.makeRoom) }]);
      else await this.readStream(response, streamLimit, pace);
      this.outcome = reader.finish ?? 'completed';
    } catch (error) {
      response?.destroy();
      if (error instanceof NoAnswer) isFree = error.fate !== 'lost';
      if (error instanceof ErrorFrame || error instanceof WebPage) isFree = reader.outputBytes === 0;
      if (!response && error instanceof ModelFailure) this.outcome = 'refused';
      if (stop.signal.aborted && !(stop.signal.reason instanceof ModelFailure)) this.outcome = 'cancelled';
      stop.signal.throwIfAborted();
      if (error instanceof ErrorFrame) throw providerFailure(error.body, line.secrets);
      if (!(error instanceof NoAnswer)) throw error;
      const kind = error.fate === 'refused' ? 'lasting' : 'passing';
      throw providerFault(`gave no answer: ${error.why}`, kind, 'unreachable');
    } finally {
      pace?.end();
      clearTimeout(this.silenceLimit);
      this.endSilence();
      const { outputBytes, inputUsage } = reader;
      const observed = { outputBytes, inputUsage, silentSeconds: this.silentMs / 1000 };
      this.used = reader.usage ?? (isFree ? NO_OUTPUT : observed);
    }
  }

  private async readStream(
    response: IncomingMessage,
    outputLimit: number,
    pace?: ReadingPace,
  ): Promise<void> {
    const frames: Frame[] = [];
    let room = STREAM_SIZE.base + STREAM_SIZE.perToken * outputLimit;
    const parser = createParser({
      maxBufferSize: STREAM_SIZE.base,
      onEvent: ({ event, data }) => {
        // A keep-alive may hold nothing, `null` or the time.
        if (/^\s*(null)?\s*$/.test(data) || (event === 'ping' && !parseObject(data))) return;
        frames.push({ event, data: event === 'error' ? asErrorFrame(data) : data });
      },
      onError: ({ type, field, value = '' }) => {
        if (type === 'max-buffer-size-exceeded') room = -1;
        // Some versions of llama.cpp write `error:` in place of `data:`.
        if (field === 'error') frames.push({ event: field, data: asErrorFrame(value) });
      },
    });
    let unstreamed = '';
    let cutOff: NodeJS.Timeout | undefined;
    for await (const arrived of textOf(response)) {
      room -= arrived.length;
      const isStart = !this.wasStreamed && !unstreamed;
      // This drops a byte order mark too, which would hide the first frame.
      const text = isStart ? arrived.trimStart() : arrived;
      if (isStart && text.startsWith('<')) throw new WebPage();
      this.wasStreamed ||= isStart && /^[^{]/.test(text);
      if (this.wasStreamed) parser.feed(text);
      else unstreamed += text;
      if (room < 0) throw providerFault('sent far more than the output limit allows', 'lasting');
      if (this.wasStreamed && (await this.pass(frames.splice(0)))) break;
      if (this.reader.isOver) cutOff ??= cutOffSoon(response);
      // The first words are never held back.
      else if (this.reader.outputBytes > 0) pace?.restAfter(text);
    }
    if (unstreamed) await this.pass([{ data: unstreamed }]);
    if (this.reader.error) throw this.reader.error;
    // Some providers refuse with a 200, in a shape of their own.
    const refusal = !this.reader.finish && parseObject(unstreamed);
    if (refusal) throw new ErrorFrame(refusal);
    if (!this.reader.finish)
      throw providerFault('ended its stream before the answer was finished', 'passing', 'unreachable');
    cutOff ??= cutOffSoon(response);
    response.once('close', () => clearTimeout(cutOff)).resume();
  }

  /** Says whether the stream is done. What came before an error is still passed on. */
  private async pass(frames: Frame[]): Promise<boolean> {
    const { reader, line } = this;
    const bytesBefore = reader.outputBytes;
    try {
      return frames.some(({ event, data }) => {
        const isFailure = event === 'error' || event === 'response.failed';
        return reader.read(withoutSecrets(data, isFailure ? line.secrets : line.keys), event);
      });
    } finally {
      if (frames.length > 0) this.silenceLimit?.refresh();
      if (reader.outputBytes > bytesBefore) this.endSilence();
      await reader.flush(this.stop.signal);
    }
  }

  private endSilence(): void {
    const pauseMs = performance.now() - this.lastOutputAt;
    if (pauseMs >= SHORTEST_SILENCE_MS) this.silentMs += pauseMs;
    this.lastOutputAt += pauseMs;
  }
}

function cutOffSoon(response: IncomingMessage): NodeJS.Timeout | undefined {
  return response.complete ? undefined : setTimeout(() => response.destroy(), END_GRACE_MS).unref();
}

function asErrorFrame(data: string): string {
  const frame = parseObject(data);
  return frame && isError(frame) ? data : `{"error":${frame ? data : JSON.stringify(data)}}`;
}

/** Ends where the connection does, however that happens: only the frames show that the output is whole. */
async function* textOf(response: IncomingMessage): AsyncGenerator<string> {
  try {
    yield* response.setEncoding('utf8').iterator({ destroyOnReturn: false }) as AsyncIterable<string>;
    // The last frame may lack the blank line that ends it.
    yield '\n\n';
  } catch {
    return;
  }
}

async function* withRoom(
  response: IncomingMessage,
  makeRoom: FrameReader['makeRoom'],
): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    if (size <= SMALL_BODY_BYTES && size + chunk.length > SMALL_BODY_BYTES)
      await makeRoom?.(Math.min(Number(response.headers['content-length'] ?? Infinity), MOST_BODY_BYTES));
    size += chunk.length;
    yield chunk;
  }
}

async function readWhole(response: IncomingMessage, makeRoom?: FrameReader['makeRoom']): Promise<string> {
  const body = await readUpTo(withRoom(response, makeRoom), MOST_BODY_BYTES).catch(() => {
    throw providerFault('broke off its answer', 'passing', 'unreachable');
  });
  if (!body) throw providerFault('sent an answer of more than 16 MiB', 'lasting');
  const text = body.toString().trimStart();
  if (text.startsWith('<')) throw new WebPage();
  return text;
}

/** Throws a `ModelFailure` for a response that is no success. */
async function successOf(line: ProviderLine, sent: Promise<IncomingMessage>): Promise<IncomingMessage> {
  const response = await sent;
  if (Math.floor((response.statusCode ?? 0) / 100) === 2) return response;
  throw await refusalIn(response, line.secrets);
}
