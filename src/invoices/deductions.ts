import type { EntityManager } from 'typeorm';
import { resolveInvoiceId, type StoredAccount } from '../books/accounts.js';
import type { Book } from '../books/book.js';
import type { Table } from '../database/writes.js';
import type { DocumentReference, Invoice } from '../domain/invoice.js';
import { RuleViolation, type Fault } from '../domain/rule-violation.js';
import { RULE_VIOLATION } from '../domain/total-rules.js';
import { Problem } from '../http/problem.js';

// Which final invoice deducts which down payment. Both are rare, so they may ask the database under the lock.

const DEDUCTIONS: Table<{ downPaymentId: string; invoiceId: string }> = {
  name: 'deductions',
  columns: {
    down_payment_id: ['uuid', ({ downPaymentId }) => downPaymentId],
    invoice_id: ['uuid', ({ invoiceId }) => invoiceId],
  },
};

const STANDING = `
  SELECT wanted AS "downPaymentId", final.* FROM unnest($1::uuid[]) AS wanted,
    LATERAL (SELECT invoice_id FROM deductions WHERE down_payment_id = wanted OFFSET 0) AS deduction,
    LATERAL (SELECT id, number, issue_date AS "issueDate" FROM invoices WHERE id = invoice_id LIMIT 1) AS final
  WHERE (SELECT count(*) FROM invoices WHERE corrects_id = final.id AND type = 'cancellation') = 0`;

export function recordDeductions(book: Book, { id: invoiceId, deducts }: Invoice): void {
  if (deducts)
    book.insert(
      DEDUCTIONS,
      deducts.map(({ id }) => ({ downPaymentId: id, invoiceId })),
    );
}

/** By down payment: the final invoice that deducts it and is not cancelled. */
export async function finalInvoicesOf(manager: EntityManager, documents: Invoice[]) {
  const ids = documents.flatMap(({ id, type }) => (type === 'downPayment' ? id : []));
  const rows =
    ids.length > 0 ? await manager.query<(DocumentReference & { downPaymentId: string })[]>(STANDING, [ids]) : [];
  return new Map(rows.map(({ downPaymentId, ...final }) => [downPaymentId, final]));
}

export async function finalInvoiceOf(book: Book, { invoice }: StoredAccount): Promise<DocumentReference | undefined> {
  if (invoice.type !== 'downPayment') return undefined;
  await book.flush();
  return (await finalInvoicesOf(book.manager, [invoice])).get(invoice.id);
}

/** The accounts that `deducts` names. Each must be free, or deducted by the invoice that is being replaced. */
export async function downPaymentsToDeduct(book: Book, names: string[] = [], replacedId?: string) {
  if (names.length === 0) return [];
  await book.flush();
  const load = async (ids: string[]) => {
    await book.lookUp({ accounts: ids });
    return Array.fromAsync(ids, (id) => book.account(id));
  };
  return freeDownPayments(book.manager, book.tenant.id, names, load, replacedId);
}

/** The same outside a book, for a preview. */
export async function freeDownPayments(
  manager: EntityManager,
  tenantId: string,
  names: string[],
  load: (ids: string[]) => Promise<StoredAccount[]>,
  replacedId?: string,
): Promise<StoredAccount[]> {
  const refuse = (messages: (string | false | undefined)[]) => {
    const faults = messages.flatMap((message, index): Fault[] =>
      message ? [{ path: `deducts[${index}]`, message }] : [],
    );
    if (faults.length > 0) throw new RuleViolation(RULE_VIOLATION, faults);
  };
  const ids = await Array.fromAsync(names, (name) => resolveInvoiceId(manager, tenantId, name).catch(ifNotFound));
  refuse(
    ids.map((id, index) => (id ? ids.indexOf(id) < index && 'It is listed twice.' : 'There is no such document.')),
  );
  const accounts = await load(ids as string[]);
  const finals = await finalInvoicesOf(
    manager,
    accounts.map(({ invoice }) => invoice),
  );
  refuse(
    accounts.map(({ invoice: { id, number } }) => {
      const final = finals.get(id);
      return final && final.id !== replacedId && `${number} is deducted already, on ${final.number}.`;
    }),
  );
  return accounts;
}

function ifNotFound(error: unknown): undefined {
  if (!(error instanceof Problem)) throw error;
}
