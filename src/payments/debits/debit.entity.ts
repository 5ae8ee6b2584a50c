import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Day } from '../../domain/calendar.js';
import type { Debtor } from './pain-008.js';

export type DebitStatus = 'pending' | 'collected' | 'returned' | 'cancelled';

/** One invoice in a run. */
@Entity('debits')
export class Debit {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'run_id' }) runId!: string;
  @Column('uuid', { name: 'invoice_id' }) invoiceId!: string;
  /** The invoice's. */
  @Column('bigint') position!: number;
  @Column('bigint', { name: 'amount_cents' }) amountCents!: number;
  @Column('text', { name: 'collect_on' }) collectOn!: Day;
  @Column('integer') attempt!: number;
  @Column('text') status!: DebitStatus;
  @Column('text') number!: string;
  @Column('jsonb') debtor!: Debtor;
}
