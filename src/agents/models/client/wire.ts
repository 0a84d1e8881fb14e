import { randomUUID } from 'node:crypto';
import { stringifyExact } from '../../../platform/exact-json.js';
import { isObject, MAX_INT } from '../../../platform/input/rules.js';
import { Usage } from '../meter/money.js';
import { ModelFailure, providerFault } from './model-failure.js';

// The JSON that goes to providers and comes from them, whatever the protocol. What comes may have any shape.

export const IMAGE_TOKENS = 50_000;
/** What a chat template adds: a system prompt of its own, marks around each message, and how to call tools. */
const TEMPLATE_TOKENS = { call: 512, message: 16, tools: 1024 };
/** A multiple of three, so that the base64 of the slices can be joined. */
const IMAGE_SLICE_BYTES = 48 * 1024;
const STRING_OR_BRACKET = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]/g;

export type Json = Record<string, unknown>;

/** The JSON object in a text, if it is one. */
export function parseObject(text: string): Json | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export const objectIn = (value: unknown): Json => (isObject(value) ? value : {});
export const objectsIn = (value: unknown): Json[] => (Array.isArray(value) ? value.filter(isObject) : []);
export const textIn = (value: unknown): string => (typeof value === 'string' ? value : '');
export const countIn = (value: unknown): number | undefined =>
  typeof value === 'number' && Number.isInteger(value) && value >= 0 && value <= MAX_INT ? value : undefined;

/** An error inside a response that began well. */
export class ErrorFrame extends Error {
  constructor(readonly body: Json) {
    super();
  }
}

export function parseFrame(json: string): Json {
  const frame = parseObject(json);
  if (!frame) throw providerFault('sent something that is not a JSON object');
  return frame;
}

export const isError = (frame: Json): boolean =>
  Boolean(frame.error) || frame.object === 'error' || frame.type === 'error';

/** Turns each object or list under the key `name` into a string of its own text, since parsing it could lose digits. */
export function withValuesAsText(json: string, name: string): string {
  if (!json.includes(name)) return json;
  const key = new RegExp(`(?<!\\\\)"${name}"\\s*:\\s*(?=[[{])`, 'g');
  let [result, copied] = ['', 0];
  while (key.test(json)) {
    const start = (STRING_OR_BRACKET.lastIndex = key.lastIndex);
    let depth = 0;
    do {
      const token = STRING_OR_BRACKET.exec(json)?.[0];
      if (!token) return json;
      if (token.length === 1) depth += '[{'.includes(token) ? 1 : -1;
    } while (depth > 0);
    key.lastIndex = STRING_OR_BRACKET.lastIndex;
    result += json.slice(copied, start) + JSON.stringify(json.slice(start, key.lastIndex));
    copied = key.lastIndex;
  }
  return result + json.slice(copied);
}

/** Nothing for counts that cannot be true, such as the zeros of a server that does not count. */
export function believedUsage(counts: Record<keyof Usage, unknown>): Usage | undefined {
  const [inputTokens, outputTokens] = [countIn(counts.inputTokens), countIn(counts.outputTokens)];
  if (inputTokens === undefined || outputTokens === undefined || inputTokens + outputTokens === 0)
    return undefined;
  const partOf = (whole: number, part: number = 0): number => (part <= whole ? part : 0);
  const cachedTokens = partOf(inputTokens, countIn(counts.cachedTokens));
  const cacheWriteTokens = partOf(inputTokens - cachedTokens, countIn(counts.cacheWriteTokens));
  return { inputTokens, cachedTokens, cacheWriteTokens, outputTokens };
}

/**
 * The JSON of one request. It holds its text once, as bytes, and lets go of each part as it is sent. An image is encoded
 * only then, a slice at a time.
 */
export class RequestBody {
  onSent?: () => void;
  /** Stands for an insert while the rest is written. No prompt can hold it, since nobody can guess it. */
  private readonly mark: string = randomUUID();
  private inserts: (Buffer | { image: Uint8Array })[] = [];
  private parts: typeof this.inserts = [];

  /** A value that is sent as this very text, which must be JSON. */
  verbatim(json: string): string {
    return `${this.mark}=${this.inserts.push(Buffer.from(json)) - 1}`;
  }

  /** Stands for an image's base64 inside a string. */
  base64(image: Uint8Array): string {
    return `${this.mark}+${this.inserts.push({ image }) - 1};`;
  }

  /** Writes all fields but those that `send` adds. */
  write(fields: object): this {
    const insert = `(?:"${this.mark}=|${this.mark}\\+)(\\d+)[";]`;
    const json = toJson(fields).slice(0, -1);
    this.parts = (this.inserts.length > 0 ? json.split(new RegExp(insert)) : [json]).map((piece, index) =>
      index % 2 === 0 ? Buffer.from(piece) : this.inserts[Number(piece)]!,
    );
    this.inserts = [];
    return this;
  }

  /** The most tokens that the prompt can be. A token is at least one byte, whatever the model. */
  mostTokens({ messages, tools }: { messages: unknown[]; tools?: unknown[] }): number {
    const template = TEMPLATE_TOKENS.call + TEMPLATE_TOKENS.message * messages.length;
    return this.parts.reduce(
      (sum, part) => sum + ('image' in part ? IMAGE_TOKENS : part.length),
      template + (tools?.length ? TEMPLATE_TOKENS.tools : 0),
    );
  }

  get byteLength(): number {
    return this.parts.reduce(
      (sum, part) => sum + ('image' in part ? 4 * Math.ceil(part.image.length / 3) : part.length),
      0,
    );
  }

  /** Ends the body with the fields that are known only once its money is reserved. It can be sent once. */
  send(lastFields: object): { length: number; chunks: Iterable<Buffer> } {
    this.parts.push(Buffer.from(`,${toJson(lastFields).slice(1)}`));
    return { length: this.byteLength, chunks: this.drain() };
  }

  private *drain(): Generator<Buffer> {
    for (let part = this.parts.shift(); part; part = this.parts.shift()) {
      if (!('image' in part)) {
        yield part;
        continue;
      }
      const image = Buffer.from(part.image.buffer, part.image.byteOffset, part.image.length);
      for (let at = 0; at < image.length; at += IMAGE_SLICE_BYTES)
        yield Buffer.from(image.toString('base64', at, at + IMAGE_SLICE_BYTES), 'latin1');
    }
    this.onSent?.();
  }
}

/** A tool's schema may be nested more deeply than `JSON.stringify` can follow. */
export function toJson(fields: object): string {
  try {
    return stringifyExact(fields);
  } catch {
    throw new ModelFailure('lasting', 'The request is nested too deeply.', { code: 'invalid_request' });
  }
}
