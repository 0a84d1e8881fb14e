import { Body, Delete, Patch, Post, Put } from '@nestjs/common';
import { ApiBody, ApiHeader } from '@nestjs/swagger';
import { BotController, CurrentBot } from '../../../bots/registry/access/bot-controller.js';
import type { BotCaller } from '../../../bots/registry/access/bot-tokens.js';
import { Endpoint } from '../../../platform/http/endpoint.js';
import { PLACEHOLDER_ID } from '../../../platform/http/request-examples.js';
import { type Claim, IdempotencyKey } from '../../../platform/idempotency/idempotency.interceptor.js';
import { PathId, PathValue } from '../../../platform/input/input.pipe.js';
import { EMOJI } from '../reactions/reactions.service.js';
import { BotContent, MessageAnswer, SendBotMessage } from './bot-message.dto.js';
import { BotMessagesService } from './bot-messages.service.js';

const CARD = { 409: 'The message belongs to a run, a task or an approval.' };
const SEND_EXAMPLES = {
  text: {
    description: 'Put in an id from `GET /api/v1/bot/conversations`.',
    value: { conversation_id: PLACEHOLDER_ID, content: 'Hello!' },
  },
};

@BotController('bot/messages', 'messages')
export class BotMessagesController {
  constructor(private readonly messages: BotMessagesService) {}

  @Post()
  @ApiBody({ type: SendBotMessage, examples: SEND_EXAMPLES })
  @ApiHeader({
    name: 'X-PartyFlow-Trigger-Id',
    required: false,
    description: 'Makes this the answer to a slash command, which then decides where the message goes.',
  })
  @Endpoint({
    summary: 'Send a message',
    returns: MessageAnswer,
    idempotent: true,
    errors: {
      403: 'The bot is not in the conversation.',
      404: 'No such conversation, file or trigger.',
      409: 'The trigger is used, or the idempotency key was used with another body.',
      410: 'The trigger is too old.',
    },
  })
  send(
    @CurrentBot() bot: BotCaller,
    @Body() input: SendBotMessage,
    @IdempotencyKey() claim?: Claim,
  ): Promise<MessageAnswer> {
    return this.messages.send(bot, input, claim);
  }

  @Patch(':message_id')
  @Endpoint({
    summary: "Replace the text and metadata of the bot's own message",
    returns: MessageAnswer,
    errors: CARD,
  })
  edit(
    @CurrentBot() bot: BotCaller,
    @PathId('message_id') id: string,
    @Body() input: BotContent,
  ): Promise<MessageAnswer> {
    return this.messages.edit(bot, id, input);
  }

  @Delete(':message_id')
  @Endpoint({ summary: "Delete the bot's own message", returns: MessageAnswer, errors: CARD })
  delete(@CurrentBot() bot: BotCaller, @PathId('message_id') id: string): Promise<MessageAnswer> {
    return this.messages.delete(bot, id);
  }

  @Put(':message_id/reactions/:emoji')
  @Endpoint({ summary: 'React to a message', returns: MessageAnswer, errors: { 409: 'Too many reactions.' } })
  react(
    @CurrentBot() bot: BotCaller,
    @PathId('message_id') id: string,
    @PathValue('emoji', EMOJI) emoji: string,
  ): Promise<MessageAnswer> {
    return this.messages.react(bot, id, emoji, true);
  }

  @Delete(':message_id/reactions/:emoji')
  @Endpoint({ summary: 'Take a reaction back', returns: MessageAnswer })
  unreact(
    @CurrentBot() bot: BotCaller,
    @PathId('message_id') id: string,
    @PathValue('emoji', EMOJI) emoji: string,
  ): Promise<MessageAnswer> {
    return this.messages.react(bot, id, emoji, false);
  }
}
