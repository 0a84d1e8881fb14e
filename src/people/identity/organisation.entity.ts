import { Column, Entity } from 'typeorm';
import { Row } from '../../platform/database/row.js';

@Entity('organisations')
export class Organisation extends Row {
  @Column('text') name!: string;
}
