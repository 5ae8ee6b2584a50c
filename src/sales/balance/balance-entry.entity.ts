import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Day } from '../../domain/calendar.js';

export type BalanceKind = 'payment' | 'refund' | 'dispute' | 'fee' | 'payout' | 'other';

/** One movement of a tenant's balance at a payment provider. The balance moves by `amountCents - feeCents`. */
@Entity('balance_entries')
export class BalanceEntry {
  @PrimaryColumn('uuid', { name: 'tenant_id' }) tenantId!: string;
  @PrimaryColumn('bigint') position!: number;
  @Column('text') provider!: string;
  /** The provider's. */
  @Column('text') id!: string;
  @Column('text') kind!: BalanceKind;
  @Column('text', { name: 'booked_on' }) bookedOn!: Day;
  @Column('text') currency!: string;
  @Column('bigint', { name: 'amount_cents' }) amountCents!: number;
  @Column('bigint', { name: 'fee_cents' }) feeCents!: number;
  /** What the same money is called on an invoice. For a payout, and for its failure, the payout's id. */
  @Column('text', { nullable: true }) reference!: string | null;
  /** When a payout is due at the bank. */
  @Column('text', { name: 'arrives_on', nullable: true }) arrivesOn!: Day | null;
  @Column('text', { nullable: true }) description!: string | null;
}
