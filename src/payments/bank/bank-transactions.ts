import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { isUUID } from 'class-validator';
import { Repository, type EntityManager } from 'typeorm';
import type { Day } from '../../domain/calendar.js';
import { notFound } from '../../http/problem.js';
import { BankRow } from './bank-transaction.entity.js';
import type { Allocation, BankReason, BankStatus } from './matching/verdict.js';

export interface BankTransaction {
  id: string;
  status: BankStatus;
  reason?: BankReason;
  account?: string;
  bookedOn: Day;
  /** Money in is positive. */
  amountCents: number;
  currency: string;
  /** What a payment provider kept of the amount. */
  feeCents: number;
  partyName?: string;
  partyIban?: string;
  text: string;
  allocations: Allocation[];
  /** With the reason `ambiguous` they are alternatives. */
  suggestions: Allocation[];
  payoutId?: string;
}

export function answerOf(row: BankRow): BankTransaction {
  const { id, bookedOn, amountCents, currency, feeCents } = row;
  const status = row.status === 'new' ? 'unmatched' : row.status;
  return {
    id,
    status,
    reason: row.reason ?? undefined,
    account: row.account ?? undefined,
    bookedOn,
    amountCents,
    currency,
    feeCents,
    partyName: row.partyName ?? undefined,
    partyIban: row.partyIban ?? undefined,
    text: row.text ?? '',
    allocations: status === 'matched' ? row.allocations : [],
    suggestions: status === 'suggested' ? row.allocations : [],
    payoutId: row.payoutId ?? undefined,
  };
}

export async function findTransaction(manager: EntityManager, tenantId: string, id: string): Promise<BankRow> {
  const row = isUUID(id, 'loose') ? await manager.findOneBy(BankRow, { id }) : null;
  if (row?.tenantId !== tenantId) throw notFound('bank transaction');
  return row;
}

export type Place = Pick<BankRow, 'bookedOn' | 'id'>;

@Injectable()
export class BankTransactions {
  constructor(@InjectRepository(BankRow) private readonly rows: Repository<BankRow>) {}

  get(tenantId: string, id: string): Promise<BankRow> {
    return findTransaction(this.rows.manager, tenantId, id);
  }

  /** By booking day, going on from `last`. Each status is one range of the index. */
  async page(
    tenantId: string,
    statuses: readonly BankRow['status'][],
    order: 'ASC' | 'DESC',
    take: number,
    last?: Place,
  ) {
    const columns = this.rows.metadata.columns.map((column) => `${column.databaseName} AS "${column.propertyName}"`);
    const beyond = last ? `AND (booked_on, id) ${order === 'ASC' ? '>' : '<'} ($4::date, $5::uuid)` : '';
    return this.rows.query<BankRow[]>(
      `SELECT found.* FROM unnest($2::text[]) AS wanted, LATERAL (
         SELECT ${columns.join(', ')} FROM bank_transactions WHERE status = wanted AND tenant_id = $1 ${beyond}
         ORDER BY booked_on ${order}, id ${order} LIMIT (SELECT $3::integer)) AS found
       ORDER BY "bookedOn" ${order}, id ${order} LIMIT $3`,
      [tenantId, statuses, take, ...(last ? [last.bookedOn, last.id] : [])],
    );
  }

  /** Those whose import was cut short. */
  async tenantsWithNew(): Promise<string[]> {
    const sql = `SELECT DISTINCT tenant_id AS id FROM bank_transactions
      WHERE status = 'new' AND created_at < now() - interval '1 minute'`;
    return (await this.rows.query<{ id: string }[]>(sql)).map(({ id }) => id);
  }

  countMatched(ids: string[]): Promise<number> {
    const sql = `SELECT count(*) FROM unnest($1::uuid[]) AS wanted
      WHERE (SELECT status FROM bank_transactions WHERE id = wanted) = 'matched'`;
    return this.rows.query<[{ count: number }]>(sql, [ids]).then(([{ count }]) => count);
  }
}
