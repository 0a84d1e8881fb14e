import { Body, Post } from '@nestjs/common';
import { ApiBody } from '@nestjs/swagger';
import { BotController, CurrentBot } from '../../bots/registry/access/bot-controller.js';
import type { BotCaller } from '../../bots/registry/access/bot-tokens.js';
import { BotContent, MessageAnswer } from '../messages/bot/bot-message.dto.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { type Claim, IdempotencyKey } from '../../platform/idempotency/idempotency.interceptor.js';
import { PathId } from '../../platform/input/input.pipe.js';
import { Respond, Responded } from './answer.dto.js';
import { AnswersService } from './answers.service.js';

const ERRORS = {
  403: 'The bot is no longer in the conversation.',
  409: 'It was already answered, or the idempotency key was used with another body.',
  410: 'It is too old.',
};
const EXAMPLES = {
  update_message: { value: { update_message: { text: 'Approved' } } },
  send_message: { value: { send_message: { text: 'Deploy started' } } },
  ephemeral_text: { value: { ephemeral_text: 'Only you see this.' } },
  open_modal: { value: { open_modal: { title: 'Why?', fields: [{ name: 'reason', label: 'Reason' }] } } },
  noop: { value: { noop: true } },
};

@BotController('bot', 'interactions')
export class AnswersController {
  constructor(private readonly answers: AnswersService) {}

  @Post('interactions/:interaction_id/respond')
  @ApiBody({ type: Respond, examples: EXAMPLES })
  @Endpoint({
    summary: 'Answer a click, a choice or a submitted modal',
    description:
      'Takes exactly one outcome. A `trigger_id` works here too, with `send_message`, `ephemeral_text` or `open_modal`.',
    returns: Responded,
    idempotent: true,
    errors: ERRORS,
  })
  respond(
    @CurrentBot() bot: BotCaller,
    @PathId('interaction_id') id: string,
    @Body() body: Respond,
    @IdempotencyKey() claim?: Claim,
  ): Promise<Responded> {
    return this.answers.respond(bot, id, body, claim);
  }

  @Post('triggers/:trigger_id/message')
  @Endpoint({
    summary: 'Answer a slash command with a message',
    description: 'The same as `POST /bot/messages` with `X-PartyFlow-Trigger-Id`. It takes no attachments.',
    returns: MessageAnswer,
    idempotent: true,
    errors: ERRORS,
  })
  answerCommand(
    @CurrentBot() bot: BotCaller,
    @PathId('trigger_id') id: string,
    @Body() body: BotContent,
    @IdempotencyKey() claim?: Claim,
  ): Promise<MessageAnswer> {
    return this.answers.answerCommand(bot, id, body, claim);
  }
}
