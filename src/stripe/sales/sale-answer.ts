import type { Day } from '../../domain/calendar.js';
import { REASONS } from '../mapping/reasons.js';
import type { Finding, SaleRecord, SaleStatus } from './sale-record.entity.js';

export interface SaleAnswer {
  id: string;
  /** Stripe's id of the payment, or else of the invoice or session. It is also the sale's idempotency key. */
  key: string;
  status: SaleStatus;
  /** Absent when it is invoiced. */
  reason?: string;
  detail?: string;
  /** All that has this status; `reason` and `detail` repeat the first. */
  findings: { reason: string; subject: string; detail: string }[];
  soldOn: Day;
  currency: string;
  totalCents: number;
  /** Refunds and credit notes, as Stripe has them. All of it if Stripe's invoice is void. */
  reversedCents: number;
  recipientName?: string;
  invoiceId?: string;
  invoiceNumber?: string;
  createdAt: Date;
}

const ADVICE: Record<Finding['reason'], string> = { ...REASONS.waiting, ...REASONS.skipped, ...REASONS.needsAttention };

export function saleAnswerOf(record: SaleRecord, invoiceNumber?: string): SaleAnswer {
  const { id, key, status, soldOn, currency, totalCents, reversedCents, createdAt } = record;
  const findings = record.findings
    .filter((finding) => finding.status === status)
    .map(({ reason, subject, particulars = '' }) => ({
      reason,
      subject,
      detail: `${ADVICE[reason]} ${particulars}`.trim(),
    }));
  return {
    id,
    key,
    status,
    reason: findings[0]?.reason,
    detail: findings[0]?.detail,
    findings,
    soldOn,
    currency,
    totalCents,
    reversedCents,
    recipientName: record.recipientName ?? undefined,
    invoiceId: record.invoiceId ?? undefined,
    invoiceNumber,
    createdAt,
  };
}
