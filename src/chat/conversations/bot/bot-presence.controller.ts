import { Body, Get, Post } from '@nestjs/common';
import { BotController, CurrentBot } from '../../../bots/registry/access/bot-controller.js';
import type { BotCaller } from '../../../bots/registry/access/bot-tokens.js';
import { Ok } from '../../../platform/http/dialect.js';
import { Endpoint } from '../../../platform/http/endpoint.js';
import { type Claim, IdempotencyKey } from '../../../platform/idempotency/idempotency.interceptor.js';
import { PathId } from '../../../platform/input/input.pipe.js';
import { BotConversationsAnswer, BotMeAnswer, DmAnswer, OpenDm } from './bot-presence.dto.js';
import { BotPresenceService } from './bot-presence.service.js';

@BotController('bot', 'the bot itself')
export class BotPresenceController {
  constructor(private readonly presence: BotPresenceService) {}

  @Get('me')
  @Endpoint({ summary: 'Who the token belongs to', returns: BotMeAnswer })
  me(@CurrentBot() bot: BotCaller): Promise<BotMeAnswer> {
    return this.presence.me(bot);
  }

  @Get('conversations')
  @Endpoint({
    summary: "List the bot's conversations and the public channels",
    returns: BotConversationsAnswer,
  })
  async list(@CurrentBot() bot: BotCaller): Promise<BotConversationsAnswer> {
    return { ok: true, conversations: await this.presence.list(bot) };
  }

  @Post('conversations/:id/join')
  @Endpoint({
    summary: 'Join a public channel',
    returns: Ok,
    idempotent: true,
    errors: { 403: 'The channel is private, or in another space.' },
  })
  async join(
    @CurrentBot() bot: BotCaller,
    @PathId() id: string,
    @IdempotencyKey() claim?: Claim,
  ): Promise<Ok> {
    await this.presence.join(bot, id, claim);
    return { ok: true };
  }

  @Post('dm')
  @Endpoint({
    summary: 'Open the DM with a person, or find the one there is',
    returns: DmAnswer,
    idempotent: true,
    errors: { 404: 'The person is unknown, inactive or in another space.' },
  })
  openDm(
    @CurrentBot() bot: BotCaller,
    @Body() input: OpenDm,
    @IdempotencyKey() claim?: Claim,
  ): Promise<DmAnswer> {
    return this.presence.openDm(bot, input.user_id, claim);
  }
}
