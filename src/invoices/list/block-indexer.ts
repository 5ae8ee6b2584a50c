import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { typesWhere } from '../../domain/document-kinds.js';
import { Chores } from '../../operations/chores.js';
import { BLOCK_SIZE, blockCountOf, FACETS } from './blocks.js';
import { signatureOf } from './search-signature.js';
import { searchableOf } from './search-words.js';

const EVERY_MS = 2000;

type Row = [place: number, text: string, issueDate: string, series: string, type: string, paidAtOnce: boolean];

/** Gives each finished block of documents its rows in `search_blocks` and `list_facets`. */
@Injectable()
export class BlockIndexer implements OnApplicationBootstrap, OnModuleDestroy {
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
      `SELECT * FROM (
         SELECT tenant_id AS "tenantId", ${blockCountOf('ledgers.tenant_id')} AS next, position / $1 AS finished
         FROM ledgers WHERE position >= $1 OFFSET 0) AS tenants
       WHERE next < finished`,
      [BLOCK_SIZE],
    );
    for (const { tenantId, next, finished } of behind) {
      for (let block = next; block < finished && !this.stopped; block++) await this.index(tenantId, block);
    }
  }

  /** Of instances that do the same block, the first one's rows stay. */
  private async index(tenantId: string, block: number): Promise<void> {
    const [found] = await this.database.query<{ rows: Row[] | null }>(
      `SELECT json_agg(json_build_array(position - $2, search_text, issue_date, series, type,
         type IN ${typesWhere((kind) => kind.canBePaid)}
         AND (SELECT true FROM invoice_states WHERE position = invoices.position AND tenant_id = $1) IS NULL)) AS rows
       FROM invoices WHERE tenant_id = $1 AND position > $2 AND position <= $2 + ${BLOCK_SIZE}`,
      [tenantId, block * BLOCK_SIZE],
    );
    const lines = Array.from({ length: BLOCK_SIZE }, () => '');
    const facets = new Map<string, number[]>();
    for (const [place, text, issueDate, series, type, paidAtOnce] of found?.rows ?? []) {
      lines[place - 1] = searchableOf(text);
      const own = [
        FACETS.day(issueDate),
        FACETS.series(series),
        FACETS.type(type),
        ...(paidAtOnce ? [FACETS.paidAtOnce] : []),
      ];
      for (const facet of own) facets.getOrInsert(facet, []).push(place);
    }
    const text = lines.join('\n');
    await this.database.query(
      `WITH added AS (INSERT INTO search_blocks VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING RETURNING tenant_id, block)
       INSERT INTO list_facets SELECT tenant_id, block, facet, places::smallint[]
       FROM added, unnest($5::text[], $6::text[]) AS found (facet, places) ON CONFLICT DO NOTHING`,
      [tenantId, block, signatureOf(text), text, [...facets.keys()], [...facets.values()].map((all) => `{${all}}`)],
    );
  }
}
