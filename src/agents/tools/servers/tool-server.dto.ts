import { omit } from '../../../platform/collections.js';
import { Field, ResponseField } from '../../../platform/input/field.js';
import {
  boolean,
  list,
  mapOf,
  name,
  object,
  oneOf,
  refined,
  text,
  url,
} from '../../../platform/input/rules.js';
import { HEADER_EDITS_FIELD, HeaderEdit, HEADERS_FIELD } from '../../../platform/outside/service-headers.js';
import { TOOL_POLICIES, type ToolPolicy } from '../tool-policy.js';
import { ConnectionView } from '../oauth/connection.dto.js';
import { type Account, ACCOUNTS } from '../tool.js';
import { AUDIENCES, setClientOf, ToolServer, type Audience, UsableServer } from './tool-server.entity.js';

const SERVER_URL = url(['http', 'https']);
const WHOSE = "Whose bots may use it, by the owner's role at each call.";

const CLIENT_WORD = refined(name(2000), 'must be one line of ASCII text', (value) => /^[ -~]+$/.test(value));
const MAY_BE_NULL = { optional: true, nullable: true };

class OAuthFields {
  @Field(oneOf(ACCOUNTS), {
    ...MAY_BE_NULL,
    description:
      'Signs in with OAuth: an administrator once, or each person. Its tools are read after the first sign-in.',
  })
  oauth?: Account | null;
  @Field(CLIENT_WORD, { ...MAY_BE_NULL, description: 'Without one, Botyard registers itself.' })
  clientId?: string | null;
  @Field(CLIENT_WORD, { ...MAY_BE_NULL, description: 'Stored encrypted, and never shown again.' })
  clientSecret?: string | null;
}

export class CreateToolServer extends OAuthFields {
  @Field(name(100), { example: 'Issue tracker' }) name!: string;
  @Field(SERVER_URL, { example: 'https://tools.example.com/mcp' }) url!: string;
  @HEADERS_FIELD headers?: Record<string, string> | null;
  @Field(oneOf(AUDIENCES), { default: 'admins', description: WHOSE }) availableTo!: Audience;
}

export class UpdateToolServer extends OAuthFields {
  @Field(name(100), { optional: true, example: 'Issue tracker' }) name?: string;
  @Field(SERVER_URL, { optional: true, description: 'Another origin needs `headers` again.' }) url?: string;
  @HEADERS_FIELD headers?: Record<string, string> | null;
  @HEADER_EDITS_FIELD headerEdits?: HeaderEdit[];
  @Field(oneOf(AUDIENCES), { optional: true, description: WHOSE }) availableTo?: Audience;
  @Field(mapOf(oneOf(TOOL_POLICIES)), {
    optional: true,
    description: "By the tool's name. Tools left out keep theirs.",
  })
  ceilings?: Record<string, ToolPolicy>;
}

export class ToolView {
  @ResponseField(text()) name!: string;
  @ResponseField(text()) description!: string;
  @ResponseField(object()) inputSchema!: object;
  @ResponseField(boolean(), {
    optional: true,
    description: 'True if its server says that it changes nothing.',
  })
  isReadOnly?: boolean;
  @ResponseField(oneOf(TOOL_POLICIES)) ceiling!: ToolPolicy;
}

class UnusableToolView {
  @ResponseField(text()) name!: string;
  @ResponseField(text()) cause!: string;
}

/** Without the URL, which may hold a key. */
export class UsableToolServerView {
  @ResponseField(text(), { description: 'A UUID, or `builtin`.' }) id!: string;
  @ResponseField(text()) name!: string;
  @ResponseField(oneOf(AUDIENCES)) availableTo!: Audience;
  @ResponseField(oneOf(ACCOUNTS), { nullable: true }) oauth!: Account | null;
  @ResponseField(list(object(ToolView))) tools!: ToolView[];
}

export class ToolServerView extends UsableToolServerView {
  @ResponseField(list(object(UnusableToolView))) unusableTools!: UnusableToolView[];
  @ResponseField(boolean(), { description: 'It is named in `TOOL_SERVERS_FILE`.' }) isFromFile!: boolean;
  @ResponseField(text(), { description: 'For a local program, `program:` and its name.' }) url!: string;
  @ResponseField(boolean()) hasHeaders!: boolean;
  @ResponseField(list(text())) headerNames!: string[];
  @ResponseField(text(), { nullable: true, description: 'The one that an administrator has set.' })
  clientId!: string | null;
  @ResponseField(boolean()) hasClientSecret!: boolean;
  @ResponseField(object(ConnectionView), { nullable: true, description: 'The shared one, or your own.' })
  connection!: ConnectionView | null;
}

export function usableServerView({
  id,
  name,
  availableTo,
  oauth,
  tools,
}: UsableServer): UsableToolServerView {
  return { id, name, availableTo, oauth, tools: tools.map((tool) => omit(tool, 'exactSchema')) };
}

export function toolServerView(
  server: ToolServer,
  headerNames: string[],
  connection: ConnectionView | null,
): ToolServerView {
  const client = setClientOf(server);
  return {
    ...usableServerView(server),
    unusableTools: server.unusableTools,
    isFromFile: server.isFromFile,
    url: server.url,
    hasHeaders: server.headers !== null,
    headerNames,
    clientId: client?.id ?? null,
    hasClientSecret: client?.hasSecret ?? false,
    connection,
  };
}
