import { Get } from '@nestjs/common';
import { Endpoint } from '../../../platform/http/endpoint.js';
import { BotController, CurrentBot } from '../access/bot-controller.js';
import type { BotCaller } from '../access/bot-tokens.js';
import { BotProfileAnswer } from './standing-rules.dto.js';
import { StandingRulesService } from './standing-rules.service.js';

@BotController('bot/profile', 'the bot itself')
export class StandingRulesController {
  constructor(private readonly rules: StandingRulesService) {}

  @Get()
  @Endpoint({
    summary: "Read the bot's standing rules, spend and its owner's machines",
    returns: BotProfileAnswer,
  })
  read(@CurrentBot() bot: BotCaller): Promise<BotProfileAnswer> {
    return this.rules.read(bot.id);
  }
}
