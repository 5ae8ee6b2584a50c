import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { LessThan, MoreThan, Repository } from 'typeorm';
import { Database } from '../../database/database.js';
import type { Day } from '../../domain/calendar.js';
import { invalid, notFound } from '../../http/problem.js';
import type { DatevContent, DatevQuery } from '../accounting.dto.js';
import { namesPositions, type Scope } from '../selection/scope.js';
import { ALL_TIME } from '../selection/selection.js';
import { SOURCES, type BatchSummary } from './batch.js';
import { DatevExport } from './datev-export.entity.js';
import type { Extent, Ranges } from './extent.js';

export interface ExportRecord extends BatchSummary {
  number: number;
  content: DatevContent;
  /** `null` where the request left the end open. */
  from: Day | null;
  to: Day | null;
  afterPosition: number;
  throughPosition: number;
  /** It left out what the exports up to this number had handed out. */
  sinceNumber: number;
  actor: string;
  createdAt: Date;
}

const overlap = (a: Ranges, b: Ranges) => a.content === b.content && a.from <= b.to && a.to >= b.from;

/** Importing a batch twice books it twice, so every complete download is recorded. */
@Injectable()
export class ExportRecords {
  constructor(
    private readonly database: Database,
    @InjectRepository(DatevExport) private readonly rows: Repository<DatevExport>,
  ) {}

  async newestFirst(tenantId: string, before: number | undefined, take: number): Promise<ExportRecord[]> {
    const where = { tenantId, ...(before !== undefined && { number: LessThan(Math.min(before, 2 ** 31 - 1)) }) };
    const records = await this.rows.find({ where, order: { number: 'DESC' }, take });
    return records.map(({ tenantId: _tenant, heads: _heads, onlyNew: _onlyNew, ...record }) => ({
      ...record,
      from: record.from === ALL_TIME.from ? null : record.from,
      to: record.to === ALL_TIME.to ? null : record.to,
    }));
  }

  async resolve(scope: Scope, query: DatevQuery): Promise<Extent> {
    const { tenantId } = scope.selection;
    const needsRecords = query.onlyNew || query.export !== undefined;
    const records = needsRecords ? await this.rows.find({ where: { tenantId }, order: { number: 'ASC' } }) : [];
    const ranges =
      query.export === undefined ? await this.requested(scope, query, records.length) : recorded(records, query);
    return { ...ranges, except: records.slice(0, ranges.sinceNumber).filter((record) => overlap(record, ranges)) };
  }

  /** With `onlyNew` it fails if another export has handed out some of the same rows in the meantime. */
  record({ except: _except, ...ranges }: Extent, summary: BatchSummary, actor: string): Promise<void> {
    const { tenantId, sinceNumber } = ranges;
    return this.database.transaction(async (manager) => {
      await manager.query(`SELECT pg_advisory_xact_lock(hashtextextended('datev_exports ' || $1, 0))`, [tenantId]);
      const rows = manager.withRepository(this.rows);
      const meanwhile = ranges.onlyNew ? await rows.findBy({ tenantId, number: MoreThan(sinceNumber) }) : [];
      const rival = meanwhile.find((record) => overlap(record, ranges));
      if (rival) throw new Error(`Export ${rival.number} has just taken these bookings.`);
      await rows.insert({ ...ranges, ...summary, actor, number: (await rows.countBy({ tenantId })) + 1 });
    });
  }

  private async requested(scope: Scope, query: DatevQuery, sinceNumber: number): Promise<Ranges> {
    const { content = 'sales', onlyNew = false } = query;
    const positions = (['afterPosition', 'throughPosition'] as const).filter((name) => query[name] !== undefined);
    if (content === 'payments' && positions.length > 0) {
      throw invalid(positions.map((path) => ({ path, message: 'Selects documents. For payments use "onlyNew".' })));
    }
    // Positions select documents, and nothing else.
    const chains = namesPositions(scope) ? [] : SOURCES[content].flatMap(({ chain }) => chain ?? []);
    const heads: Record<string, number> = {};
    for (const chain of chains) heads[chain] = await lastPositionOf(scope, chain);
    return { ...scope.selection, content, heads, onlyNew, sinceNumber };
  }
}

async function lastPositionOf({ database, selection, head }: Scope, table: string): Promise<number> {
  if (table === 'payments') return head.paymentPosition;
  const sql = `SELECT position FROM ${table} WHERE tenant_id = $1 ORDER BY position DESC LIMIT 1`;
  return (await database.bulkQuery<{ position: number }>(sql, [selection.tenantId]))[0]?.position ?? 0;
}

function recorded(records: DatevExport[], query: DatevQuery): Ranges {
  const others = Object.keys(query).filter((name) => name !== 'export');
  if (others.length > 0) throw invalid(others.map((path) => ({ path, message: 'Cannot be combined with "export".' })));
  const record = records[query.export! - 1];
  if (!record) throw notFound('DATEV export');
  return record;
}
