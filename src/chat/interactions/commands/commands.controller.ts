import { Body, Get, Post, Put, Query } from '@nestjs/common';
import { CurrentPerson, PeopleController } from '../../../people/identity/access/people-controller.js';
import type { Person } from '../../../people/identity/access/person.js';
import { Endpoint } from '../../../platform/http/endpoint.js';
import { type Claim, IdempotencyKey } from '../../../platform/idempotency/idempotency.interceptor.js';
import { PathId } from '../../../platform/input/input.pipe.js';
import { Page, pageOf, PageQuery } from '../../../platform/paging.js';
import { NewInteraction } from '../interaction.dto.js';
import { CommandList, OfferedCommand, RunCommand } from './command.dto.js';
import { CommandsService } from './commands.service.js';

@PeopleController('', 'slash commands')
export class CommandsController {
  constructor(private readonly commands: CommandsService) {}

  @Get('bots/:id/commands')
  @Endpoint({ summary: 'Read the slash commands of a bot that you own', returns: CommandList })
  read(@CurrentPerson() person: Person, @PathId() id: string): Promise<CommandList> {
    return this.commands.read(person, id);
  }

  @Put('bots/:id/commands')
  @Endpoint({ summary: 'Replace the slash commands of a bot that you own', returns: CommandList })
  replace(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Body() { commands }: CommandList,
  ): Promise<CommandList> {
    return this.commands.replace(person, id, commands);
  }

  @Get('conversations/:id/commands')
  @Endpoint({
    summary: "List the commands of a conversation's bots, by name",
    returns: pageOf(OfferedCommand),
  })
  listOffered(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Query() query: PageQuery,
  ): Promise<Page<OfferedCommand>> {
    return this.commands.listOffered(person, id, query);
  }

  @Post('conversations/:id/commands')
  @Endpoint({ summary: 'Run a slash command', returns: NewInteraction, status: 201, idempotent: true })
  run(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Body() input: RunCommand,
    @IdempotencyKey() claim?: Claim,
  ): Promise<NewInteraction> {
    return this.commands.run(person, id, input, claim);
  }
}
