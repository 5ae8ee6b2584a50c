import type { MigrationInterface, QueryRunner } from 'typeorm';

/** A migration made of one SQL script. There is no way down, since that would drop records that must be kept. */
export abstract class ForwardOnly implements MigrationInterface {
  protected abstract readonly sql: string;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(this.sql);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup instead.'));
  }
}
