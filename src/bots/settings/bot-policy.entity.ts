import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import { Organisation } from '../../people/identity/organisation.entity.js';
import type { LocalExecution } from './local-execution.js';

export const STATUS_LOCALES = ['ru', 'en'] as const;

export type StatusLocale = (typeof STATUS_LOCALES)[number];

/** An organisation without a row has the defaults. */
@Entity('bot_policies')
export class BotPolicy {
  @ForeignKey(() => Organisation) @PrimaryColumn('uuid') organisationId!: string;
  @Column('text') localExecutionCeiling!: LocalExecution;
  @Column('text') statusLocale!: StatusLocale;
}
