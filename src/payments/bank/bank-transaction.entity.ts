import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Day } from '../../domain/calendar.js';
import type { Allocation, BankReason, BankStatus } from './matching/verdict.js';
import type { Details } from './statements/transaction.js';

@Entity('bank_transactions')
export class BankRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'tenant_id' }) tenantId!: string;
  /** `new` from its import until it has been matched against the invoices. */
  @Column('text') status!: BankStatus | 'new';
  @Column('text', { nullable: true }) reason!: BankReason | null;
  @Column('text', { nullable: true }) account!: string | null;
  @Column('text') format!: string;
  @Column('text', { name: 'booked_on' }) bookedOn!: Day;
  @Column('bigint', { name: 'amount_cents' }) amountCents!: number;
  @Column('bigint', { name: 'fee_cents' }) feeCents!: number;
  @Column('text') currency!: string;
  @Column('text', { name: 'party_name', nullable: true }) partyName!: string | null;
  @Column('text', { name: 'party_iban', nullable: true }) partyIban!: string | null;
  @Column('text', { nullable: true }) text!: string | null;
  @Column('jsonb') details!: Details;
  /** Booked if it is matched, and else suggested. */
  @Column('jsonb') allocations!: Allocation[];
  @Column('text', { name: 'payout_id', nullable: true }) payoutId!: string | null;
}
