import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import { Organisation } from '../../../people/identity/organisation.entity.js';

/** An organisation's monthly caps on metered spend. Without a row it has none. */
@Entity('model_budgets')
export class Budget {
  @ForeignKey(() => Organisation) @PrimaryColumn('uuid') organisationId!: string;
  @Column('bigint', { nullable: true }) maxSpendMicroCents!: number | null;
  @Column('bigint', { nullable: true }) maxSpendPerOwnerMicroCents!: number | null;
}

export type Caps = Omit<Budget, 'organisationId'>;
