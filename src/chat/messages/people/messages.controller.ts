import { Body, Delete, Get, Patch, Post, Put, Query } from '@nestjs/common';
import { CurrentPerson, PeopleController } from '../../../people/identity/access/people-controller.js';
import type { Person } from '../../../people/identity/access/person.js';
import { Endpoint } from '../../../platform/http/endpoint.js';
import { type Claim, IdempotencyKey } from '../../../platform/idempotency/idempotency.interceptor.js';
import { PathId, PathValue } from '../../../platform/input/input.pipe.js';
import { Page, pageOf } from '../../../platform/paging.js';
import { EMOJI } from '../reactions/reactions.service.js';
import { EditMessage, MessageQuery, MessageView, SendMessage } from './message.dto.js';
import { MessagesService } from './messages.service.js';

@PeopleController('', 'messages')
export class MessagesController {
  constructor(private readonly messages: MessagesService) {}

  @Get('conversations/:id/messages')
  @Endpoint({ summary: "List a conversation's messages, newest first", returns: pageOf(MessageView) })
  list(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Query() query: MessageQuery,
  ): Promise<Page<MessageView>> {
    return this.messages.list(person, id, query);
  }

  @Post('conversations/:id/messages')
  @Endpoint({ summary: 'Send a message', returns: MessageView, status: 201, idempotent: true })
  send(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Body() input: SendMessage,
    @IdempotencyKey() claim?: Claim,
  ): Promise<MessageView> {
    return this.messages.send(person, id, input, claim);
  }

  @Get('messages/:id')
  @Endpoint({ summary: 'Read a message', returns: MessageView })
  read(@CurrentPerson() person: Person, @PathId() id: string): Promise<MessageView> {
    return this.messages.read(person, id);
  }

  @Patch('messages/:id')
  @Endpoint({ summary: 'Edit your message', returns: MessageView })
  edit(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Body() { text }: EditMessage,
  ): Promise<MessageView> {
    return this.messages.edit(person, id, text);
  }

  @Delete('messages/:id')
  @Endpoint({ summary: "Erase your message, or anyone's with the admin scope", returns: MessageView })
  delete(@CurrentPerson() person: Person, @PathId() id: string): Promise<MessageView> {
    return this.messages.delete(person, id);
  }

  @Put('messages/:id/reactions/:emoji')
  @Endpoint({ summary: 'React to a message', returns: MessageView, errors: { 409: 'Too many reactions.' } })
  react(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @PathValue('emoji', EMOJI) emoji: string,
  ): Promise<MessageView> {
    return this.messages.react(person, id, emoji, true);
  }

  @Delete('messages/:id/reactions/:emoji')
  @Endpoint({ summary: 'Take a reaction back', returns: MessageView })
  unreact(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @PathValue('emoji', EMOJI) emoji: string,
  ): Promise<MessageView> {
    return this.messages.react(person, id, emoji, false);
  }
}
