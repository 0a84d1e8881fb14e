import { Type } from '@nestjs/common';
import { Bot } from '../../bots/registry/bot.entity.js';
import { Message, MOST_TEXT } from '../../chat/messages/message.entity.js';
import { jsonSchemaOf } from '../../platform/input/field.js';
import { readInput } from '../../platform/input/read-input.js';
import { storable } from '../../platform/text.js';
import { FoundPlace } from '../knowledge/stored-passages.js';
import { speakersOf } from './speakers.js';
import { ToolPolicy } from './tool-policy.js';

/** The id of the server that holds the built-in tools. */
export const BUILTIN = 'builtin';
/** Whose account at a server its calls use: one for everybody, or each requester's own. */
export const ACCOUNTS = ['shared', 'personal'] as const;
export const APPROVERS = ['owner', 'requester'] as const;

export type Account = (typeof ACCOUNTS)[number];
export type Approver = (typeof APPROVERS)[number];
export type ToolInput = Record<string, unknown>;

export interface ToolAddress {
  serverId: string;
  name: string;
}

export interface ToolDefinition {
  name: string;
  description: string;
  inputSchema: Record<string, unknown>;
  /** The schema as JSON, where `inputSchema` has rounded an integer. A model must be shown the true digits. */
  exactSchema?: string;
  /** Its server's word that it changes nothing. It guides the console's advice, and no rule. */
  isReadOnly?: boolean;
}

export interface UnusableTool {
  name: string;
  cause: string;
}

/** An entry in a server's list of tools, as Botyard has read it. */
export type SurveyedTool = ToolDefinition | UnusableTool;

export interface ToolRule {
  policy: ToolPolicy;
  approver: Approver;
  /** Any one of these decides, in the place of `approver`. It is never empty. */
  approverIds?: string[];
}

export interface CallContext {
  bot: Bot;
  conversationId: string;
  threadId: string | null;
  runId: string;
  requesterId: string;
  signal: AbortSignal;
  /** Waits until there is memory for a large answer. */
  makeRoom?: () => Promise<unknown>;
}

/** An image or other file, as a tool's server sent it. */
export interface GivenFile {
  base64: string;
  mimeType?: string;
  name?: string;
}

export interface ToolResult {
  /** `unknown` when the call may have run, but its result is lost. */
  status: 'completed' | 'failed' | 'unknown';
  output: string;
  /** The messages that `output` copies, and whose words they hold. */
  copies?: { id: string; speakerIds: string[] }[];
  /** Whether a tool server wrote `output`. */
  isOutsideText?: boolean;
  /** Set for a call with the requester's own account. If it `needs` something of them, the server did nothing. */
  personal?: { serverName: string; needs?: 'connection' | 'more_access' };
  /** The passages of documents that `output` copies. */
  passages?: FoundPlace[];
  /** The maintainers who added those documents. */
  authorIds?: string[];
  /** A file to attach to the answer. */
  fileId?: string;
  /** What a server gave besides text: first as it came, then as stored files that are erased with the call. */
  files?: GivenFile[];
  givenFileIds?: string[];
}

export function copyOf(message: Message): { id: string; speakerIds: string[] } {
  return { id: message.id, speakerIds: speakersOf(message) };
}

export function keyOf({ serverId, name }: ToolAddress): string {
  return `${serverId} ${name}`;
}

const PROGRAM_SCHEME = 'program:';

/** What a local program has in place of a URL. The command itself is in no table, so no route can reach it. */
export const urlOfProgram = (name: string): string => PROGRAM_SCHEME + encodeURIComponent(name);
export const nameOfProgram = (url: string): string => decodeURIComponent(url.slice(PROGRAM_SCHEME.length));
export const isLocalProgram = ({ url }: { url: string }): boolean => url.startsWith(PROGRAM_SCHEME);

/** Providers take at most 128 functions in one request. */
export const MOST_GRANTS = 100;

/** Text from outside as PostgreSQL can store it, with at most `most` characters. */
export function abridged(text: string, most: number, endOfCut: string = '…'): string {
  return storable(text.length > most ? text.slice(0, most - endOfCut.length) + endOfCut : text);
}

export function asOutput(text: string): string {
  return abridged(text, MOST_TEXT, `\n[The result was cut here. It had ${text.length} characters.]`);
}

export interface BuiltinTool {
  definition: ToolDefinition;
  /** May throw an `ApiError`, whose message goes back to the model. */
  run: (input: ToolInput, context: CallContext) => Promise<ToolResult>;
}

/** A tool whose arguments are the fields of `shape`, which check them and describe them as they do a request. */
export function defineTool<Input extends object>(
  about: { name: string; description: string; shape: Type<Input>; isReadOnly?: false },
  work: (input: Input, context: CallContext) => Promise<Pick<ToolResult, 'output'> & Partial<ToolResult>>,
): BuiltinTool {
  const { name, description, shape, isReadOnly = true } = about;
  return {
    definition: { name, description, inputSchema: jsonSchemaOf(shape), isReadOnly },
    run: async (input, context) => ({
      status: 'completed',
      ...(await work(readInput(shape, input, 'bot'), context)),
    }),
  };
}
