import type { Tool } from '@modelcontextprotocol/server';
import { Type } from '@nestjs/common';
import { BotCaller } from '../../bots/registry/access/bot-tokens.js';
import { Person, requireScope } from '../../people/identity/access/person.js';
import { jsonSchemaOf } from '../../platform/input/field.js';
import { readInput } from '../../platform/input/read-input.js';
import { RateLimiter } from '../../platform/throttling/rate-limiter.js';

export type McpCaller = Person | BotCaller;

export interface McpTool {
  name: string;
  describe: () => Tool;
  run: (input: unknown) => Promise<object>;
}

/** A tool whose arguments are the fields of `shape`. They are read as a bot's are, since models too send `null` for nothing. */
export function mcpTool<Input extends object>(
  about: { name: string; description: string; shape: Type<Input>; writes?: true },
  work: (input: Input) => Promise<object>,
): McpTool {
  const { name, description, shape, writes } = about;
  const annotations = { readOnlyHint: !writes, destructiveHint: false, openWorldHint: false };
  return {
    name,
    describe: () => ({
      name,
      description,
      inputSchema: jsonSchemaOf(shape) as Tool['inputSchema'],
      annotations,
    }),
    run: (input) => work(readInput(shape, input, 'bot')),
  };
}

/** The guards let every MCP request in as a read, so a tool that writes checks the scope and the rate limits here. */
export async function admitWrite(
  limiter: RateLimiter,
  caller: McpCaller,
  conversationId: string,
): Promise<void> {
  if (caller.type === 'user') return requireScope(caller, 'write');
  await limiter.spend('botWrites', caller.id);
  await limiter.spendInConversation(caller.id, conversationId);
}
