import { Column, Entity, Index } from 'typeorm';
import { Row } from '../../platform/database/row.js';
import type { Changes } from '../../platform/database/transaction.js';

@Entity('audit_entries')
@Index(['organisationId', 'id'])
@Index(['targetId', 'id'])
export class AuditEntry extends Row {
  @Column('uuid') organisationId!: string;
  @Column('uuid', { nullable: true }) actorUserId!: string | null;
  @Column('text') action!: string;
  @Column('text') targetType!: string;
  @Column('uuid') targetId!: string;
  @Column('jsonb') changes!: Changes;
}
