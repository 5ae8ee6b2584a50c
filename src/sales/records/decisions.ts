import { kindOf } from '../../domain/document-kinds.js';
import { faulty, Problem } from '../../http/problem.js';
import { resolveInvoiceId } from '../../books/accounts.js';
import type { Book } from '../../books/book.js';
import { checkedVat } from '../connection/connection.dto.js';
import { THE_INVOICE, type Finding, type SaleRecord } from './sale-record.entity.js';
import { findSale } from './sale-records.js';
import type { RetryDto } from '../routes/sales.dto.js';

const DUPLICATE_REASONS: Finding['reason'][] = [
  'POSSIBLE_DUPLICATE',
  'POSSIBLE_DUPLICATE_CREDIT',
  'KEY_CONFLICT',
  'AMOUNT_DIFFERS',
];

/** Keeps what a retry supplies for every later look at the sale, and undoes a dismissal of the whole sale. */
export async function noteRetry(book: Book, record: SaleRecord, retry: RetryDto): Promise<void> {
  const { decisions, findings } = record;
  const doubted = findings.filter(({ reason }) => retry.distinctSale && DUPLICATE_REASONS.includes(reason));
  const lost = findings.filter(({ reason }) => reason === 'POSSIBLY_LOST');
  record.decisions = {
    recipient: { ...decisions.recipient, ...retry.recipient },
    defaultVat: checkedVat(retry.defaultVat) ?? decisions.defaultVat,
    supplies: retry.supplies ?? decisions.supplies,
    exchangeRate: retry.exchangeRate ?? decisions.exchangeRate,
    invoiceId: retry.invoiceId ? await invoiceNamed(book, retry.invoiceId) : decisions.invoiceId,
    dismissed: decisions.dismissed?.includes(THE_INVOICE) && !record.invoiceId ? [] : decisions.dismissed,
    distinct: [...(decisions.distinct ?? []), ...doubted.map(({ subject }) => subject)],
    notLost: [...(decisions.notLost ?? []), ...lost.map(({ subject }) => subject)],
  };
}

/** Dismisses what is on the list now. Something new, such as a later dispute, brings the sale back. */
export async function noteDismissal(book: Book, record: SaleRecord): Promise<void> {
  const subjects = record.findings.filter(({ status }) => status === 'needsAttention').map(({ subject }) => subject);
  if (record.status === 'waiting') subjects.push(THE_INVOICE);
  record.findings = record.findings.filter(({ subject }) => !subjects.includes(subject));
  if (subjects.includes(THE_INVOICE)) {
    // The refunds that it has had so far go with it.
    subjects.push(...(await findSale(book.manager, record, record.key)).objectIds);
    record.findings.unshift({ status: 'skipped', reason: 'DISMISSED', subject: THE_INVOICE });
  }
  record.decisions.dismissed = [...(record.decisions.dismissed ?? []), ...subjects];
}

async function invoiceNamed(book: Book, idOrNumber: string): Promise<string> {
  const id = await resolveInvoiceId(book.manager, book.tenant.id, idOrNumber).catch((error: unknown) => {
    if (!(error instanceof Problem)) throw error;
  });
  if (id && kindOf((await book.account(id)).invoice).canBeCorrected) return id;
  throw faulty(422, 'RULE_VIOLATION', [{ path: 'invoiceId', message: 'There is no such invoice.' }]);
}
