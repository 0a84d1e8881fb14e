import { Injectable } from '@nestjs/common';
import { requireScope } from '../../../people/identity/access/person.js';
import { RateLimiter } from '../../../platform/throttling/rate-limiter.js';
import { Caller } from './mcp-tool.js';

/** Holds a tool that writes to what the guards of a route that writes would ask. */
@Injectable()
export class WriteGate {
  constructor(private readonly limiter: RateLimiter) {}

  async pass(caller: Caller, conversationId: string): Promise<void> {
    if (caller.type === 'user') return requireScope(caller, 'write');
    await this.limiter.spend('botWrites', caller.id);
    await this.limiter.spend('botConversation', `${caller.id}:${conversationId}`);
  }
}
