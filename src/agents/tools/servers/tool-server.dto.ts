import { LOCAL_EXECUTION } from '../../../bots/settings/local-execution.js';
import { Field, ResponseField } from '../../../platform/input/field.js';
import {
  boolean,
  isObject,
  list,
  name,
  object,
  oneOf,
  refined,
  Rule,
  text,
  url,
} from '../../../platform/input/rules.js';
import type { ToolPolicy } from '../tool.js';
import { AUDIENCES, ToolServer, type Audience } from './tool-server.entity.js';

const MOST_HEADERS = 20;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]{1,100}$/;
const PROTOCOL_HEADER =
  /^(host|accept(-encoding)?|connection|upgrade|expect|transfer-encoding|(content|mcp)-.*)$/i;
const HEADER_VALUE = refined(text({ max: 8192 }), 'must be one line of ASCII text', (value) =>
  /^[\t -~]*$/.test(value.trim()),
);

/** An object whose keys are free, and whose values all follow one rule. */
function mapOf(values: Rule, problemOfKeys?: (keys: string[]) => string | undefined): Rule {
  return {
    schema: { type: 'object', additionalProperties: values.schema },
    problem: (map) => {
      if (!isObject(map)) return 'must be an object';
      const problem = Object.values(map).map(values.problem).find(Boolean);
      return problem ? `has a value that ${problem}` : problemOfKeys?.(Object.keys(map));
    },
  };
}

const HEADERS = mapOf(HEADER_VALUE, (names) => {
  if (names.length > MOST_HEADERS) return `must have at most ${MOST_HEADERS} entries`;
  if (!names.every((header) => HEADER_NAME.test(header)))
    return 'must have header names as its keys, such as Authorization';
  const reserved = names.find((header) => PROTOCOL_HEADER.test(header));
  return reserved && `must not set ${reserved}, which belongs to the protocol`;
});
const HEADERS_FIELD = Field(HEADERS, {
  optional: true,
  nullable: true,
  description: 'Sent with every request. Stored encrypted, and never shown again.',
});
const SERVER_URL = url(['http', 'https']);
const WHOSE = "Whose bots may use it, by the owner's role at each call.";

export class CreateToolServer {
  @Field(name(100), { example: 'Issue tracker' }) name!: string;
  @Field(SERVER_URL, { example: 'https://tools.example.com/mcp' }) url!: string;
  @HEADERS_FIELD headers?: Record<string, string> | null;
  @Field(oneOf(AUDIENCES), { default: 'admins', description: WHOSE }) availableTo!: Audience;
}

export class UpdateToolServer {
  @Field(name(100), { optional: true }) name?: string;
  @Field(SERVER_URL, { optional: true, description: 'Another origin needs `headers` again.' }) url?: string;
  @HEADERS_FIELD headers?: Record<string, string> | null;
  @Field(oneOf(AUDIENCES), { optional: true, description: WHOSE }) availableTo?: Audience;
  @Field(mapOf(oneOf(LOCAL_EXECUTION)), {
    optional: true,
    description: "By the tool's name. Tools left out keep theirs.",
  })
  ceilings?: Record<string, ToolPolicy>;
}

export class ToolView {
  @ResponseField(text()) name!: string;
  @ResponseField(text()) description!: string;
  @ResponseField(object()) inputSchema!: object;
  @ResponseField(oneOf(LOCAL_EXECUTION)) ceiling!: ToolPolicy;
}

/** Without the URL, which may hold a key. */
export class UsableToolServerView {
  @ResponseField(text(), { description: 'A UUID, or `builtin`.' }) id!: string;
  @ResponseField(text()) name!: string;
  @ResponseField(oneOf(AUDIENCES)) availableTo!: Audience;
  @ResponseField(list(object(ToolView))) tools!: ToolView[];
}

export class ToolServerView extends UsableToolServerView {
  @ResponseField(text()) url!: string;
  @ResponseField(boolean()) hasHeaders!: boolean;
}

export function usableServerView({
  id,
  name,
  availableTo,
  tools,
}: UsableToolServerView): UsableToolServerView {
  return { id, name, availableTo, tools };
}

export function toolServerView(server: ToolServer): ToolServerView {
  return { ...usableServerView(server), url: server.url, hasHeaders: server.headers !== null };
}
