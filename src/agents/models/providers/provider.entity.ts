import { Column, Entity, ForeignKey, Index } from 'typeorm';
import { Organisation } from '../../../people/identity/organisation.entity.js';
import { Row } from '../../../platform/database/row.js';

export const LIMIT_FIELDS = ['max_tokens', 'max_completion_tokens'] as const;

export type LimitField = (typeof LIMIT_FIELDS)[number];

/** A server that speaks OpenAI's chat completions. */
@Entity('model_providers')
@Index(['organisationId', 'id'])
export class ModelProvider extends Row {
  @ForeignKey(() => Organisation) @Column('uuid') organisationId!: string;
  @Column('text') name!: string;
  @Column('text') baseUrl!: string;
  /** Sealed by `ServiceSecrets`. */
  @Column('text', { nullable: true }) apiKey!: string | null;
  @Column('text') limitField!: LimitField;
}
