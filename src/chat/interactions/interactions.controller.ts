import { Body, Get, Post } from '@nestjs/common';
import { CurrentPerson, PeopleController } from '../../people/identity/access/people-controller.js';
import type { Person } from '../../people/identity/access/person.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { type Claim, IdempotencyKey } from '../../platform/idempotency/idempotency.interceptor.js';
import { PathId } from '../../platform/input/input.pipe.js';
import { Click, InteractionView, NewInteraction, SubmitModal } from './interaction.dto.js';
import { InteractionsService } from './interactions.service.js';

@PeopleController('', 'interactions')
export class InteractionsController {
  constructor(private readonly interactions: InteractionsService) {}

  @Post('messages/:id/interactions')
  @Endpoint({
    summary: "Click a button or choose an option on a bot's message",
    returns: NewInteraction,
    status: 201,
    idempotent: true,
    errors: {
      409: 'The bot has left or is switched off, or the idempotency key was used with another body.',
    },
  })
  click(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Body() click: Click,
    @IdempotencyKey() claim?: Claim,
  ): Promise<NewInteraction> {
    return this.interactions.click(person, id, click, claim);
  }

  @Get('interactions/:id')
  @Endpoint({ summary: "Read the bot's answer to your click, modal or command", returns: InteractionView })
  read(@CurrentPerson() person: Person, @PathId() id: string): Promise<InteractionView> {
    return this.interactions.read(person, id);
  }

  @Post('interactions/:id/submit')
  @Endpoint({
    summary: 'Submit the modal that the bot opened for you',
    returns: NewInteraction,
    status: 201,
    idempotent: true,
    errors: {
      409: 'There is no modal, it was submitted before, or the bot has left or is switched off.',
      410: 'The modal is too old.',
    },
  })
  submit(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Body() { values }: SubmitModal,
    @IdempotencyKey() claim?: Claim,
  ): Promise<NewInteraction> {
    return this.interactions.submit(person, id, values, claim);
  }
}
