import { Column, Entity, Index, PrimaryColumn } from 'typeorm';

/** An object that may be in the store and that no file owns. It is removed when it falls due. */
@Entity('loose_objects')
export class LooseObject {
  @PrimaryColumn('text') key!: string;
  @Index() @Column('timestamptz') dueAt!: Date;
}
