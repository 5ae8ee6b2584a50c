import type { EntityManager } from 'typeorm';
import type { StoredAccount } from '../books/accounts.js';
import type { Book } from '../books/book.js';
import type { LookUp } from '../database/look-up.js';
import type { Day } from '../domain/calendar.js';
import type { DebitStatus } from './debits/debit.entity.js';
import { answersTo } from './answers-to.js';

/** How far the collecting of an invoice has come. */
export interface Standing {
  /** Without a `paymentId`, the transaction is only suggested. */
  links: { transactionId: string; paymentId: string | null }[];
  reminders: { level: number; issueDate: Day; feeCents: number; interestCents: number; postageCents: number }[];
  debits: { id: string; amountCents: number; collectOn: Day; status: DebitStatus }[];
  /** `infinity` if the pause has no end. */
  pausedUntil: Day | null;
}

/** An invoice, or the one that has replaced it, with all that its predecessors went through. */
export interface Receivable extends Standing {
  account: StoredAccount;
  succession: StoredAccount[];
}

const STANDING: LookUp<string, Standing> = {
  columns: { id: ['uuid', (id) => id] },
  sql: `
    SELECT * FROM (SELECT
      ARRAY(SELECT json_build_object('transactionId', transaction_id, 'paymentId', payment_id)
        FROM bank_links WHERE invoice_id = wanted.id) AS links,
      ARRAY(SELECT json_build_object('level', level, 'issueDate', issue_date, 'feeCents', fee_cents,
          'interestCents', interest_cents, 'postageCents', letter->'postageCents')
        FROM reminders WHERE invoice_id = wanted.id ORDER BY level) AS reminders,
      ARRAY(SELECT json_build_object('id', id, 'amountCents', amount_cents, 'collectOn', collect_on, 'status', status)
        FROM debits WHERE invoice_id = wanted.id ORDER BY attempt) AS debits,
      (SELECT until::text FROM reminder_pauses WHERE invoice_id = wanted.id) AS "pausedUntil" OFFSET 0) AS standing
    WHERE cardinality(links) + cardinality(reminders) + cardinality(debits) > 0 OR "pausedUntil" IS NOT NULL`,
};

export async function receivablesOf(manager: EntityManager, tenantId: string, successions: StoredAccount[][]) {
  const ids = successions.flat().map(({ invoice }) => invoice.id);
  const standingOf = await answersTo(manager, tenantId, STANDING, ids);
  return successions.map((succession): Receivable => {
    const account = succession.at(-1)!;
    const all = succession.flatMap(({ invoice }) => standingOf(invoice.id));
    return {
      account,
      succession,
      links: all.flatMap(({ links }) => links),
      debits: all.flatMap(({ debits }) => debits),
      // A replacement has its own due date, so its reminders begin anew.
      reminders: standingOf(account.invoice.id)[0]?.reminders ?? [],
      pausedUntil: all.findLast(({ pausedUntil }) => pausedUntil)?.pausedUntil ?? null,
    };
  });
}

/** By each of `invoiceIds`. Those that lead to one invoice share their receivable. Throws a 404. */
export async function receivablesIn(book: Book, invoiceIds: string[]): Promise<Map<string, Receivable>> {
  await book.flush();
  await book.lookUp({ accounts: invoiceIds });
  const successions = new Map<string, StoredAccount[]>();
  const currentIds: string[] = [];
  for (const id of invoiceIds) {
    const succession = await book.succession(id);
    currentIds.push(succession.at(-1)!.invoice.id);
    successions.set(currentIds.at(-1)!, succession);
  }
  const all = await receivablesOf(book.manager, book.tenant.id, [...successions.values()]);
  const byId = new Map(all.map((receivable) => [receivable.account.invoice.id, receivable]));
  return new Map([...byId, ...invoiceIds.map((id, index) => [id, byId.get(currentIds[index]!)!] as const)]);
}

/** The debit that is on its way or has arrived. While there is one, the invoice goes into no other run. */
export function liveDebitOf({ debits }: Standing) {
  return debits.findLast(({ status }) => status === 'pending' || status === 'collected');
}

export function hasSuggestedPayment({ links }: Standing): boolean {
  return links.some(({ paymentId }) => !paymentId);
}
