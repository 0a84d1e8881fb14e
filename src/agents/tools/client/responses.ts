// Reads what a server sends, as tolerantly as its meaning allows: an odd field or tool costs only itself.
import { unescape } from 'node:querystring';
import { isDeepStrictEqual } from 'node:util';
import type { CallToolResult } from '@modelcontextprotocol/client';
import { isExactNumber, parseExact, stringifyExact, withExactNumbers } from '../../../platform/exact-json.js';
import { isObject } from '../../../platform/input/rules.js';
import { abridged, GivenFile, SurveyedTool, ToolResult } from '../tool.js';
import { ServerFault } from './server-fault.js';

/**
 * The SDK rounds large integers, and refuses a whole list or result for one odd field. So it is handed each result as
 * text, inside an envelope that fits the schemas of every revision, and Botyard reads that text itself.
 */
const ENVELOPE = { resultType: 'complete', tools: [], ttlMs: 0, cacheScope: 'private' };
/** Of a greeting, only the revision matters. */
const GREETING = { capabilities: { tools: {} }, serverInfo: { name: '', version: '' } };
const INTERNAL_ERROR = -32603;
const STRING_OR_NON_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity/g;

export function withoutNulls(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value, (_key, field: unknown) => field ?? undefined));
}

/** .NET may begin with a byte order mark, and Python writes `NaN` and `Infinity` bare. */
function asJson(written: string): string {
  const text = written.trim();
  if (!/NaN|Infinity/.test(text)) return text;
  return text.replace(STRING_OR_NON_NUMBER, (token) => (token.startsWith('"') ? token : `"${token}"`));
}

function errorForSdk(error: unknown): object {
  const { code, message, data } = isObject(error) ? error : { message: error };
  return {
    code: Number.isSafeInteger(code) ? code : INTERNAL_ERROR,
    message: typeof message === 'string' ? message : JSON.stringify(error),
    data,
  };
}

/** What the SDK is to see of a server's message. Throws if the text is not JSON. */
export function forSdk(written: string): Record<string, unknown> {
  const json = asJson(written);
  const message: unknown = JSON.parse(json);
  if (!isObject(message)) throw new SyntaxError('A message must be an object.');
  const head = { jsonrpc: '2.0', id: message.id };
  if (message.error) return { ...head, error: errorForSdk(message.error) };
  if (!('result' in message)) return message;
  const result = isObject(message.result) ? message.result : {};
  const { protocolVersion, capabilities, resultType } = result;
  if (protocolVersion && capabilities !== undefined)
    return { ...head, result: { ...GREETING, protocolVersion } };
  if (capabilities !== undefined || (resultType ?? 'complete') !== 'complete')
    return { ...head, result: withoutNulls(result) };
  return { ...head, result: { ...ENVELOPE, content: [{ type: 'text', text: json }] } };
}

/** The message that an envelope holds, as its server wrote it. */
export function unwrapped({ content: [block] }: Pick<CallToolResult, 'content'>): string {
  if (block?.type !== 'text') throw new SyntaxError('The response is no result.');
  return block.text;
}

const MOST_TOOLS = 500;
const LONGEST_NAME = 128;
const LONGEST_DESCRIPTION = 4000;
const LONGEST_LISTING = 1_000_000;
const DEEPEST_SCHEMA = 100;
const TOOL_NAME = /^\P{C}{1,128}$/u;

const CAUSES = {
  name: 'Its name must have 1 to 128 printable characters.',
  twin: 'The server lists different tools under this name.',
  schema: 'Its inputSchema must be the JSON Schema of an object.',
  size: 'Its inputSchema is too large, or nested too deeply.',
  task: 'It runs only as an MCP task, which Botyard does not start.',
};

const asText = (value: unknown): string | undefined =>
  typeof value === 'string' && !isExactNumber(value) ? value : undefined;

function isDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isDeeperThan(depth - 1, inner));
}

/** A schema that says nothing takes any arguments. PHP writes an empty object as `[]`. */
function schemaOf(given: unknown): Record<string, unknown> | undefined {
  const orEmpty = (value: unknown): unknown => (isDeepStrictEqual(value, []) ? {} : value);
  const whole = orEmpty(given ?? {});
  if (!isObject(whole)) return undefined;
  const schema = Object.fromEntries(Object.entries(whole).filter(([, value]) => value !== null));
  if ('properties' in schema) schema.properties = orEmpty(schema.properties);
  const { type = 'object', properties = {}, required = [] } = schema;
  const isSound = [type].flat().includes('object') && isObject(properties) && Array.isArray(required);
  return isSound ? { ...schema, type: 'object' } : undefined;
}

function readTool(given: unknown): SurveyedTool {
  const {
    name: written,
    description,
    inputSchema: schema,
    execution,
    annotations,
  } = isObject(given) ? given : {};
  const name = asText(written) ?? '';
  if (!TOOL_NAME.test(name)) return { name: abridged(name, LONGEST_NAME), cause: CAUSES.name };
  if (isObject(execution) && execution.taskSupport === 'required') return { name, cause: CAUSES.task };
  if (isDeeperThan(DEEPEST_SCHEMA, schema)) return { name, cause: CAUSES.size };
  const inputSchema = schemaOf(schema);
  if (!inputSchema) return { name, cause: CAUSES.schema };
  const json = stringifyExact(inputSchema);
  if (json.length > LONGEST_LISTING / 2) return { name, cause: CAUSES.size };
  // Only what survives JSON compares as equal to its stored copy: -0 and 1e999 do not.
  const rounded = JSON.parse(json) as Record<string, unknown>;
  return {
    name,
    description: abridged(asText(description) ?? '', LONGEST_DESCRIPTION),
    inputSchema: rounded,
    ...(JSON.stringify(rounded) !== json && { exactSchema: json }),
    ...(isObject(annotations) && annotations.readOnlyHint === true && { isReadOnly: true }),
  };
}

/** The tools as they are stored, by name, so that a server's changing order is no change. An odd one costs only itself. */
export function definitionsOf(given: unknown[]): SurveyedTool[] {
  if (given.length > MOST_TOOLS) throw new ServerFault(`it has more than ${MOST_TOOLS} tools`, false);
  const byName = new Map<string, SurveyedTool>();
  for (const tool of given.map(readTool)) {
    const isOnlyOne = isDeepStrictEqual(byName.get(tool.name) ?? tool, tool);
    byName.set(tool.name, isOnlyOne ? tool : { name: tool.name, cause: CAUSES.twin });
  }
  const tools = [...byName.values()].sort((one, other) => (one.name < other.name ? -1 : 1));
  if (JSON.stringify(tools.map((tool) => ({ ...tool, exactSchema: undefined }))).length > LONGEST_LISTING)
    throw new ServerFault(`its tools take more than ${LONGEST_LISTING} characters to describe`, false);
  return tools;
}

const joined = (separator: string, ...values: unknown[]): string => values.filter(asText).join(separator);

function readBlock(block: unknown): string | GivenFile {
  if (!isObject(block)) return asText(block) ?? '';
  const { type, text, data, mimeType, resource, name, uri, description } = block;
  if (type === 'text') return asText(text ?? '') ?? stringifyExact(text);
  if (type === 'resource_link') return joined(': ', name, uri, description);
  if (typeof data === 'string') return { base64: data, mimeType: asText(mimeType) };
  if (isObject(resource) && typeof resource.blob === 'string') {
    const path = asText(resource.uri)?.split(/[?#]/)[0] ?? '';
    return {
      base64: resource.blob,
      mimeType: asText(resource.mimeType),
      name: unescape(path.split('/').at(-1) ?? ''),
    };
  }
  if (isObject(resource)) return joined(':\n', resource.uri, resource.text);
  return `[The tool also gave ${asText(type) ?? 'other'} data, which is left out.]`;
}

/** Servers are told to repeat their data as text, and their libraries wrap the content in an object of one field. */
function isRepeated(data: unknown, content: unknown, texts: string[]): boolean {
  const isWrapped = (value: unknown): boolean =>
    isObject(data) && isDeepStrictEqual(Object.values(data), [value]);
  return (
    isWrapped(content) || texts.some((text) => isWrapped(text) || isDeepStrictEqual(parseExact(text), data))
  );
}

/** Reads a server's response to a call. A field that is null counts as absent. */
export function resultOf(response: string): ToolResult {
  const message = parseExact(response) as { result: unknown } | undefined;
  if (!message) throw new ServerFault('its answer is nested too deeply', true);
  // A server that wraps nothing gives its value bare, or as the `toolResult` of MCP's first draft.
  const result = isObject(message.result) ? message.result : { toolResult: message.result };
  const { content, isError } = result;
  const structuredContent = result.structuredContent ?? result.toolResult ?? null;
  const blocks = [content].flat().map(readBlock).filter(Boolean);
  const texts = blocks.filter((block) => typeof block === 'string');
  const files = blocks.filter((block) => typeof block !== 'string');
  if (structuredContent !== null && !isRepeated(structuredContent, content, texts)) {
    const encoded = new Set<unknown>(files.map(({ base64 }) => base64));
    const withoutFiles = (_key: string, value: unknown): unknown =>
      value && encoded.has(value) ? '[the file]' : value;
    texts.push(withExactNumbers(JSON.stringify(structuredContent, withoutFiles)));
  }
  const output = texts.join('\n') || (files.length > 0 ? '' : '[The tool gave no text.]');
  return { status: isError === true ? 'failed' : 'completed', output, files };
}
