import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Bot } from '../../bots/registry/bot.entity.js';
import { MOST_TEXT } from '../../chat/messages/message.entity.js';
import { activePeople } from '../../people/identity/users/user-lookup.js';
import { byId, distinct } from '../../platform/collections.js';
import { Database } from '../../platform/database/database.js';
import { Tx } from '../../platform/database/transaction.js';
import { ApiError, found } from '../../platform/errors.js';
import { parseExact, stringifyExact } from '../../platform/exact-json.js';
import { countCodePoints, isObject } from '../../platform/input/rules.js';
import { Admission, MemoryBudget } from '../../platform/memory-budget.js';
import { storable } from '../../platform/text.js';
import { BuiltinTools } from './builtin/builtin-tools.js';
import { ToolClient } from './client/tool-client.js';
import { GivenTool, GrantsService } from './grants/grants.service.js';
import { Choice } from './grants/tightening.js';
import { NotConnected } from './oauth/refusals.js';
import { TokenKeeper } from './oauth/token-keeper.js';
import {
  abridged,
  Account,
  asOutput,
  BUILTIN,
  CallContext,
  keyOf,
  ToolAddress,
  ToolDefinition,
  ToolInput,
  ToolResult,
  ToolRule,
} from './tool.js';
import { ResultFiles } from './result-files.js';
import { Surveyor } from './servers/surveyor.js';
import { ToolServer } from './servers/tool-server.entity.js';

const LONGEST_LABEL = 120;
/** An answer of 4 MiB is held as bytes, as text, as values, and as the files in it. */
const LARGE_RESULT_MEMORY = 32 * 2 ** 20;

export interface OfferedTool extends ToolAddress, ToolDefinition {
  /** The name that the model calls it by. */
  functionName: string;
}

export interface Offer {
  tools: OfferedTool[];
  /** The names of the servers that are down, whose tools are left out. */
  unreachable: string[];
}

export interface ToolRules extends ToolRule, Pick<ToolServer, 'availableTo'> {
  serverName: string;
  /** Whose account at the server a call uses. */
  account: Account;
}

/** A call's arguments as they will be shown and sent, and why they cannot be, if so. */
export async function readArguments(
  text: string,
  tool?: OfferedTool,
): Promise<{ json?: string; problem?: string }> {
  const input = parseExact(text);
  if (input === undefined) return { problem: 'they are not valid JSON' };
  if (!isObject(input)) return { problem: 'they must be a JSON object' };
  const json = stringifyExact(input);
  if (countCodePoints(json) > MOST_TEXT)
    return {
      problem: `they must be at most ${MOST_TEXT} characters long, so that a person can read them whole`,
    };
  const { checkInput } = await import('./input-check.js');
  return { json, problem: tool && checkInput(tool.inputSchema, JSON.parse(json) as ToolInput) };
}

const lettersOf = (text: string): string => text.replace(/[\s_-]/g, '').toLowerCase();

/** What a tool's schema calls its arguments, for people. */
export function labelsOf(tool?: ToolDefinition): Record<string, string> {
  const { properties } = tool?.inputSchema ?? {};
  return Object.fromEntries(
    Object.entries(isObject(properties) ? properties : {}).flatMap(([name, schema]) => {
      const { title, description } = isObject(schema) ? schema : {};
      // Many libraries make a title from the name, which says nothing more.
      const label = [title, description].find(
        (words): words is string =>
          typeof words === 'string' && !['', lettersOf(name)].includes(lettersOf(words)),
      );
      return label ? [[storable(name), abridged(label.trim().replace(/\s+/g, ' '), LONGEST_LABEL)]] : [];
    }),
  );
}

/** Providers take 64 of `A-Z a-z 0-9 _ -`, and some no digit first. The hash tells equal names apart. */
function functionNameOf(address: ToolAddress): string {
  if (address.serverId === BUILTIN) return address.name;
  const stem = address.name.replace(/[^\w-]/g, '_').replace(/^(?=[\d-])/, '_');
  return `${stem.slice(0, 53)}_${hash('sha256', keyOf(address)).slice(0, 10)}`;
}

async function asPersonal(
  { name: serverName }: ToolServer,
  called: Promise<ToolResult>,
): Promise<ToolResult> {
  try {
    return { ...(await called), personal: { serverName } };
  } catch (error) {
    if (!(error instanceof NotConnected)) throw error;
    const needs = error.needsMoreAccess ? 'more_access' : 'connection';
    return { status: 'failed', output: error.message, personal: { serverName, needs } };
  }
}

type Source = NonNullable<GivenTool['source']>;

function offered({ server, tool: { name, description, inputSchema, exactSchema } }: Source): OfferedTool {
  return {
    serverId: server.id,
    name,
    functionName: functionNameOf({ serverId: server.id, name }),
    description: server.id === BUILTIN ? description : `${server.name}: ${description}`,
    inputSchema,
    exactSchema,
  };
}

/** All that the agent loop knows of tools. */
@Injectable()
export class Toolbox {
  constructor(
    private readonly database: Database,
    private readonly grants: GrantsService,
    private readonly memory: MemoryBudget,
    private readonly surveyor: Surveyor,
    private readonly client: ToolClient,
    private readonly tokens: TokenKeeper,
    private readonly builtin: BuiltinTools,
    private readonly resultFiles: ResultFiles,
  ) {}

  /** What the model may be shown now. */
  async offer(bot: Bot, signal: AbortSignal): Promise<Offer> {
    let sources = await this.sourcesOf(bot);
    const remote = distinct(sources.map(({ server }) => server)).filter(
      (server) => server instanceof ToolServer,
    );
    const areUp = await Promise.all(remote.map((server) => this.surveyor.isUp(server)));
    const down = byId(remote.filter((_, index) => !areUp[index]));
    signal.throwIfAborted();
    // The check may have found that tools have changed.
    if (remote.length > down.size) sources = await this.sourcesOf(bot);

    const tools = sources.filter(({ server }) => !down.has(server.id)).map(offered);
    return { tools, unreachable: [...down.values()].map(({ name }) => name) };
  }

  /** What the model would be shown if the bot had these tools and every server were up. It contacts none. */
  async offerOnPaper(bot: Bot, drafted: Choice[]): Promise<Offer> {
    return { tools: (await this.sourcesOf(bot, drafted)).map(offered), unreachable: [] };
  }

  /** The rules for a call at this moment, or nothing if the bot does not have the tool. */
  async rulesFor(tx: Tx, bot: Bot, address: ToolAddress): Promise<ToolRules | undefined> {
    const given = (await this.grants.of(tx, bot)).find((tool) => keyOf(tool) === keyOf(address));
    if (!given?.source) return undefined;
    const { name: serverName, availableTo, oauth } = given.source.server;
    const { effectivePolicy: policy, approver } = given;
    const named = given.approverIds && (await activePeople(tx, bot.organisationId, given.approverIds));
    // When all who were named have left, it falls to the one who named them.
    const approverIds = named?.length === 0 ? [bot.ownerUserId] : named;
    return { policy, approver, approverIds, availableTo, serverName, account: oauth ?? 'shared' };
  }

  /** Makes a call that the gate has allowed, once. It may take minutes, so it belongs in no transaction. */
  async call(tool: ToolAddress, input: string, context: CallContext): Promise<ToolResult> {
    const isOutsideText = tool.serverId !== BUILTIN;
    try {
      const result = await (isOutsideText
        ? this.callServer(tool, input, context)
        : this.builtin.run(tool.name, JSON.parse(input) as ToolInput, context));
      return { ...result, output: asOutput(result.output), isOutsideText };
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return { status: 'failed', output: asOutput(error.message), isOutsideText };
    }
  }

  /** Memory is asked for only once the answer proves large, since a call may take minutes. */
  private async callServer(
    { serverId: id, name }: ToolAddress,
    input: string,
    context: CallContext,
  ): Promise<ToolResult> {
    const {
      bot: { organisationId },
      requesterId,
      signal,
    } = context;
    const server = found(
      await this.database.manager.findOneBy(ToolServer, { id, organisationId }),
      'tool server',
    );
    let admission: Promise<Admission> | undefined;
    const makeRoom = (): Promise<Admission> =>
      (admission ??= this.memory.admit(requesterId, LARGE_RESULT_MEMORY, signal));
    const send = (token?: string): Promise<ToolResult> =>
      this.client.call({ ...server, token }, name, parseExact(input) as ToolInput, { ...context, makeRoom });
    try {
      const sent = server.oauth ? this.tokens.withToken(server, requesterId, send) : send();
      const result = await (server.oauth === 'personal' ? asPersonal(server, sent) : sent);
      return result.files?.length ? await this.resultFiles.store(result, name, context) : result;
    } finally {
      void admission?.then(
        ({ release }) => release(),
        () => undefined,
      );
    }
  }

  private async sourcesOf(bot: Bot, drafted?: Choice[]): Promise<Source[]> {
    const given = await this.grants.of(this.database, bot, drafted);
    return given.flatMap(({ source, effectivePolicy }) =>
      source && effectivePolicy !== 'never_allow' ? [source] : [],
    );
  }
}
