import { CanActivate, createParamDecorator, ExecutionContext, Injectable } from '@nestjs/common';
import { actAsBot, BotRequest } from '../../../bots/registry/access/bot-token.guard.js';
import { BotCaller } from '../../../bots/registry/access/bot-tokens.js';
import { Database } from '../../../platform/database/database.js';
import { prepared } from '../../../platform/database/statement.js';
import { bearerToken, hashCredential } from '../../../platform/secrets/credentials.js';
import { RateLimiter } from '../../../platform/throttling/rate-limiter.js';
import { Capability, CAPABILITY_KIND } from './capability.js';

interface RuntimeRequest extends BotRequest {
  capability: Capability;
}

const FIND = prepared<BotCaller & Capability>(
  'find-capability',
  `SELECT b.id, b.organisation_id AS "organisationId", b.name, b.token_hash AS "tokenHash",
          t.id AS "taskId", t.allowed_actions AS "allowedActions"
   FROM execution_tasks t JOIN bots b ON b.id = t.bot_id AND b.token_hash = t.bot_token_hash AND b.is_active
   WHERE t.capability_hash = $1 AND t.capability_expires_at > now()`,
);

@Injectable()
export class CapabilityGuard implements CanActivate {
  constructor(
    private readonly database: Database,
    private readonly limiter: RateLimiter,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = context.getArgByIndex<RuntimeRequest>(0);
    const token = bearerToken(request.headers.authorization);
    if (!token?.startsWith(CAPABILITY_KIND)) {
      const hint = "This route takes a task's capability: Authorization: Bearer fri_exec_…";
      return this.limiter.refuseCredential(request, hint);
    }
    const [holder] = await this.database.run(FIND, [hashCredential(token)]);
    if (!holder) {
      const cause = "The capability is unknown or expired, or its bot's token no longer works.";
      return this.limiter.refuseCredential(request, cause);
    }
    const { taskId, allowedActions, ...bot } = holder;
    actAsBot(request, bot);
    request.capability = { taskId, allowedActions };
    return true;
  }
}

export const CurrentCapability = createParamDecorator(
  (_data: unknown, context: ExecutionContext): Capability =>
    context.getArgByIndex<RuntimeRequest>(0).capability,
);
