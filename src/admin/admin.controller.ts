import { Body, Get, Patch, Query } from '@nestjs/common';
import { CurrentPerson, PeopleController } from '../people/identity/access/people-controller.js';
import type { Person } from '../people/identity/access/person.js';
import { AdminOnly } from '../people/identity/access/scope.guard.js';
import { Endpoint } from '../platform/http/endpoint.js';
import { PathId } from '../platform/input/input.pipe.js';
import { Page, pageOf, PageQuery } from '../platform/paging.js';
import { AdminBotView, GovernBot } from './admin-bot.dto.js';
import { AdminBotsService } from './admin-bots.service.js';
import { AuditEntryView, AuditQuery } from './audit-log.dto.js';
import { AuditLogService } from './audit-log.service.js';

@PeopleController('admin', 'administration')
@AdminOnly()
export class AdminController {
  constructor(
    private readonly bots: AdminBotsService,
    private readonly auditLog: AuditLogService,
  ) {}

  @Get('bots')
  @Endpoint({ summary: "List every bot's owner, state and spend (admin)", returns: pageOf(AdminBotView) })
  listBots(@CurrentPerson() admin: Person, @Query() query: PageQuery): Promise<Page<AdminBotView>> {
    return this.bots.list(admin, query);
  }

  @Patch('bots/:id')
  @Endpoint({
    summary: 'Switch a bot off or on, give it a new owner, or cap it (admin)',
    returns: AdminBotView,
    errors: { 409: 'The new owner has fifty bots already, or the owner is deactivated.' },
  })
  governBot(
    @CurrentPerson() admin: Person,
    @PathId() id: string,
    @Body() patch: GovernBot,
  ): Promise<AdminBotView> {
    return this.bots.govern(admin, id, patch);
  }

  @Get('audit-log')
  @Endpoint({ summary: 'List who changed what, newest first (admin)', returns: pageOf(AuditEntryView) })
  listAudit(@CurrentPerson() admin: Person, @Query() query: AuditQuery): Promise<Page<AuditEntryView>> {
    return this.auditLog.list(admin, query);
  }
}
