import { IncomingMessage } from 'node:http';
import { createParser } from 'eventsource-parser';
import { Usage } from '../meter/money.js';
import { providerFault } from './model-failure.js';
import { ProviderLine, readWhole } from './provider-client.js';
import { failureOf, Json, objectIn, parseObject, readUsage, textIn } from './provider-words.js';

/** A stream may have this many characters, and some more for each token of its output limit. */
const STREAM_SIZE = { base: 4 * 1024 * 1024, perToken: 1024 };
/** A connection is reused only if its response ends, which usually follows `[DONE]` at once. */
const END_GRACE_MS = 1000;

/** One chunk of a stream, or a whole answer. */
export interface Chunk {
  /** As the provider sent it, on one line. */
  json: string;
  /** Missing in a chunk that only carries the usage. */
  choice?: Json;
}

/**
 * Gets the chunks that arrived together; none for a keep-alive. The stream waits for a promise that it
 * returns, which must end when `signal` fires.
 */
export type ChunkListener = (chunks: Chunk[], signal: AbortSignal) => Promise<unknown> | void;

/** Reads one answer, whole or streamed, and keeps what the meter needs of it, also when it fails. */
export class AnswerReader {
  finishReason?: string;
  usage?: Usage;

  constructor(
    private readonly line: ProviderLine,
    private readonly model: string,
    private readonly signal: AbortSignal,
    private readonly onProgress: () => void,
  ) {}

  async whole(response: IncomingMessage): Promise<string> {
    const { json, choice } = this.read(await readWhole(response), true);
    if (!choice?.message) throw providerFault('sent an answer without a message');
    return json;
  }

  async stream(response: IncomingMessage, outputLimit: number, listener: ChunkListener): Promise<void> {
    const frames: string[] = [];
    let room = STREAM_SIZE.base + STREAM_SIZE.perToken * outputLimit;
    const parser = createParser({
      maxBufferSize: STREAM_SIZE.base,
      onEvent: ({ data }) => {
        if (data.trim()) frames.push(data);
      },
      onError: ({ type }) => {
        if (type === 'max-buffer-size-exceeded') room = -1;
      },
    });
    for await (const text of textOf(response)) {
      room -= text.length;
      parser.feed(text);
      if (room < 0) throw providerFault('sent far more than the output limit allows', 'lasting');
      if (await this.pass(frames.splice(0), listener)) break;
    }
    if (!this.finishReason) throw providerFault('ended its stream before the answer was finished');
    const cutOff = response.complete ? undefined : setTimeout(() => response.destroy(), END_GRACE_MS).unref();
    response.once('close', () => clearTimeout(cutOff)).resume();
  }

  /** Says whether the stream is done. What came before an error is still passed on. */
  private async pass(frames: string[], listener: ChunkListener): Promise<boolean> {
    const chunks: Chunk[] = [];
    try {
      for (const frame of frames) {
        if (frame.startsWith('[DONE]')) return true;
        chunks.push(this.read(frame, false));
      }
      return false;
    } finally {
      if (chunks.length > 0) this.onProgress();
      await listener(chunks, this.signal);
    }
  }

  private read(text: string, isWhole: boolean): Chunk {
    const json = this.line.hide(text);
    const body = parseObject(json);
    if (!body) throw providerFault('sent something that is not a JSON object');
    const choice =
      Array.isArray(body.choices) && body.choices.length > 0 ? objectIn(body.choices[0]) : undefined;
    const finishReason = textIn(choice?.finish_reason);
    if (body.error || body.object === 'error' || finishReason === 'error')
      throw failureOf({ body: choice?.error ? choice : body }, this.line.apiKey);

    if (finishReason) this.finishReason = finishReason;
    // Some servers send a running count with every chunk, and one from before the end is too low.
    if (body.usage && (isWhole || this.finishReason)) this.usage = readUsage(body.usage) ?? this.usage;
    const isReady = body.model && (isWhole || !json.includes('\n'));
    return { choice, json: isReady ? json : JSON.stringify({ ...body, model: body.model || this.model }) };
  }
}

/** Ends where the connection does, however that happens: only a finish reason shows that an answer is whole. */
async function* textOf(response: IncomingMessage): AsyncGenerator<string> {
  try {
    yield* response.setEncoding('utf8').iterator({ destroyOnReturn: false }) as AsyncIterable<string>;
    // The last frame may lack the blank line that ends it.
    yield '\n\n';
  } catch {
    return;
  }
}
