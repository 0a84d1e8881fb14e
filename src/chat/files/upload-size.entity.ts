import { Column, Entity, PrimaryColumn } from 'typeorm';

/**
 * The most bytes seen in an unconfirmed upload, whatever size was declared for it. It is kept apart from
 * the file's row, and has no foreign key, so that a PUT never waits for a confirm.
 */
@Entity('upload_sizes')
export class UploadSize {
  @PrimaryColumn('uuid') fileId!: string;
  @Column('bigint') bytes!: number;
}
