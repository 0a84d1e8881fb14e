import { Column, Entity } from 'typeorm';
import { Row } from '../../platform/database/row.js';

/** How far the erasure of a person has got. It has their id, and is removed with the last chunk. */
@Entity('erasures')
export class Erasure extends Row {
  @Column('uuid') organisationId!: string;
  @Column('text') stage!: 'messages' | 'events' | 'rest';
  /** By `stage`, the id of the conversation that is being read, or of the last event that was read. */
  @Column('uuid') cursor!: string;
  /** The last message that was read in that conversation. */
  @Column('integer') msgIndex!: number;
}
