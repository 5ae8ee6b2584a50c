import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { Chores } from '../../operations/chores.js';
import { BLOCK_SIZE, signatureOf } from './search-signature.js';

const EVERY_MS = 2000;

/** Gives each finished run of documents its row in `search_blocks`. A search reads the documents after them directly. */
@Injectable()
export class SearchIndexer implements OnApplicationBootstrap, OnModuleDestroy {
  private stopped = false;

  constructor(
    private readonly database: Database,
    private readonly chores: Chores,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.every(EVERY_MS, 'index documents for search', () => this.catchUp());
  }

  onModuleDestroy(): void {
    this.stopped = true;
  }

  private async catchUp(): Promise<void> {
    const behind = await this.database.query<{ tenantId: string; next: number; finished: number }>(
      `SELECT tenant_id AS "tenantId", next, position / $1 AS finished FROM ledgers, LATERAL (
         SELECT coalesce(max(block) + 1, 0) AS next FROM search_blocks WHERE tenant_id = ledgers.tenant_id) AS blocks
       WHERE next < position / $1`,
      [BLOCK_SIZE],
    );
    for (const { tenantId, next, finished } of behind) {
      for (let block = next; block < finished && !this.stopped; block++) await this.index(tenantId, block);
    }
  }

  /** Instances that do the same block write the same row. */
  private async index(tenantId: string, block: number): Promise<void> {
    const [found] = await this.database.query<{ lines: string }>(
      `SELECT string_agg(coalesce(search_text, ''), chr(10) ORDER BY wanted) AS lines
       FROM generate_series($2::bigint, $3::bigint) AS wanted LEFT JOIN (
         SELECT position, search_text FROM invoices WHERE tenant_id = $1 AND position BETWEEN $2 AND $3) AS run
       ON position = wanted`,
      [tenantId, block * BLOCK_SIZE + 1, (block + 1) * BLOCK_SIZE],
    );
    const lines = found?.lines ?? '';
    const sql = 'INSERT INTO search_blocks VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING';
    await this.database.query(sql, [tenantId, block, signatureOf(lines), lines]);
  }
}
