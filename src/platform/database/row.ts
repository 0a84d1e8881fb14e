import { Column, PrimaryColumn } from 'typeorm';
import { v7 } from 'uuid';

/** Version 7 ids rise with time, so they page in order of creation and keep indexes compact. */
export function newId(): string {
  return v7();
}

export abstract class Row {
  @PrimaryColumn('uuid') id!: string;
  @Column('timestamptz') createdAt!: Date;
}
