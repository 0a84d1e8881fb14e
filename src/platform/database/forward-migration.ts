import { MigrationInterface, QueryRunner } from 'typeorm';

/** Migrations only go forward, since going back would drop data. The way back is a backup. */
export abstract class ForwardMigration implements MigrationInterface {
  abstract up(runner: QueryRunner): Promise<void>;

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations cannot be reverted. Restore a backup instead.'));
  }
}
