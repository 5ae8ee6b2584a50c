import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Day } from '../../domain/calendar.js';
import type { Creditor } from './pain-008.js';

@Entity('debit_runs')
export class DebitRunRow {
  @PrimaryColumn('uuid', { name: 'tenant_id' }) tenantId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('text', { name: 'collect_on' }) collectOn!: Day;
  @Column('integer') count!: number;
  @Column('bigint', { name: 'sum_cents' }) sumCents!: number;
  @Column('jsonb') creditor!: Creditor;
  @Column('timestamptz', { name: 'created_at' }) createdAt!: Date;
  @Column('timestamptz', { name: 'cancelled_at', nullable: true }) cancelledAt!: Date | null;
}

export interface DebitRun {
  id: string;
  collectOn: Day;
  count: number;
  sumCents: number;
  createdAt: Date;
  cancelledAt?: Date;
}

export function runOf({ id, collectOn, count, sumCents, createdAt, cancelledAt }: DebitRunRow): DebitRun {
  return { id, collectOn, count, sumCents, createdAt, cancelledAt: cancelledAt ?? undefined };
}
