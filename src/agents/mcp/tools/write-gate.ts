import { Injectable } from '@nestjs/common';
import { requireScope } from '../../../people/identity/access/person.js';
import { RateLimiter } from '../../../platform/throttling/rate-limiter.js';
import { Caller } from './mcp-tool.js';

/** The guards let every MCP request in as a read, so a tool that writes checks the scope and the rate limits here. */
@Injectable()
export class WriteGate {
  constructor(private readonly limiter: RateLimiter) {}

  async pass(caller: Caller, conversationId: string): Promise<void> {
    if (caller.type === 'user') return requireScope(caller, 'write');
    await this.limiter.spend('botWrites', caller.id);
    await this.limiter.spendInConversation(caller.id, conversationId);
  }
}
