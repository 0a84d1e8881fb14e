import { EVENT_TYPES, type EventType } from '../events/event-types.js';
import { Shown } from '../platform/input/field.js';
import { integer, oneOf, text, timestamp, uuid } from '../platform/input/rules.js';
import { Delivery, DELIVERY_STATES, type DeliveryState } from './delivery.entity.js';

export class DeliveryView {
  @Shown(uuid(), { description: 'Sent as `X-PartyFlow-Delivery-Id`.' }) id!: string;
  @Shown(uuid()) eventId!: string;
  @Shown(oneOf(EVENT_TYPES)) eventType!: EventType;
  @Shown(uuid()) conversationId!: string;
  @Shown(oneOf(DELIVERY_STATES)) state!: DeliveryState;
  @Shown(integer()) attempts!: number;
  @Shown(integer(), { nullable: true, description: 'Of the last attempt.' }) responseStatus!: number | null;
  @Shown(integer(), { nullable: true }) durationMs!: number | null;
  @Shown(text(), {
    nullable: true,
    description: 'Why the last attempt failed, or why its answer was not taken.',
  })
  error!: string | null;
  @Shown(timestamp(), { nullable: true }) nextAttemptAt!: Date | null;
  @Shown(timestamp()) createdAt!: Date;
}

export function deliveryView(delivery: Delivery): DeliveryView {
  const { state, retryAt, createdAt } = delivery;
  return {
    id: delivery.id,
    eventId: delivery.eventId,
    eventType: delivery.eventType,
    conversationId: delivery.conversationId,
    state,
    attempts: delivery.attempts,
    responseStatus: delivery.responseStatus,
    durationMs: delivery.durationMs,
    error: delivery.error,
    nextAttemptAt: state === 'pending' ? (retryAt ?? createdAt) : null,
    createdAt,
  };
}
