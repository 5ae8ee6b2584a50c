import type { Book } from '../../books/book.js';
import type { Day } from '../../domain/calendar.js';
import { REASONS } from '../reasons.js';
import type { SourceSpec } from '../source.js';
import type { Finding, SaleRecord, SaleStatus } from './sale-record.entity.js';

export interface SaleAnswer {
  id: string;
  source: string;
  /** The sale's idempotency key: the id of the order, or of the payment. */
  key: string;
  orderNumber?: string;
  status: SaleStatus;
  /** Absent when it is invoiced. */
  reason?: string;
  detail?: string;
  /** All that has this status; `reason` and `detail` repeat the first. */
  findings: { reason: string; subject: string; detail: string }[];
  soldOn: Day;
  currency: string;
  totalCents: number;
  /** Refunds and credit notes, as the source has them. All of it once the sale is cancelled. */
  reversedCents: number;
  recipientName?: string;
  invoiceId?: string;
  invoiceNumber?: string;
  createdAt: Date;
}

const ADVICE: Record<Finding['reason'], string> = { ...REASONS.waiting, ...REASONS.skipped, ...REASONS.needsAttention };

export function saleAnswerOf(record: SaleRecord, sourceTitle: string, invoiceNumber?: string): SaleAnswer {
  const { id, source, key, status, soldOn, currency, totalCents, reversedCents, createdAt } = record;
  const findings = record.findings
    .filter((finding) => finding.status === status)
    .map(({ reason, subject, particulars = '' }) => ({
      reason,
      subject,
      detail: `${ADVICE[reason].replace('{source}', sourceTitle)} ${particulars}`.trim(),
    }));
  return {
    id,
    source,
    key,
    orderNumber: record.orderNumber ?? undefined,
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

export const STUCK_SALE = 'stuckSale';

/** Keeps a sale on the attention list for as long as it has that status. */
export function noteAttention(
  book: Book,
  source: SourceSpec,
  record: SaleRecord,
  sale: SaleAnswer,
  before: SaleRecord[],
) {
  for (const { id, status } of before) if (status === 'needsAttention') book.settle(STUCK_SALE, id);
  const finding = record.findings.find(({ status }) => status === 'needsAttention');
  if (!finding) return;
  const { id, key, orderNumber, soldOn, currency, totalCents, recipientName, invoiceId, invoiceNumber } = sale;
  const { reason, particulars } = finding;
  const facts = { key, orderNumber, soldOn, currency, totalCents, recipientName, invoiceId, invoiceNumber };
  book.raise({
    kind: STUCK_SALE,
    key: id,
    detail: `${source.title}, ${orderNumber ?? key}: ${sale.detail}`,
    subject: { source: source.name, saleId: id, reason, particulars, ...facts },
  });
}
