import { Get, Query } from '@nestjs/common';
import { BotController, CurrentBot } from '../../../bots/registry/access/bot-controller.js';
import type { BotCaller } from '../../../bots/registry/access/bot-tokens.js';
import { Endpoint } from '../../../platform/http/endpoint.js';
import { RenderedJson } from '../../../platform/http/lean-adapter.js';
import { PathId } from '../../../platform/input/input.pipe.js';
import { HistoryAnswer, HistoryQuery } from './history.dto.js';
import { HistoryService } from './history.service.js';

@BotController('channels/:conversation_id/messages', 'messages')
export class HistoryController {
  constructor(private readonly history: HistoryService) {}

  @Get()
  @Endpoint({
    summary: 'Read the history of a channel or a DM',
    description: 'Takes at most one of the three `_msg_index` cursors.',
    returns: HistoryAnswer,
    errors: { 403: 'The bot is not in the conversation.' },
  })
  read(
    @CurrentBot() bot: BotCaller,
    @PathId('conversation_id') id: string,
    @Query() query: HistoryQuery,
  ): Promise<RenderedJson> {
    return this.history.read(bot, id, query);
  }
}
