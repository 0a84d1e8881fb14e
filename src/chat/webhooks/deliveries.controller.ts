import { Get, Post, Query } from '@nestjs/common';
import { CurrentPerson, PeopleController } from '../../people/identity/access/people-controller.js';
import type { Person } from '../../people/identity/access/person.js';
import { AdminOnly } from '../../people/identity/access/scope.guard.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { PathId } from '../../platform/input/input.pipe.js';
import { Page, pageOf, PageQuery } from '../../platform/paging.js';
import { DeliveriesService } from './deliveries.service.js';
import { DeliveryView } from './delivery.dto.js';

@PeopleController('', 'bot tokens and delivery')
export class DeliveriesController {
  constructor(private readonly deliveries: DeliveriesService) {}

  @Get('bots/:id/deliveries')
  @Endpoint({ summary: "List your bot's webhook deliveries, newest first", returns: pageOf(DeliveryView) })
  listAsOwner(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Query() query: PageQuery,
  ): Promise<Page<DeliveryView>> {
    return this.deliveries.listAsOwner(person, id, query);
  }

  @Post('bots/:id/deliveries/:deliveryId/retry')
  @Endpoint({
    summary: 'Attempt a delivery again now',
    returns: DeliveryView,
    errors: { 409: 'The bot is switched off, in poll mode, or no longer in the conversation.' },
  })
  retry(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @PathId('deliveryId') deliveryId: string,
  ): Promise<DeliveryView> {
    return this.deliveries.retry(person, id, deliveryId);
  }

  @Get('admin/bots/:id/deliveries')
  @AdminOnly()
  @Endpoint({
    summary: "List any bot's webhook deliveries, as an administrator",
    returns: pageOf(DeliveryView),
  })
  listAsAdmin(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Query() query: PageQuery,
  ): Promise<Page<DeliveryView>> {
    return this.deliveries.listAsAdmin(person, id, query);
  }
}
