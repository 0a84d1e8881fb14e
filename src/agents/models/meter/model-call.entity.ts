import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import { Row } from '../../../platform/database/row.js';
import type { Rung } from '../tiers/tier.entity.js';

export const OUTCOMES = [
  'completed',
  'length',
  'content_filter',
  'refused',
  'failed',
  'cancelled',
  'lost',
] as const;

export type ModelOutcome = (typeof OUTCOMES)[number];

/** Who called which model, and for how much. It holds no text. */
export abstract class PricedCall extends Row {
  @Column('uuid') organisationId!: string;
  /** The bot's owner when the call began, or the person whose key made it. */
  @Column('uuid') ownerUserId!: string;
  /** For a call with a person's key, their `personalAccountId`. */
  @Column('uuid') botId!: string;
  @Column('uuid', { nullable: true }) modelKeyId?: string | null;
  @Column('uuid', { nullable: true }) agentRunId!: string | null;
  @Column('text') tier!: Rung | 'embedding';
  @Column('text') model!: string;
  @Column('bigint') inputTokens!: number;
  @Column('bigint') outputTokens!: number;
  @Column('bigint') costMicroCents!: number;
}

/** A tier's check has no bot and no owner, so the organisation's id stands in both places. */
export const isOrganisationsOwn = (call: Pick<PricedCall, 'botId' | 'organisationId'>): boolean =>
  call.botId === call.organisationId;

/** The same UUID in version 8, which no row has. */
const unlikeAnyRow = (id: string): string => `${id.slice(0, 14)}8${id.slice(15)}`;

/** Names the account of a person's keys. Their own id names that of their bots. */
export const personalAccountId = (userId: string): string => unlikeAnyRow(userId);

/** A case in a trial has a run's limit but no run, so its calls have this as their `agentRunId`. */
export const trialBookingId = (resultId: string): string => unlikeAnyRow(resultId);

export const isOfTrial = ({ agentRunId }: Pick<PricedCall, 'agentRunId'>): boolean =>
  agentRunId !== null && agentRunId === unlikeAnyRow(agentRunId);

/** A call that is under way, at its worst case. Settling it turns it into a `ModelCall` with the same id. */
@Entity('model_reservations')
export class Reservation extends PricedCall {
  /** Its node keeps moving this. Once it has passed, any node may settle the call. */
  @Column('timestamptz') heldUntil!: Date;
}

@Entity('model_calls')
@Index(['organisationId', 'id'])
@Index(['botId', 'id'])
@Index(['modelKeyId', 'id'], { where: 'model_key_id IS NOT NULL' })
@Index(['agentRunId'], { where: 'agent_run_id IS NOT NULL' })
export class ModelCall extends PricedCall {
  /** The provider gave no usage, so the tokens and the cost are the most that they can have been. */
  @Column('boolean') estimated!: boolean;
  @Column('text') outcome!: ModelOutcome;
  @Column('bigint') durationMs!: number;
}

/** What the calls that one model key began on one UTC day cost. It outlives the key. */
@Entity('key_spend')
@Index(['organisationId', 'day'])
export class KeySpend {
  @PrimaryColumn('uuid') modelKeyId!: string;
  @PrimaryColumn('date') day!: string;
  @Column('uuid') userId!: string;
  @Column('uuid') organisationId!: string;
  @Column('bigint') microCents!: number;
  @Column('bigint') calls!: number;
}

/** The running totals of one bot, owner, person or organisation in one UTC month, in micro-cents. */
@Entity('metered_months')
export class MeteredMonth {
  @PrimaryColumn('uuid') holderId!: string;
  @PrimaryColumn('text') month!: string;
  @Column('bigint') spent!: number;
  @Column('bigint') reserved!: number;
}
