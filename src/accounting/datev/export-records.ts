import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { isoInstant } from '../../database/statement.js';
import type { Day } from '../../domain/calendar.js';
import { invalid, notFound } from '../../http/problem.js';
import type { DatevQuery } from '../accounting.dto.js';
import { ALL_TIME, type DocumentRange, type Selection } from '../selection/selection.js';
import type { BatchSummary } from './batch-plan.js';

export interface ExportRecord extends BatchSummary {
  number: number;
  /** `null` where the request left the end open. */
  from: Day | null;
  to: Day | null;
  afterPosition: number;
  throughPosition: number;
  /** It left out what the exports up to this number had handed out. */
  sinceNumber: number;
  actor: string;
  createdAt: string;
}

/** The documents that a request for DATEV means. */
export interface DatevSelection extends Selection {
  sinceNumber: number;
}

const SELECT_RECORDS = `
  SELECT number, from_date AS "from", to_date AS "to", after_position AS "afterPosition",
    through_position AS "throughPosition", since_number AS "sinceNumber", documents, bookings,
    control_total_cents AS "controlTotalCents", actor, ${isoInstant('created_at')} AS "createdAt"
  FROM datev_exports WHERE tenant_id = $1`;

type Stored = ExportRecord & DocumentRange;

/** The same as listing all of `ranges` as exceptions, but years of exports do not become years of conditions. */
function without(selection: Selection, ranges: DocumentRange[]): Selection {
  let { afterPosition } = selection;
  const except: DocumentRange[] = [];
  for (const range of ranges.toSorted((a, b) => a.afterPosition - b.afterPosition)) {
    const coversStart =
      range.from <= selection.from && range.to >= selection.to && range.afterPosition <= afterPosition;
    if (coversStart) afterPosition = Math.max(afterPosition, range.throughPosition);
    else if (range.from <= selection.to && range.to >= selection.from) except.push(range);
  }
  return { ...selection, afterPosition, except: except.filter((range) => range.throughPosition > afterPosition) };
}

/** Importing a batch twice books it twice, so every complete download is recorded. */
@Injectable()
export class ExportRecords {
  constructor(private readonly database: Database) {}

  async newestFirst(tenantId: string, before: number | undefined, limit: number): Promise<ExportRecord[]> {
    const records = await this.database.query<Stored>(
      `${SELECT_RECORDS} AND ($2::bigint IS NULL OR number < $2) ORDER BY number DESC LIMIT $3`,
      [tenantId, before, limit],
    );
    return records.map((record) => ({
      ...record,
      from: record.from === ALL_TIME.from ? null : record.from,
      to: record.to === ALL_TIME.to ? null : record.to,
    }));
  }

  async resolve(selection: Selection, query: DatevQuery): Promise<DatevSelection> {
    const { tenantId } = selection;
    if (query.export === undefined && !query.onlyNew) return { ...selection, sinceNumber: 0 };
    const records = await this.database.query<Stored>(`${SELECT_RECORDS} ORDER BY number`, [tenantId]);
    if (query.export === undefined) return { ...without(selection, records), sinceNumber: records.length };

    const others = Object.keys(query).filter((name) => name !== 'export');
    if (others.length > 0)
      throw invalid(others.map((path) => ({ path, message: 'Cannot be combined with "export".' })));
    const record = records[query.export - 1];
    if (!record) throw notFound('DATEV export');
    const { from, to, afterPosition, throughPosition, sinceNumber } = record;
    const range = { tenantId, from, to, afterPosition, throughPosition };
    return { ...without(range, records.slice(0, sinceNumber)), sinceNumber };
  }

  /** With `onlyNew` it fails if another export has handed out some of the same documents in the meantime. */
  record(selection: DatevSelection, summary: BatchSummary, actor: string, onlyNew: boolean): Promise<void> {
    const { tenantId, from, to, afterPosition, throughPosition, sinceNumber } = selection;
    const range = [tenantId, from, to, afterPosition, throughPosition, sinceNumber];
    return this.database.transaction(async (manager) => {
      await manager.query(`SELECT pg_advisory_xact_lock(hashtextextended('datev_exports ' || $1, 0))`, [tenantId]);
      if (onlyNew) {
        const [rival] = await manager.query<ExportRecord[]>(
          `${SELECT_RECORDS} AND from_date <= $3 AND to_date >= $2
             AND after_position < $5 AND through_position > $4 AND number > $6`,
          range,
        );
        if (rival) throw new Error(`Export ${rival.number} has just taken these documents.`);
      }
      await manager.query(
        `INSERT INTO datev_exports (tenant_id, from_date, to_date, after_position, through_position, since_number,
           documents, bookings, control_total_cents, actor, number)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, (SELECT count(*) + 1 FROM datev_exports WHERE tenant_id = $1))`,
        [...range, summary.documents, summary.bookings, summary.controlTotalCents, actor],
      );
    });
  }
}
