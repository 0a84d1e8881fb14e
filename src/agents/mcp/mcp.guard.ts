import { CanActivate, ExecutionContext, Injectable } from '@nestjs/common';
import { BotRequest, BotTokenGuard } from '../../bots/registry/access/bot-token.guard.js';
import { BOT_TOKEN_KIND } from '../../bots/registry/access/bot-tokens.js';
import { PersonGuard, PersonRequest } from '../../people/identity/access/person.guard.js';
import { Settings } from '../../platform/config/settings.js';
import { forbidden } from '../../platform/errors.js';
import { bearerToken } from '../../platform/secrets.js';
import { Bucket, RateLimiter } from '../../platform/throttling/rate-limiter.js';
import { McpCaller } from './mcp-tool.js';

export interface McpRequest extends PersonRequest, BotRequest {
  caller: McpCaller;
}

/** Takes an API key or a bot token, and never the console's cookie. */
@Injectable()
export class McpGuard implements CanActivate {
  private readonly publicOrigin: string;

  constructor(
    private readonly people: PersonGuard,
    private readonly bots: BotTokenGuard,
    private readonly limiter: RateLimiter,
    { publicUrl }: Settings,
  ) {
    this.publicOrigin = new URL(publicUrl).origin;
  }

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = context.getArgByIndex<McpRequest>(0);
    const { origin = this.publicOrigin, authorization } = request.headers;
    // The Host header proves nothing here, because a page can point its own name at this server.
    if (origin !== this.publicOrigin) throw forbidden('Pages of other sites may not call /mcp.');

    const credential = bearerToken(authorization);
    if (!credential)
      return this.limiter.refuseCredential(
        request,
        'Send an API key or a bot token: Authorization: Bearer byk_… or fri_bot_…',
      );
    if (credential.startsWith(BOT_TOKEN_KIND)) {
      await this.bots.canActivate(context);
      request.caller = request.bot;
      // Every MCP request is a POST, so it is the tools that write which count a write.
      request.buckets = { botReads: request.bot.id };
    } else {
      await this.people.canActivate(context);
      request.caller = request.person;
    }
    return true;
  }

  /** Treats a further request of a batch as one of its own, so a batch passes no rate limit and outlasts no credential. */
  async admitAgain(context: ExecutionContext): Promise<void> {
    await this.canActivate(context);
    const { buckets } = context.getArgByIndex<McpRequest>(0);
    for (const [bucket, key] of Object.entries(buckets)) await this.limiter.spend(bucket as Bucket, key);
  }
}
