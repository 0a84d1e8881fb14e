import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import { Message } from '../message.entity.js';

@Entity('reactions')
export class Reaction {
  @ForeignKey(() => Message) @PrimaryColumn('uuid') messageId!: string;
  @PrimaryColumn('text') emoji!: string;
  @PrimaryColumn('uuid') memberId!: string;
  @Column('timestamptz') createdAt!: Date;
}
