import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Day } from '../../domain/calendar.js';
import type { KeyName } from '../../idempotency/key-table.js';
import type { Supplement } from '../mapping/invoice-request.js';
import type { Reason } from '../reasons.js';

export const SALE_STATUSES = ['waiting', 'invoiced', 'skipped', 'needsAttention'] as const;
export type SaleStatus = (typeof SALE_STATUSES)[number];

/** The subject of a finding that keeps the sale from having an invoice. */
export const THE_INVOICE = 'invoice';

export type Verdict =
  | { status: 'waiting'; reason: Reason<'waiting'> }
  | { status: 'skipped'; reason: Reason<'skipped'> }
  | { status: 'needsAttention'; reason: Reason<'needsAttention'> };

/** Something that is not settled. `subject` is what it is about, such as a refund's id, and what a dismissal names. */
export type Finding = Verdict & { subject: string; particulars?: string };

/** What the seller has said about a sale, by retrying or dismissing it. */
export interface Decisions extends Supplement {
  invoiceId?: string;
  /** Subjects that get no document and no more attention. */
  dismissed?: string[];
  /** Subjects that get their document although another one looks like it. */
  distinct?: string[];
  /** Subjects that get their document although one may have been lost in a restore. */
  notLost?: string[];
}

/** What a later look must know of the earlier ones, beyond the books. */
export interface Memo {
  identity?: string;
  hadOwner?: boolean;
  /** Digests of the order as its invoice has it. */
  invoiced?: { items: string; party?: string };
  /** By refund: how much of it paid back an overpayment, and so got no credit note. */
  overpayments?: Record<string, number>;
}

@Entity('sales')
export class SaleRecord {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'tenant_id' }) tenantId!: string;
  @Column('text') source!: string;
  @Column('text') key!: string;
  @Column('text', { name: 'order_number', nullable: true }) orderNumber!: string | null;
  @Column('text') status!: SaleStatus;
  @Column('jsonb') findings!: Finding[];
  @Column('jsonb') decisions!: Decisions;
  @Column('jsonb', { nullable: true }) awaited!: KeyName[] | null;
  @Column('jsonb') memo!: Memo;
  /** Each sweep asks the source for it. */
  @Column('boolean', { name: 'is_watched' }) isWatched!: boolean;
  @Column('text', { name: 'sold_on' }) soldOn!: Day;
  @Column('text') currency!: string;
  @Column('bigint', { name: 'total_cents' }) totalCents!: number;
  @Column('bigint', { name: 'reversed_cents' }) reversedCents!: number;
  @Column('text', { name: 'recipient_name', nullable: true }) recipientName!: string | null;
  @Column('uuid', { name: 'invoice_id', nullable: true }) invoiceId!: string | null;
  @Column('timestamptz', { name: 'created_at' }) createdAt!: Date;
  /** When the last look at the source began, by the database's clock. */
  @Column('timestamptz', { name: 'observed_at' }) observedAt!: Date;
}

export function statusOf({ findings, invoiceId }: Pick<SaleRecord, 'findings' | 'invoiceId'>): SaleStatus {
  if (findings.some(({ status }) => status === 'needsAttention')) return 'needsAttention';
  return invoiceId ? 'invoiced' : (findings[0]?.status ?? 'waiting');
}
